//! What several examples need: compiling a kernel, and a context to run it in.

use std::error::Error;
use std::ffi::{CStr, CString, c_char};
use std::ptr::{null, null_mut};

use ctk_driver_sys::*;
use ctk_nvrtc_sys::*;

/// Statuses and `LoadError` are both errors, so `?` takes either.
pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// What NVRTC is to produce.
#[derive(Clone, Copy)]
pub enum Output {
    /// Text for a virtual architecture, which the driver or a linker compiles further.
    Ptx,
    /// Machine code.
    Cubin,
}

/// Compiles CUDA C++ for a compute capability such as 90. This needs no GPU.
pub fn compile(source: &str, capability: i32, output: Output) -> Result<Vec<u8>> {
    ctk_nvrtc_sys::load()?;
    let (architecture, size_of, get): (_, SizeOf, Get) = match output {
        Output::Ptx => ("compute", nvrtcGetPTXSize, nvrtcGetPTX),
        Output::Cubin => ("sm", nvrtcGetCUBINSize, nvrtcGetCUBIN),
    };
    let source = CString::new(source)?;
    let option = CString::new(format!("--gpu-architecture={architecture}_{capability}"))?;
    let mut program = null_mut();
    // SAFETY: the strings end in NUL and outlive the calls, and the program is destroyed last.
    unsafe {
        nvrtcCreateProgram(&mut program, source.as_ptr(), null(), 0, null(), null()).result()?;
        let outcome = match nvrtcCompileProgram(program, 1, &option.as_ptr()).result() {
            Ok(()) => read(program, size_of, get),
            Err(status) => read(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog)
                .and_then(|log| Err(format!("{status}: {}", String::from_utf8_lossy(&log)).into())),
        };
        nvrtcDestroyProgram(&mut program).result()?;
        outcome
    }
}

type SizeOf = unsafe fn(nvrtcProgram, *mut usize) -> nvrtcResult;
type Get = unsafe fn(nvrtcProgram, *mut c_char) -> nvrtcResult;

/// `program` must be alive, and `size_of` must give the size that `get` writes.
unsafe fn read(program: nvrtcProgram, size_of: SizeOf, get: Get) -> Result<Vec<u8>> {
    let mut size = 0;
    size_of(program, &mut size).result()?;
    let mut bytes = vec![0_u8; size];
    get(program, bytes.as_mut_ptr().cast()).result()?;
    Ok(bytes)
}

/// Makes the first GPU's primary context current, and returns its compute capability.
pub fn use_first_gpu() -> Result<i32> {
    ctk_driver_sys::load()?;
    let (mut device, mut context, mut major, mut minor) = (0, null_mut(), 0, 0);
    // SAFETY: every pointer is to a local of the right type.
    unsafe {
        cuInit(0).result()?;
        cuDeviceGet(&mut device, 0).result()?;
        cuDevicePrimaryCtxRetain(&mut context, device).result()?;
        cuCtxSetCurrent(context).result()?;
        let attribute = CUdevice_attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR;
        cuDeviceGetAttribute(&mut major, attribute, device).result()?;
        let attribute = CUdevice_attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR;
        cuDeviceGetAttribute(&mut minor, attribute, device).result()?;
    }
    Ok(major * 10 + minor)
}

/// Compiles `source` for the first GPU, and loads its kernel `name`.
pub fn load_function(source: &str, name: &str) -> Result<CUfunction> {
    let cubin = compile(source, use_first_gpu()?, Output::Cubin)?;
    let name = CString::new(name)?;
    let (mut module, mut function) = (null_mut(), null_mut());
    // SAFETY: the image is a whole cubin, and the name ends in NUL.
    unsafe {
        cuModuleLoadData(&mut module, cubin.as_ptr().cast()).result()?;
        cuModuleGetFunction(&mut function, module, name.as_ptr()).result()?;
    }
    Ok(function)
}

/// The text in a C array that holds a NUL.
pub fn text(chars: &[c_char]) -> Result<String> {
    let bytes: Vec<u8> = chars.iter().map(|char| char.to_ne_bytes()[0]).collect();
    Ok(CStr::from_bytes_until_nul(&bytes)?.to_str()?.to_owned())
}
