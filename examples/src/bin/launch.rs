//! Compiles a kernel with NVRTC, loads it as a library, launches it and checks its result.
//!
//! A `CUkernel` and a `CUfunction` are different types here. Passing one for the other, which would
//! crash in the driver, does not compile.

use std::ffi::{CString, c_void};
use std::mem::size_of_val;
use std::ptr::{addr_of_mut, null_mut};

use ctk_driver_sys::*;
use ctk_examples::{Output, Result, compile, use_first_gpu};

requires!("12.0");

const SOURCE: &str = r#"
extern "C" __global__ void affine(float *values, float a, float b, unsigned count) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) values[i] = a * values[i] + b;
}
"#;

fn main() -> Result {
    let cubin = compile(SOURCE, use_first_gpu()?, Output::Cubin)?;
    let name = CString::new("affine")?;
    let (mut library, mut kernel, mut function) = (null_mut(), null_mut(), null_mut());
    let (mut device, mut block) = (0, 0);
    // SAFETY: the image is a whole cubin, there are no options, and the rest are locals.
    unsafe {
        let image = cubin.as_ptr().cast();
        cuLibraryLoadData(
            &mut library,
            image,
            null_mut(),
            null_mut(),
            0,
            null_mut(),
            null_mut(),
            0,
        )
        .result()?;
        cuLibraryGetKernel(&mut kernel, library, name.as_ptr()).result()?;
        cuCtxGetDevice(&mut device).result()?;
        let attribute = CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK;
        cuKernelGetAttribute(&mut block, attribute, kernel, device).result()?;
        cuKernelGetFunction(&mut function, kernel).result()?;
    }

    let (mut buffer, mut a, mut b, mut count) = (0, 3.0_f32, 0.5_f32, 5000_u32);
    let mut values: Vec<f32> = (0..count).map(|i| i as f32).collect();
    let (bytes, block) = (size_of_val(&values[..]), u32::try_from(block)?);
    let grid = count.div_ceil(block);
    // SAFETY: both copies are of the buffer's size, and the arguments are the kernel's, in order.
    unsafe {
        cuMemAlloc(&mut buffer, bytes).result()?;
        cuMemcpyHtoD(buffer, values.as_ptr().cast(), bytes).result()?;
        let mut arguments: [*mut c_void; 4] = [
            addr_of_mut!(buffer).cast(),
            addr_of_mut!(a).cast(),
            addr_of_mut!(b).cast(),
            addr_of_mut!(count).cast(),
        ];
        cuLaunchKernel(
            function,
            grid,
            1,
            1,
            block,
            1,
            1,
            0,
            null_mut(),
            arguments.as_mut_ptr(),
            null_mut(),
        )
        .result()?;
        cuMemcpyDtoH(values.as_mut_ptr().cast(), buffer, bytes).result()?;
        cuMemFree(buffer).result()?;
        cuLibraryUnload(library).result()?;
    }
    assert!(values.iter().enumerate().all(|(i, &value)| value == a * i as f32 + b));
    println!("{count} values are right, from {grid} blocks of {block} threads");
    Ok(())
}
