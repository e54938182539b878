//! Gives each of two threads a default stream of its own, through the `per_thread` modules.

use std::ptr::null_mut;
use std::sync::Barrier;
use std::thread;

use ctk_driver_sys as driver;
use ctk_examples::Result;
use ctk_runtime_sys::per_thread as runtime;

driver::requires!("12.0");

/// Returns the ids that a null stream has for this thread: the shared one's, and its own.
fn work(byte: u8, both_running: &Barrier) -> Result<[u64; 2]> {
    both_running.wait();
    let (mut buffer, mut bytes) = (null_mut(), [0_u8; 64]);
    let (mut shared, mut own, mut own_by_runtime) = (0, 0, 0);
    // SAFETY: the buffer and the array have 64 bytes each, and the stream is waited for.
    unsafe {
        runtime::cudaMalloc(&mut buffer, 64).result()?;
        runtime::cudaMemsetAsync(buffer, byte.into(), 64, null_mut()).result()?;
        driver::per_thread::cuMemcpyDtoHAsync(
            bytes.as_mut_ptr().cast(),
            buffer as u64,
            64,
            null_mut(),
        )
        .result()?;
        runtime::cudaStreamSynchronize(null_mut()).result()?;
        driver::cuStreamGetId(null_mut(), &mut shared).result()?;
        driver::per_thread::cuStreamGetId(null_mut(), &mut own).result()?;
        runtime::cudaStreamGetId(null_mut(), &mut own_by_runtime).result()?;
        runtime::cudaFree(buffer).result()?;
    }
    assert_eq!((bytes, own_by_runtime), ([byte; 64], own));
    Ok([shared, own])
}

fn main() -> Result {
    runtime::load()?;
    let barrier = &Barrier::new(2);
    let [first, second] = thread::scope(|scope| {
        let threads =
            [1, 2].map(|byte| scope.spawn(move || work(byte, barrier).map_err(|e| e.to_string())));
        threads.map(|thread| thread.join().expect("a check failed"))
    });
    let ([shared, first], [also_shared, second]) = (first?, second?);
    assert!(shared == also_shared && first != second && first != shared && second != shared);
    println!("the shared stream is {shared}, and the threads' own are {first} and {second}");
    Ok(())
}
