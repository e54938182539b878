//! Runs a kernel that traps. The error is sticky: every later call returns it, clean-up included.

use std::ptr::null_mut;

use ctk_driver_sys::*;
use ctk_examples::{Result, load_function};

fn main() -> Result {
    let crash = load_function(r#"extern "C" __global__ void crash() { __trap(); }"#, "crash")?;
    let (mut stream, mut buffer) = (null_mut(), 0);
    // SAFETY: the kernel takes no arguments, and the other pointers are to locals.
    let statuses = unsafe {
        cuStreamCreate(&mut stream, 0).result()?;
        cuLaunchKernel(crash, 1, 1, 1, 1, 1, 1, 0, stream, null_mut(), null_mut()).result()?;
        [cuStreamSynchronize(stream), cuMemAlloc(&mut buffer, 1), cuStreamDestroy(stream)]
    };
    for status in statuses {
        assert_eq!(status.to_string(), "CUDA_ERROR_LAUNCH_FAILED (719)");
        assert!(status.is_sticky());
    }
    println!("synchronizing, allocating and cleaning up each gave {}", statuses[0]);
    Ok(())
}
