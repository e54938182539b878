//! The C file that is parsed for a library, and the compiler's settings.
//!
//! Nothing of the host is read: tiny stand-ins replace the standard headers, so every target parses
//! without a sysroot and the result is the same on every machine.

use std::ffi::CString;
use std::path::PathBuf;

use ctkgen_model::{MAX_NESTING, Os};
use ctkgen_spec::Config;

use crate::clang::{Clang, Diagnostic, Unit};
use crate::origin::Origins;
use crate::{Error, Found};

/// Folders that exist only in memory.
pub(crate) const STANDARD_DIR: &str = "/ctkgen/standard";
const STAND_IN_DIR: &str = "/ctkgen/stand-ins";
const MAIN: &str = "/ctkgen/main.c";

const STANDARD_HEADERS: [(&str, &str); 6] = [
    ("limits.h", include_str!("stand_ins/limits.h")),
    ("stdalign.h", include_str!("stand_ins/stdalign.h")),
    ("stdbool.h", include_str!("stand_ins/stdbool.h")),
    ("stddef.h", include_str!("stand_ins/stddef.h")),
    ("stdint.h", include_str!("stand_ins/stdint.h")),
    ("stdlib.h", include_str!("stand_ins/stdlib.h")),
];

/// How many of clang's errors a message shows. Later ones mostly follow from the first.
const ERRORS_SHOWN: usize = 5;

/// A library's headers in one toolkit.
pub(crate) struct Source<'a> {
    pub config: &'a Config,
    include_dirs: &'a [PathBuf],
    /// The main file's `#include` lines: each one's header, and the feature it is for.
    includes: Vec<(&'a str, Option<&'a str>)>,
    stand_ins: Vec<(String, &'a str)>,
    pub absent: Vec<(String, String)>,
}

impl<'a> Source<'a> {
    pub fn new(config: &'a Config, include_dirs: &'a [PathBuf]) -> Result<Option<Self>, Error> {
        let lacking = |headers: &'a [String]| {
            headers.iter().find(|header| !include_dirs.iter().any(|dir| dir.join(header).is_file()))
        };
        let mut source = Source {
            config,
            include_dirs,
            includes: config.headers.iter().map(|header| (header.as_str(), None)).collect(),
            stand_ins: STANDARD_HEADERS
                .map(|(name, text)| (format!("{STANDARD_DIR}/{name}"), text))
                .into(),
            absent: Vec::new(),
        };
        match lacking(&config.headers) {
            Some(_) if config.optional => return Ok(None),
            Some(header) => return Err(source.missing(header, String::new())),
            None => {}
        }
        for (name, feature) in &config.features {
            if let Some(header) = lacking(&feature.headers) {
                source.absent.push((name.clone(), header.clone()));
                continue;
            }
            // Stand-ins come first, so their guards silence the real headers in /usr/include.
            let headers = feature.stand_ins.keys().chain(&feature.headers);
            source.includes.extend(headers.map(|header| (header.as_str(), Some(name.as_str()))));
            let stand_ins = feature.stand_ins.iter();
            source
                .stand_ins
                .extend(stand_ins.map(|(name, text)| (format!("{STAND_IN_DIR}/{name}"), &**text)));
        }
        Ok(Some(source))
    }

    /// Parses the headers followed by `probes`, in which errors are expected, and hands the unit to
    /// `read`.
    pub fn parse<T>(
        &self,
        os: Os,
        defines: &[&str],
        probes: &str,
        read: impl for<'u> FnOnce(&'u Unit, &Origins<'u>) -> T,
    ) -> Result<T, Error> {
        let includes = self.includes.iter().map(|(header, _)| format!("#include <{header}>\n"));
        let main = includes.collect::<String>() + probes;
        let mut files = self.stand_ins.clone();
        files.push((MAIN.into(), &main));
        let unit = Clang::get()?.parse(MAIN, &self.arguments(os, defines)?, &files)?;

        let in_probes = |error: &Diagnostic<'_>| {
            !probes.is_empty()
                && error.position.is_some_and(|position| position.file.path() == MAIN)
        };
        let errors: Vec<_> =
            unit.errors().filter(|error| !in_probes(error)).take(ERRORS_SHOWN).collect();
        if !errors.is_empty() {
            return Err(self.explain(os, &errors));
        }
        let feature =
            |line: u32| self.includes.get(line as usize - 1).and_then(|include| include.1);
        Ok(read(&unit, &Origins::new(&unit, feature)))
    }

    fn arguments(&self, os: Os, defines: &[&str]) -> Result<Vec<CString>, Error> {
        let target: &[&str] = match os {
            Os::Linux => &["--target=x86_64-unknown-linux-gnu"],
            // Each libclang would otherwise pick its own `_MSC_VER`.
            Os::Windows => &["--target=x86_64-pc-windows-msvc", "-fms-compatibility-version=19.30"],
        };
        // Under C99, `CUtensorMap` silently loses its alignment.
        let language = ["-xc", "-std=gnu11", "-nostdinc", "-fno-dollars-in-identifiers"];
        // Warnings that later versions of clang make errors would make the result depend on it.
        let diagnostics = ["-Wno-everything", "-ferror-limit=0", "-fno-spell-checking"];
        let depth = format!("-fbracket-depth={MAX_NESTING}");
        let fixed =
            [target, &language, &diagnostics, &[&depth, "-I", STANDARD_DIR, "-I", STAND_IN_DIR]];
        let defines = defines.iter().flat_map(|define| ["-D", define]);
        let dirs =
            self.include_dirs.iter().flat_map(|dir| [b"-I", dir.as_os_str().as_encoded_bytes()]);
        let arguments = fixed.concat().into_iter().chain(defines).map(str::as_bytes).chain(dirs);
        arguments.map(|argument| CString::new(argument).map_err(|_| Error::Crashed)).collect()
    }

    fn explain(&self, os: Os, errors: &[Diagnostic<'_>]) -> Error {
        let place = |error: &Diagnostic<'_>| match error.position.map(|p| (p.file.path(), p.line)) {
            Some((file, line)) if file != MAIN => format!("{file}:{line}"),
            _ => format!("at the end of {} or a header after it", self.config.headers.join(", ")),
        };
        for error in errors {
            if let Some(header) = error.message.strip_suffix("' file not found") {
                let needed_by = format!(", which {} includes,", place(error));
                return self.missing(header.trim_start_matches('\''), needed_by);
            }
        }
        let errors = errors.iter().map(|error| format!("\n  {}: {}", place(error), error.message));
        Error::Compile { os, errors: errors.collect() }
    }

    fn missing(&self, header: &str, needed_by: String) -> Error {
        let remedy = match self.config.packages.get(header) {
            Some(packages) => {
                format!("it comes with {packages}. Install that, or add another --toolkit")
            }
            None => {
                "reinstall the toolkit, or add the folder that has it as another --toolkit".into()
            }
        };
        Error::MissingHeader { header: header.into(), needed_by, searched: self.searched(), remedy }
    }

    /// An empty header compiles, so the result is held against what every release has.
    pub fn check_declares(&self, found: &Found) -> Result<(), Error> {
        let mut vital = [&self.config.status.ty].into_iter().chain(&self.config.version_macro);
        match vital.find(|name| !found.items.contains_key(*name)) {
            None => Ok(()),
            Some(name) => Err(Error::Hollow {
                header: self.config.headers.join(" or "),
                name: name.clone(),
                searched: self.searched(),
            }),
        }
    }

    fn searched(&self) -> String {
        self.include_dirs.iter().map(|dir| dir.display().to_string()).collect::<Vec<_>>().join(", ")
    }
}
