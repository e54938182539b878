//! Finds a library's file, and makes sure that it suits a release.

use std::ffi::c_void;
use std::mem::transmute;
use std::path::{Path, PathBuf};

use super::layout::{TOOLKIT_VARIABLES, library_dirs, path_in};
use super::os::Handle;
use super::release::Release;

/// How to find a library.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// The variable that names a file to load instead.
    pub variable: Option<&'a str>,
    /// Its versioned name. An unversioned one could be the toolkit's stub, or another major release.
    pub file: &'a str,
    /// A library that it loads by name itself, with `{major}` and `{minor}` for its own version.
    pub companion: Option<&'a str>,
    /// The function that tells its version.
    pub version_function: &'a str,
    /// Whether that function has two out-parameters, not one such as 12020.
    pub version_is_pair: bool,
    /// Whether to refuse a library of another major release.
    pub same_major: bool,
    /// A library whose version function fails is older than this.
    pub fails_before: Option<Release>,
    /// A library without that function is older than this.
    pub absent_before: Option<Release>,
}

/// A library that is loaded and accepted.
pub struct Found {
    pub handle: Handle,
    pub file: PathBuf,
    pub version: Option<Release>,
}

impl Search<'_> {
    /// Loads the library for a build for `release`, or lists what was tried.
    pub fn run(&self, release: Release) -> Result<Found, String> {
        let mut tried = String::new();
        let mut attempt = |file: &Path, source: &str| {
            let outcome = self.open(file, release);
            outcome
                .map_err(|why| tried += &format!("\n  {} ({source}): {why}", file.display()))
                .ok()
        };
        // A file that the user names is never silently replaced by another.
        if let Some((variable, file)) = self.variable.and_then(|name| Some((name, path_in(name)?)))
        {
            // The system would search for a bare name, even that of a file in the current folder.
            let file = if file.is_file() { Path::new(".").join(file) } else { file };
            return attempt(&file, variable).ok_or(tried);
        }
        if let Some(found) = attempt(Path::new(self.file), "the system's search") {
            return Ok(found);
        }
        for variable in TOOLKIT_VARIABLES {
            let Some(root) = path_in(variable) else { continue };
            let mut is_there = false;
            for dir in &library_dirs(&root, std::env::consts::ARCH) {
                if dir.join(self.file).exists() {
                    is_there = true;
                    if let Some(found) = attempt(&dir.join(self.file), variable) {
                        return Ok(found);
                    }
                }
            }
            if !is_there {
                // For the message, which should show that the toolkit was tried.
                attempt(
                    &root.join(if cfg!(windows) { "bin" } else { "lib" }).join(self.file),
                    variable,
                );
            }
        }
        Err(tried)
    }

    fn open(&self, file: &Path, release: Release) -> Result<Found, String> {
        let real = file.canonicalize().ok().filter(|_| file.parent() != Some(Path::new("")));
        let handle = Handle::open(real.as_deref().unwrap_or(file))?;
        let version = self.version(handle, release)?;
        // The library asks the system for its companion by name, which finds one already loaded.
        if let (Some(pattern), Some(real), Some(version)) = (self.companion, &real, version) {
            let name = pattern.replace("{major}", &version.major.to_string());
            let name = name.replace("{minor}", &version.minor.to_string());
            let _ = Handle::open(&real.with_file_name(&name))
                .or_else(|_| Handle::open(&file.with_file_name(&name)));
        }
        Ok(Found { handle, file: file.to_owned(), version })
    }

    /// The library's version if it tells it, or why it does not suit `release`.
    fn version(&self, handle: Handle, release: Release) -> Result<Option<Release>, String> {
        let function = self.version_function;
        let (silence, older_than) = match handle.find(function).map(|f| self.ask(f.as_ptr())) {
            Some(Some(version)) if self.same_major && version.major != release.major => {
                return Err(format!(
                    "it is version {version}, and the build needs {}.x",
                    release.major
                ));
            }
            Some(Some(version)) => return Ok(Some(version)),
            Some(None) => ("fails", self.fails_before),
            None => ("is missing", self.absent_before),
        };
        match older_than {
            _ if !self.same_major => Ok(None),
            Some(limit) if Release::new(release.major, 0) < limit => Ok(None),
            Some(limit) => Err(format!(
                "its {function} {silence}, so it is older than {limit}, and the build needs {}.x",
                release.major
            )),
            None => Err(format!("its {function} {silence}, so it is not this library")),
        }
    }

    fn ask(&self, function: *mut c_void) -> Option<Release> {
        type Number = unsafe extern "C" fn(*mut u32) -> u32;
        type Pair = unsafe extern "C" fn(*mut u32, *mut u32) -> u32;
        let (mut first, mut second) = (0, 0);
        if self.version_is_pair {
            // SAFETY: every release declares the version function with two 32-bit out-parameters.
            let status =
                unsafe { transmute::<*mut c_void, Pair>(function)(&mut first, &mut second) };
            (status == 0).then_some(Release::new(first, second))
        } else {
            // SAFETY: every release declares the version function with one 32-bit out-parameter.
            let status = unsafe { transmute::<*mut c_void, Number>(function)(&mut first) };
            (status == 0).then_some(Release::from_number(first))
        }
    }
}
