//! Counts a program's device allocations: `LD_PRELOAD=libinterposer.so program`.
//! Build it with `CTK_VERSION=latest`, so that it knows every version of the function.
//!
//! A program that is linked to the driver reaches `cuMemAlloc_v2` by its symbol, or by asking
//! `cuGetProcAddress` for "cuMemAlloc". At versions before 3020 that name means another function, with
//! 32-bit sizes, which must not get this hook. ctk-driver-sys looks symbols up in the driver itself, so
//! its calls never come back here.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::atomic::{AtomicU64, Ordering};

use ctk_driver_sys as driver;
use driver::entry_points::{Stream, lookup};
use driver::{CUdeviceptr, CUdriverProcAddressQueryResult, CUresult};

driver::requires!("12.0");

static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);

/// # Safety
///
/// As for the driver's function.
#[no_mangle]
pub unsafe extern "C" fn cuMemAlloc_v2(pointer: *mut CUdeviceptr, size: usize) -> CUresult {
    let status = driver::cuMemAlloc_v2(pointer, size);
    if status.result().is_ok() {
        eprintln!("allocation {}: {size} bytes", ALLOCATIONS.fetch_add(1, Ordering::Relaxed) + 1);
    }
    status
}

/// # Safety
///
/// As for the driver's function.
#[no_mangle]
pub unsafe extern "C" fn cuGetProcAddress_v2(
    base: *const c_char,
    function: *mut *mut c_void,
    version: c_int,
    flags: u64,
    found: *mut CUdriverProcAddressQueryResult,
) -> CUresult {
    let status = driver::cuGetProcAddress_v2(base, function, version, flags, found);
    // The driver answers a name that it lacks with success and null.
    if status.result().is_ok() && !(*function).is_null() {
        let per_thread =
            driver::CUdriverProcAddress_flags::CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM;
        let stream =
            if flags & u64::from(per_thread.0) == 0 { Stream::Legacy } else { Stream::PerThread };
        let row = lookup(&CStr::from_ptr(base).to_string_lossy(), version.unsigned_abs(), stream);
        match row.map(|row| row.symbol) {
            Some("cuMemAlloc_v2") => *function = cuMemAlloc_v2 as *mut c_void,
            Some("cuGetProcAddress_v2") => *function = cuGetProcAddress_v2 as *mut c_void,
            _ => {}
        }
    }
    status
}
