//! Does what each argument says, and prints one line for each.

use std::ffi::{CStr, c_char};
use std::ptr::null_mut;
use std::sync::Barrier;

use ctk_driver_sys as driver;
use ctk_nvrtc_sys as nvrtc;
use ctk_runtime_sys as runtime;

fn main() {
    for argument in std::env::args().skip(1) {
        let (action, name) = argument.split_once('=').unwrap_or((&argument, ""));
        let line = match (action, name) {
            ("load", "driver") => format!("{:?}", driver::load()),
            ("load", "runtime") => format!("{:?}", runtime::load()),
            ("load", "nvrtc") => format!("{:?}", nvrtc::load()),
            ("require", _) if name.starts_with("cuda") => format!("{:?}", runtime::require(name)),
            ("require", _) => format!("{:?}", driver::require(name)),
            ("require-per-thread", _) => format!("{:?}", driver::per_thread::require(name)),
            ("portable", _) => {
                let created = portable::Context::create().0;
                format!(
                    "{} | {} | {created} {:?}",
                    driver::RELEASE,
                    portable::TOLD,
                    portable::sizes()
                )
            }
            ("threads", _) => race().to_string(),
            // SAFETY: every call passes locals, or nulls to a mock that does not read them.
            _ => unsafe { call(action, name.parse().unwrap_or(0)) },
        };
        println!("{line}");
    }
}

unsafe fn call(action: &str, number: u32) -> String {
    let (mut first, mut second, mut pointer) = (0, 0, 0);
    match action {
        "init" => {
            let status = driver::cuInit(number);
            format!("{status} | {status:?} | sticky {}", status.is_sticky())
        }
        "alloc" => format!("{:?} {pointer}", driver::cuMemAlloc(&mut pointer, 5).result()),
        "absent" => driver::cuCtxSynchronize().0.to_string(),
        "streams" => {
            let queries = [driver::cuStreamQuery, driver::per_thread::cuStreamQuery];
            let copies = [
                driver::cuMemcpyDtoD,
                driver::per_thread::cuMemcpyDtoD,
                driver::per_thread::cuMemcpyDtoD_v2,
            ];
            let by_runtime = [runtime::cudaStreamQuery, runtime::per_thread::cudaStreamQuery];
            let queries = queries.map(|query| query(null_mut()).0);
            format!(
                "{queries:?} {:?} {:?}",
                copies.map(|copy| copy(0, 0, 0).0),
                by_runtime.map(|query| query(null_mut()).0)
            )
        }
        "proc-address-flags" => {
            let seen =
                [driver::cuGetProcAddress, driver::per_thread::cuGetProcAddress].map(|get| {
                    let (name, mut flags) = (b"flags\0".as_ptr().cast(), null_mut());
                    let _ = driver::since!("12.0", {
                        get(name, &mut flags, 2000, number.into(), null_mut())
                    } else {
                        get(name, &mut flags, 2000, number.into())
                    });
                    flags as usize
                });
            format!("{seen:?}")
        }
        "runtime-version" => {
            let status = runtime::cudaRuntimeGetVersion(&mut first);
            format!("{} {first} {}", status.0, runtime::CUDART_VERSION)
        }
        "nvrtc-version" => {
            format!("{} {first}.{second}", nvrtc::nvrtcVersion(&mut first, &mut second))
        }
        "no-status" => {
            let text = |text: *const c_char| CStr::from_ptr(text).to_string_lossy();
            let kind = runtime::cudaChannelFormatKind::cudaChannelFormatKindFloat;
            format!(
                "{} | {} | {} | {}",
                text(runtime::cudaGetErrorName(runtime::cudaError_t(1))),
                text(runtime::cudaGetErrorString(runtime::cudaError_t(1))),
                text(nvrtc::nvrtcGetErrorString(nvrtc::nvrtcResult(1))),
                runtime::cudaCreateChannelDesc(32, 0, 0, 0, kind).x,
            )
        }
        _ => panic!("unknown action {action}"),
    }
}

/// Has 32 threads make their first calls at once, and adds up the answers.
fn race() -> i32 {
    let barrier = Barrier::new(32);
    let ask = || {
        let mut count = 0;
        barrier.wait();
        // SAFETY: the pointer is to a local.
        unsafe { driver::cuInit(0).result().and(driver::cuDeviceGetCount(&mut count).result()) }
            .map_or(0, |()| count)
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..32).map(|_| scope.spawn(ask)).collect();
        threads.into_iter().filter_map(|thread| thread.join().ok()).sum()
    })
}
