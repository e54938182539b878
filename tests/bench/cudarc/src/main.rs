//! What ../calls.c does with a mock, through cudarc.

use std::time::Instant;

use cudarc::driver::sys::cuCtxGetCurrent;

fn main() {
    let (calls, mut context, mut failed) = (50_000_000_u32, std::ptr::null_mut(), 0);
    let start = Instant::now();
    for _ in 0..calls {
        // SAFETY: the pointer is to a local.
        failed |= unsafe { cuCtxGetCurrent(&mut context) } as u32;
    }
    println!("{}", start.elapsed().as_secs_f64() * 1e9 / f64::from(calls));
    assert_eq!(failed, 0);
}
