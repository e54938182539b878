//! Asks the driver and the runtime about each GPU, and checks that they agree.

use ctk_driver_sys as driver;
use ctk_examples::{Result, text};
use ctk_runtime_sys as runtime;

fn main() -> Result {
    // A call loads its library by itself, but only these can say why that fails.
    driver::load()?;
    runtime::load()?;

    let (mut count, mut driver_version, mut runtime_version) = (0, 0, 0);
    // SAFETY: every pointer is to a local.
    unsafe {
        driver::cuInit(0).result()?;
        driver::cuDeviceGetCount(&mut count).result()?;
        driver::cuDriverGetVersion(&mut driver_version).result()?;
        runtime::cudaRuntimeGetVersion(&mut runtime_version).result()?;
    }
    println!("built for {}, driver {driver_version}, runtime {runtime_version}", driver::RELEASE);
    assert!(count > 0);

    for index in 0..count {
        let (mut device, mut name, mut memory) = (0, [0; 256], 0);
        let mut uuid = driver::CUuuid::default();
        let mut properties = runtime::cudaDeviceProp::default();
        // SAFETY: every pointer is to a local, and the name's length is its array's.
        unsafe {
            driver::cuDeviceGet(&mut device, index).result()?;
            driver::cuDeviceGetName(name.as_mut_ptr(), 256, device).result()?;
            driver::cuDeviceTotalMem(&mut memory, device).result()?;
            driver::cuDeviceGetUuid(&mut uuid, device).result()?;
            runtime::cudaGetDeviceProperties(&mut properties, index).result()?;
        }
        assert_eq!(text(&name)?, text(&properties.name)?);
        assert_eq!((memory, uuid.bytes), (properties.totalGlobalMem, properties.uuid.bytes));
        assert_eq!(properties.warpSize, 32);
        let (major, minor) = (properties.major, properties.minor);
        println!(
            "{index}: {}, {} MiB, compute capability {major}.{minor}",
            text(&name)?,
            memory >> 20
        );
    }
    Ok(())
}
