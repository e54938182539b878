//! A library that builds unchanged on every release from 11.8.

use std::ptr::null_mut;

use ctk_driver_sys::*;

requires!("11.8");

pub const TOLD: &str = env!("TOLD");

since! { "12.4" => pub type Node = CUgraphDeviceNode; }
before! { "12.4" => pub type Node = (); }

pub struct Context;

impl Context {
    before! { "13.0" =>
        pub fn create() -> CUresult {
            // SAFETY: the pointer is to a temporary that outlives the call.
            unsafe { cuCtxCreate(&mut null_mut(), 0, 0) }
        }
    }

    since! { "13.0" =>
        pub fn create() -> CUresult {
            // SAFETY: the pointer is to a temporary that outlives the call, and the options may be null.
            unsafe { cuCtxCreate(&mut null_mut(), null_mut(), 0, 0) }
        }
    }
}

/// The sizes of things that came with 12.0 and 13.2, or 0.
pub fn sizes() -> [usize; 2] {
    let later = std::cell::Cell::new(0);
    since!("13.2", { later.set(std::mem::size_of_val(&CUmemLocation::default().anon)) });
    [since!("12.0", { std::mem::align_of::<CUtensorMap>() } else { 0 }), later.get()]
}
