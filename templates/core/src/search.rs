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
    /// Given its version, the name of a library that it loads by that name itself.
    pub companion: Option<fn(Release) -> String>,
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
        let mut attempt = |file: &Path, source: &str| match self.open(file, release) {
            Ok(found) => Some(found),
            Err(why) => {
                tried = format!("{tried}\n  {} ({source}): {why}", file.display());
                None
            }
        };
        match self.first_found(&mut attempt) {
            Some(found) => Ok(found),
            None => Err(tried),
        }
    }

    /// Attempts each file that the library could be, saying where its name is from.
    fn first_found(&self, attempt: &mut impl FnMut(&Path, &str) -> Option<Found>) -> Option<Found> {
        if let Some(variable) = self.variable {
            // A file that the user names is never silently replaced by another.
            if let Some(file) = path_in(variable) {
                // The system would search for a bare name, even that of a file in the current folder.
                let folder = Path::new(if file.is_file() { "." } else { "" });
                return attempt(&folder.join(&*file), variable);
            }
        }
        if let found @ Some(_) = attempt(Path::new(self.file), "the system's search") {
            return found;
        }
        for variable in &TOOLKIT_VARIABLES {
            let Some(root) = path_in(variable) else { continue };
            let mut is_there = false;
            for dir in &*library_dirs(&root, std::env::consts::ARCH) {
                if dir.join(self.file).is_file() {
                    is_there = true;
                    if let found @ Some(_) = attempt(&dir.join(self.file), variable) {
                        return found;
                    }
                }
            }
            if !is_there {
                // For the message, which should show that the toolkit was tried.
                let usual = root.join(if cfg!(windows) { "bin" } else { "lib" });
                attempt(&usual.join(self.file), variable);
            }
        }
        None
    }

    fn open(&self, file: &Path, release: Release) -> Result<Found, String> {
        let is_bare = matches!(file.parent(), Some(folder) if folder.as_os_str().is_empty());
        let real = match file.canonicalize() {
            Ok(real) if !is_bare => Some(real),
            _ => None,
        };
        let handle = Handle::open(if let Some(real) = &real { real } else { file })?;
        let version = self.version(handle, release)?;
        // The library asks the system for its companion by name, which finds one already loaded.
        if let (Some(companion), Some(real), Some(version)) = (self.companion, &real, version) {
            let name = companion(version);
            if Handle::open(&real.with_file_name(&*name)).is_err() {
                let _ = Handle::open(&file.with_file_name(&*name));
            }
        }
        Ok(Found { handle, file: file.to_path_buf(), version })
    }

    /// The library's version if it tells it, or why it does not suit `release`.
    fn version(&self, handle: Handle, release: Release) -> Result<Option<Release>, String> {
        let function = self.version_function;
        let (silence, older_than) = match handle.find(function) {
            None => ("is missing", self.absent_before),
            Some(address) => match self.ask(address) {
                Some(version) if self.same_major && version.major != release.major => {
                    let needed = release.major;
                    return Err(format!("it is version {version}, and the build needs {needed}.x"));
                }
                Some(version) => return Ok(Some(version)),
                None => ("fails", self.fails_before),
            },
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
        // SAFETY: every release declares the version function with one or two 32-bit
        // out-parameters, as `version_is_pair` says.
        let (status, version) = unsafe {
            if self.version_is_pair {
                let status = transmute::<*mut c_void, Pair>(function)(&mut first, &mut second);
                (status, Release::new(first, second))
            } else {
                let status = transmute::<*mut c_void, Number>(function)(&mut first);
                (status, Release::from_number(first))
            }
        };
        if status == 0 { Some(version) } else { None }
    }
}
