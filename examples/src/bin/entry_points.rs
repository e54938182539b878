//! Holds the table of entry points against the driver, on Linux.

use std::collections::BTreeSet;
use std::ffi::{CString, c_char, c_void};
use std::ptr::null_mut;

use ctk_driver_sys::entry_points::{self, Stream};
use ctk_driver_sys::*;
use ctk_examples::{Result, use_first_gpu};

requires!("12.0");

const RTLD_NOW: i32 = 2;

const STREAMS: [(Stream, CUdriverProcAddress_flags); 2] = [
    (Stream::Legacy, CUdriverProcAddress_flags::CU_GET_PROC_ADDRESS_LEGACY_STREAM),
    (Stream::PerThread, CUdriverProcAddress_flags::CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM),
];

extern "C" {
    fn dlopen(file: *const c_char, flags: i32) -> *mut c_void;
    fn dlsym(handle: *mut c_void, name: *const c_char) -> *mut c_void;
}

fn main() -> Result {
    use_first_gpu()?;
    let (file, mut driver) = (CString::new("libcuda.so.1")?, 0);
    // SAFETY: the name ends in NUL, and the pointer is to a local.
    let library = unsafe {
        cuDriverGetVersion(&mut driver).result().map(|()| dlopen(file.as_ptr(), RTLD_NOW))
    }?;
    assert!(!library.is_null(), "the driver is not on the system's search path");
    let exported = |symbol: &str| -> Result<*mut c_void> {
        // SAFETY: the library stays loaded, and the name ends in NUL.
        Ok(unsafe { dlsym(library, CString::new(symbol)?.as_ptr()) })
    };

    let rows = entry_points::all().iter().filter(|row| row.version <= driver as u32);
    let mut wrong = Vec::new();
    for row in rows.clone() {
        match (row.address(), exported(row.symbol)?) {
            (Ok(given), exported) if given == exported => {}
            // A function for another platform, such as Tegra.
            (Err(CUresult::CUDA_ERROR_NOT_FOUND), exported) if exported.is_null() => {
                println!("this driver neither gives nor exports {}", row.symbol);
            }
            (given, exported) => wrong.push(format!("{row:?} gives {given:?}, not {exported:?}")),
        }
    }

    // `lookup` must answer as the driver does on both sides of every version that changes anything.
    let versions: BTreeSet<u32> =
        rows.clone().flat_map(|row| [row.version - 1, row.version]).collect();
    let bases: BTreeSet<&str> = rows.clone().map(|row| row.base).collect();
    for (base, &version) in
        bases.iter().flat_map(|base| versions.iter().map(move |version| (base, version)))
    {
        for (stream, flags) in STREAMS {
            let flags = flags.0.into();
            let (name, mut address) = (CString::new(*base)?, null_mut());
            // SAFETY: the name ends in NUL, the address is a local, and the last argument may be null.
            unsafe {
                cuGetProcAddress(name.as_ptr(), &mut address, version as i32, flags, null_mut())
            }
            .result()?;
            let expected = entry_points::lookup(base, version, stream).map(|row| row.symbol);
            if address != expected.map_or(Ok(null_mut()), exported)? {
                wrong.push(format!(
                    "{base} at {version}, {stream:?}: {address:?}, not {expected:?}"
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong.join("\n"));

    let mut count = 0;
    // SAFETY: the pointer is to a local.
    unsafe { entry_points::cuDeviceGetCount.get()?(&mut count) }.result()?;
    assert!(count > 0);
    let questions = 2 * bases.len() * versions.len();
    println!("{} rows and {questions} look-ups agree with the driver ({driver})", rows.count());
    Ok(())
}
