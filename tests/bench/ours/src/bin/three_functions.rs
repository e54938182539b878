//! The size of a program that calls three functions.

use ctk_driver_sys::*;

fn main() {
    // SAFETY: the pointers are to temporaries that outlive the calls.
    println!("{:?}", unsafe {
        [cuInit(0).0, cuDeviceGetCount(&mut 0).0, cuDeviceGet(&mut 0, 0).0]
    });
}
