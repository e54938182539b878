//! Runs a newer build on an older driver: what the driver has works, and the rest is an error.

use ctk_driver_sys::*;
use ctk_examples::{Result, use_first_gpu};

fn main() -> Result {
    use_first_gpu()?;
    let mut version = 0;
    // SAFETY: the pointer is to a local.
    unsafe { cuDriverGetVersion(&mut version) }.result()?;
    println!("built for {RELEASE}, running on driver {version}");

    since!("13.1", {
        let mut resource = CUdevResource::default();
        let kind = CUdevResourceType::CU_DEV_RESOURCE_TYPE_SM;
        // SAFETY: the pointer is to a local, and a null stream is the default one.
        let status = unsafe { cuStreamGetDevResource(std::ptr::null_mut(), &mut resource, kind) };
        match require("cuStreamGetDevResource") {
            Ok(()) => status.result()?,
            Err(why) => {
                assert_eq!(status, CUresult::CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND);
                println!("cuStreamGetDevResource gave {status}: {why}");
            }
        }
    });
    Ok(())
}
