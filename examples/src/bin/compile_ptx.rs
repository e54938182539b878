//! Compiles a kernel to PTX with NVRTC. This needs the library but no GPU.

use ctk_examples::{Output, Result, compile};
use ctk_nvrtc_sys::{RELEASE, nvrtcVersion};

const SOURCE: &str = r#"
extern "C" __global__ void scale(float *values, float factor) { values[threadIdx.x] *= factor; }
"#;

fn main() -> Result {
    let ptx = String::from_utf8(compile(SOURCE, 80, Output::Ptx)?)?;
    assert!(ptx.contains(".entry scale(") && ptx.contains(".target sm_80"), "{ptx}");

    let (mut major, mut minor) = (0, 0);
    // SAFETY: both pointers are to locals.
    unsafe { nvrtcVersion(&mut major, &mut minor) }.result()?;
    println!("built for {RELEASE}, NVRTC {major}.{minor} made {} bytes of PTX", ptx.len());
    Ok(())
}
