//! The system's dynamic loader. A library is never unloaded, so its addresses stay valid.

use std::ffi::c_void;
use std::path::Path;

/// A loaded library.
#[derive(Clone, Copy)]
pub struct Handle(*mut c_void);

// SAFETY: a handle is only passed to the system's loader, which any thread may do.
unsafe impl Send for Handle {}
// SAFETY: as for `Send`.
unsafe impl Sync for Handle {}

impl Handle {
    /// Loads a library by its path, or by a bare name that the system searches for.
    pub fn open(file: &Path) -> Result<Handle, String> {
        system::open(file)
    }

    /// The address of the symbol `name`, which is never null.
    pub fn find(self, name: &str) -> Option<*mut c_void> {
        let name = format!("{name}\0");
        // SAFETY: the handle is never closed, and the name ends in NUL.
        match unsafe { system::find(self.0, name.as_ptr()) } {
            address if address.is_null() => None,
            address => Some(address),
        }
    }
}

#[cfg(unix)]
mod system {
    use std::ffi::{CStr, c_char, c_int, c_void};
    use std::os::unix::ffi::OsStrExt;
    use std::path::Path;

    use super::Handle;

    /// Binding at once makes a broken library an error here, not an abort in a later call.
    const RTLD_NOW: c_int = 2;

    extern "C" {
        fn dlopen(file: *const u8, flags: c_int) -> *mut c_void;
        fn dlerror() -> *const c_char;
        #[link_name = "dlsym"]
        pub fn find(handle: *mut c_void, name: *const u8) -> *mut c_void;
    }

    pub fn open(file: &Path) -> Result<Handle, String> {
        let mut file = file.as_os_str().to_os_string();
        file.push("\0");
        // SAFETY: the name ends in NUL. Running the library's initialisers is what the user asks for.
        let handle = unsafe { dlopen(file.as_bytes().as_ptr(), RTLD_NOW) };
        if !handle.is_null() {
            return Ok(Handle(handle));
        }
        // SAFETY: the call takes no argument.
        let message = unsafe { dlerror() };
        if message.is_null() {
            return Err(String::new());
        }
        // SAFETY: this thread's message ends in NUL, and is copied before another call can free it.
        Err(unsafe { CStr::from_ptr(message) }.to_string_lossy().into_owned())
    }
}

#[cfg(windows)]
mod system {
    use std::ffi::c_void;
    use std::os::windows::ffi::OsStrExt;
    use std::path::Path;
    use std::ptr::null_mut;

    use super::Handle;

    /// Looks for a library's own dependencies beside it.
    const LOAD_WITH_ALTERED_SEARCH_PATH: u32 = 8;

    #[link(name = "kernel32")]
    extern "system" {
        fn LoadLibraryExW(file: *const u16, reserved: *mut c_void, flags: u32) -> *mut c_void;
        #[link_name = "GetProcAddress"]
        pub fn find(handle: *mut c_void, name: *const u8) -> *mut c_void;
    }

    pub fn open(file: &Path) -> Result<Handle, String> {
        let wide: Vec<u16> = file.as_os_str().encode_wide().chain([0]).collect();
        let flags = if file.is_absolute() { LOAD_WITH_ALTERED_SEARCH_PATH } else { 0 };
        // SAFETY: the name ends in NUL. Running the library's initialisers is what the user asks for.
        match unsafe { LoadLibraryExW(wide.as_ptr(), null_mut(), flags) } {
            handle if handle.is_null() => Err(std::io::Error::last_os_error().to_string()),
            handle => Ok(Handle(handle)),
        }
    }
}
