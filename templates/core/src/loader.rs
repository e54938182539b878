//! Loads each library once, and each symbol on its first call.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering};

use super::search::{Found, Search};
use super::{LoadError, REASON, RELEASE};

/// A function's C name, its symbol, and the release that brought the symbol.
pub type Symbol = (&'static str, &'static str, &'static str);

/// Why a function cannot be called.
#[derive(Clone, Copy)]
pub enum Missing {
    Library,
    Symbol,
}

/// One of CUDA's libraries.
pub struct Library {
    title: &'static str,
    /// `None` if the library is linked statically.
    search: Option<Search<'static>>,
    found: OnceLock<Result<Found, LoadError>>,
}

impl Library {
    pub const fn new(title: &'static str, search: Option<Search<'static>>) -> Library {
        Library { title, search, found: OnceLock::new() }
    }

    /// Loads the library. Threads that come at once wait for the first, and the outcome is kept.
    fn found(&self) -> Result<Option<&Found>, &LoadError> {
        let Some(search) = &self.search else { return Ok(None) };
        let title = self.title;
        let explain = |tried: String| {
            let instead = search.variable.map(|name| format!(", or set {name} to its file"));
            let remedy = format!("Install it{}.", instead.unwrap_or_default());
            LoadError(format!(
                "cannot load the {title} library. Tried:{tried}\n{remedy} {}",
                build()
            ))
        };
        let load = || match search.file {
            "" => Err(LoadError(format!("CUDA {RELEASE} has no {title} library. {}", build()))),
            _ => search.run(RELEASE).map_err(explain),
        };
        self.found.get_or_init(load).as_ref().map(Some)
    }

    pub fn load(&self) -> Result<(), LoadError> {
        self.found().map(drop).map_err(LoadError::clone)
    }

    /// Looks `name` up in `tables`, the first that has it winning, and then in the library.
    // Inline, so that it is compiled only for a program that calls it.
    #[inline]
    pub fn require(&self, name: &str, tables: &[&[Symbol]]) -> Result<(), LoadError> {
        let title = self.title;
        let Some(&(_, symbol, since)) = tables.iter().copied().flatten().find(|row| row.0 == name)
        else {
            return Err(LoadError(format!(
                "`{name}` is not a function of the {title} library in CUDA {RELEASE}, or its \
                 feature is off. {}",
                build()
            )));
        };
        let Some(found) = self.found().map_err(LoadError::clone)? else { return Ok(()) };
        if found.handle.find(symbol).is_some() {
            return Ok(());
        }
        let version = found.version.map_or("of unknown version".into(), |v| format!("version {v}"));
        let alias = if name == symbol { String::new() } else { format!(", which `{name}` calls,") };
        Err(LoadError(format!(
            "the symbol `{symbol}`{alias} came with CUDA {since}, and the {title} library found \
             ({}, {version}) lacks it. Upgrade that library, or do without the function. {}",
            found.file.display(),
            build()
        )))
    }
}

fn build() -> String {
    format!(
        "This program was built for CUDA {RELEASE}, {REASON}; to build for another release, set \
         CTK_VERSION or turn on a `ctk-*` feature."
    )
}

/// The address of one function, null until its first call.
pub struct Slot(AtomicPtr<c_void>);

impl Slot {
    pub const fn unresolved() -> Slot {
        Slot(AtomicPtr::new(null_mut()))
    }

    /// The function's address: after the first time, one load.
    #[inline(always)]
    pub fn get(&self, library: &Library, symbol: &str) -> Result<*mut c_void, Missing> {
        let address = self.0.load(Ordering::Acquire);
        if address as usize != 0 {
            return Ok(address);
        }
        self.resolve(library, symbol)
    }

    /// Threads that race here all store the same address.
    #[cold]
    fn resolve(&self, library: &Library, symbol: &str) -> Result<*mut c_void, Missing> {
        let found = library.found().ok().flatten().ok_or(Missing::Library)?;
        let address = found.handle.find(symbol).ok_or(Missing::Symbol)?.as_ptr();
        self.0.store(address, Ordering::Release);
        Ok(address)
    }
}
