//! What ../calls.c does, through the run-time loader.

use std::ptr::null_mut;
use std::time::Instant;

use ctk_driver_sys::*;

const PTX: &str = ".version 7.0\n.target sm_75\n.address_size 64\n.entry empty() { ret; }\0";

/// One call by itself, for the disassembly.
#[no_mangle]
#[inline(never)]
fn current_context(context: &mut CUcontext) -> CUresult {
    // SAFETY: the pointer is from a reference.
    unsafe { cuCtxGetCurrent(context) }
}

fn main() -> Result<(), CUresult> {
    let mode = std::env::args().nth(1);
    let launch = mode.as_deref() == Some("launch");
    let calls: u32 = if launch { 100_000 } else { 50_000_000 };
    let (mut context, mut module, mut kernel, mut failed) = (null_mut(), null_mut(), null_mut(), 0);
    // SAFETY: the strings end in NUL, the kernel takes no arguments, and the rest are locals.
    unsafe {
        cuInit(0).result()?;
        current_context(&mut context).result()?;
        if mode.is_some() {
            cuDevicePrimaryCtxRetain(&mut context, 0).result()?;
            cuCtxSetCurrent(context).result()?;
            cuModuleLoadData(&mut module, PTX.as_ptr().cast()).result()?;
            cuModuleGetFunction(&mut kernel, module, c"empty".as_ptr()).result()?;
        }
        let start = Instant::now();
        if launch {
            for _ in 0..calls {
                failed |=
                    cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, null_mut(), null_mut(), null_mut())
                        .0;
            }
            cuCtxSynchronize().result()?;
        } else {
            for _ in 0..calls {
                failed |= cuCtxGetCurrent(&mut context).0;
            }
        }
        println!("{}", start.elapsed().as_secs_f64() * 1e9 / f64::from(calls));
    }
    CUresult(failed).result()
}
