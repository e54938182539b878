//! Encodes a tensor map, and has a kernel fetch one tile through it. This needs a Hopper GPU or later.
//!
//! `CUtensorMap` must be aligned to 64 bytes in 12.x and 128 in 13.x, which its type sees to.

use std::ffi::c_void;
use std::mem::align_of;
use std::ptr::{addr_of_mut, null_mut};

use ctk_driver_sys::*;
use ctk_examples::{Result, load_function};

requires!("12.0");

/// Copies the 8 by 8 tile at column 8, row 16 into shared memory, and from there to `out`.
const SOURCE: &str = r#"
struct __align__(64) Map { unsigned long long words[16]; };
extern "C" __global__ void fetch(const __grid_constant__ Map map, unsigned *out) {
    __shared__ __align__(128) unsigned tile[64];
    __shared__ __align__(8) unsigned long long barrier;
    unsigned to = __cvta_generic_to_shared(tile), on = __cvta_generic_to_shared(&barrier), done = 0;
    asm volatile("mbarrier.init.shared.b64 [%0], 1; fence.proxy.async;" :: "r"(on) : "memory");
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], 256;" :: "r"(on) : "memory");
    asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
                 " [%0], [%1, {%3, %4}], [%2];" :: "r"(to), "l"(&map), "r"(on), "r"(8), "r"(16) : "memory");
    for (int tries = 0; !done && tries < 1000; tries++)
        asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], 0; selp.u32 %0, 1, 0, p; }"
                     : "=r"(done) : "r"(on) : "memory");
    for (int i = 0; i < 64; i++) out[i] = tile[i];
}
"#;

fn main() -> Result {
    let fetch = load_function(SOURCE, "fetch")?;
    let matrix: Vec<u32> = (0..32 * 32).collect();
    let (mut map, mut source, mut out, mut tile) = (CUtensorMap::default(), 0, 0, [0_u32; 64]);
    // SAFETY: the sizes are those of the arrays, the map's arrays have the lengths that its rank
    // calls for, and the arguments are the kernel's, in order.
    unsafe {
        cuMemAlloc(&mut source, 4096).result()?;
        cuMemAlloc(&mut out, 256).result()?;
        cuMemcpyHtoD(source, matrix.as_ptr().cast(), 4096).result()?;
        cuTensorMapEncodeTiled(
            &mut map,
            CUtensorMapDataType::CU_TENSOR_MAP_DATA_TYPE_UINT32,
            2,
            source as *mut c_void,
            [32, 32].as_ptr(),
            [32 * 4].as_ptr(),
            [8, 8].as_ptr(),
            [1, 1].as_ptr(),
            CUtensorMapInterleave::CU_TENSOR_MAP_INTERLEAVE_NONE,
            CUtensorMapSwizzle::CU_TENSOR_MAP_SWIZZLE_NONE,
            CUtensorMapL2promotion::CU_TENSOR_MAP_L2_PROMOTION_NONE,
            CUtensorMapFloatOOBfill::CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE,
        )
        .result()?;
        let mut arguments: [*mut c_void; 2] = [addr_of_mut!(map).cast(), addr_of_mut!(out).cast()];
        cuLaunchKernel(fetch, 1, 1, 1, 1, 1, 1, 0, null_mut(), arguments.as_mut_ptr(), null_mut())
            .result()?;
        cuMemcpyDtoH(tile.as_mut_ptr().cast(), out, 256).result()?;
    }
    assert!(
        (0..).zip(tile).all(|(i, value): (u32, _)| value == (16 + i / 8) * 32 + 8 + i % 8),
        "{tile:?}"
    );
    println!("the tile is right, through a map aligned to {} bytes", align_of::<CUtensorMap>());
    Ok(())
}
