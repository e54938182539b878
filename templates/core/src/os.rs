//! The system's dynamic loader. A library is never unloaded, so its addresses stay valid.

use std::ffi::{CString, c_void};
use std::path::Path;
use std::ptr::NonNull;

/// A loaded library.
#[derive(Clone, Copy)]
pub struct Handle(NonNull<c_void>);

// SAFETY: a handle is only passed to the system's loader, which any thread may do.
unsafe impl Send for Handle {}
// SAFETY: as for `Send`.
unsafe impl Sync for Handle {}

impl Handle {
    /// Loads a library by its path, or by a bare name that the system searches for.
    pub fn open(file: &Path) -> Result<Handle, String> {
        system::open(file).map(Handle)
    }

    /// The address of the symbol `name`.
    pub fn find(self, name: &str) -> Option<NonNull<c_void>> {
        let name = CString::new(name).ok()?;
        // SAFETY: the handle is never closed, and the name ends in NUL.
        NonNull::new(unsafe { system::find(self.0.as_ptr(), name.as_ptr()) })
    }
}

#[cfg(unix)]
mod system {
    use std::ffi::{CStr, CString, c_char, c_int, c_void};
    use std::os::unix::ffi::OsStrExt;
    use std::path::Path;
    use std::ptr::NonNull;

    /// Binding at once makes a broken library an error here, not an abort in a later call.
    const RTLD_NOW: c_int = 2;

    extern "C" {
        fn dlopen(file: *const c_char, flags: c_int) -> *mut c_void;
        fn dlerror() -> *const c_char;
        #[link_name = "dlsym"]
        pub fn find(handle: *mut c_void, name: *const c_char) -> *mut c_void;
    }

    pub fn open(file: &Path) -> Result<NonNull<c_void>, String> {
        let file = CString::new(file.as_os_str().as_bytes()).map_err(|error| error.to_string())?;
        // SAFETY: the name ends in NUL. Running the library's initialisers is what the user asks for.
        NonNull::new(unsafe { dlopen(file.as_ptr(), RTLD_NOW) }).ok_or_else(|| {
            // SAFETY: after a failure `dlerror` gives this thread's message, which is copied at once.
            let message = unsafe { dlerror().as_ref().map(|text| CStr::from_ptr(text)) };
            message.map(|text| text.to_string_lossy().into_owned()).unwrap_or_default()
        })
    }
}

#[cfg(windows)]
mod system {
    use std::ffi::{c_char, c_void};
    use std::os::windows::ffi::OsStrExt;
    use std::path::Path;
    use std::ptr::{NonNull, null_mut};

    /// Looks for a library's own dependencies beside it.
    const LOAD_WITH_ALTERED_SEARCH_PATH: u32 = 8;

    #[link(name = "kernel32")]
    extern "system" {
        fn LoadLibraryExW(file: *const u16, reserved: *mut c_void, flags: u32) -> *mut c_void;
        #[link_name = "GetProcAddress"]
        pub fn find(handle: *mut c_void, name: *const c_char) -> *mut c_void;
    }

    pub fn open(file: &Path) -> Result<NonNull<c_void>, String> {
        let wide: Vec<u16> = file.as_os_str().encode_wide().chain([0]).collect();
        let flags = if file.is_absolute() { LOAD_WITH_ALTERED_SEARCH_PATH } else { 0 };
        // SAFETY: the name ends in NUL. Running the library's initialisers is what the user asks for.
        let handle = unsafe { LoadLibraryExW(wide.as_ptr(), null_mut(), flags) };
        NonNull::new(handle).ok_or_else(|| std::io::Error::last_os_error().to_string())
    }
}
