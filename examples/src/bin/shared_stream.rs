//! Makes a stream with the runtime and uses it with the driver. The two handle types are one.

use std::ptr::null_mut;

use ctk_driver_sys as driver;
use ctk_examples::Result;
use ctk_runtime_sys as runtime;

fn main() -> Result {
    runtime::load()?;
    let (mut made, mut buffer, mut flags): (runtime::cudaStream_t, _, _) = (null_mut(), 0, 0);
    let mut words = [0_u32; 256];
    // SAFETY: the buffer and the array have 256 words each, and the stream is waited for before
    // either goes.
    unsafe {
        runtime::cudaStreamCreateWithFlags(&mut made, runtime::cudaStreamNonBlocking).result()?;
        let stream: driver::CUstream = made;
        driver::cuStreamGetFlags(stream, &mut flags).result()?;
        driver::cuMemAlloc(&mut buffer, 1024).result()?;
        driver::cuMemsetD32Async(buffer, 0xC0DA, 256, stream).result()?;
        driver::cuMemcpyDtoHAsync(words.as_mut_ptr().cast(), buffer, 1024, stream).result()?;
        runtime::cudaStreamSynchronize(made).result()?;
        driver::cuMemFree(buffer).result()?;
        runtime::cudaStreamDestroy(made).result()?;
    }
    assert_eq!(flags, driver::CUstream_flags::CU_STREAM_NON_BLOCKING.0);
    assert_eq!(words, [0xC0DA; 256]);
    println!("the driver filled {} words on the runtime's stream", words.len());
    Ok(())
}
