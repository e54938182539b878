//! Links two pieces of NVRTC's output into one cubin with nvJitLink. This needs no GPU.

use std::ffi::CString;
use std::ptr::null_mut;

use ctk_examples::{Output, Result, compile};
use ctk_nvjitlink_sys::*;

requires!("12.0");

const SOURCES: [&str; 2] = [
    r#"extern "C" __global__ void first_kernel(int *out) { *out = 1; }"#,
    r#"extern "C" __global__ void second_kernel(int *out) { *out = 2; }"#,
];

fn main() -> Result {
    load()?;
    let (option, name) = (CString::new("-arch=sm_80")?, CString::new("piece")?);
    let (mut linker, mut size) = (null_mut(), 0);
    // SAFETY: the strings end in NUL, each size is its buffer's, and the linker is destroyed last.
    let cubin = unsafe {
        nvJitLinkCreate(&mut linker, 1, [option.as_ptr()].as_mut_ptr()).result()?;
        for source in SOURCES {
            let ptx = compile(source, 80, Output::Ptx)?;
            let kind = nvJitLinkInputType::NVJITLINK_INPUT_PTX;
            nvJitLinkAddData(linker, kind, ptx.as_ptr().cast(), ptx.len(), name.as_ptr())
                .result()?;
        }
        nvJitLinkComplete(linker).result()?;
        nvJitLinkGetLinkedCubinSize(linker, &mut size).result()?;
        let mut cubin = vec![0_u8; size];
        nvJitLinkGetLinkedCubin(linker, cubin.as_mut_ptr().cast()).result()?;
        nvJitLinkDestroy(&mut linker).result()?;
        cubin
    };
    let text = String::from_utf8_lossy(&cubin);
    assert!(
        cubin.starts_with(b"\x7fELF")
            && text.contains("first_kernel")
            && text.contains("second_kernel")
    );
    println!("both kernels are in one cubin of {size} bytes");
    Ok(())
}
