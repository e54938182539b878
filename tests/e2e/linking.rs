//! `link-dynamic` and `link-static`, against the real runtime and NVRTC.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use crate::support::consumer::{Consumer, cargo, target_dir};
use crate::support::files::{read, scratch, write};
use crate::support::{Run, command, mock_with, root, toolkit};

const VERSION: &str = "fn main() {
    let mut version = 0;
    unsafe { ctk_runtime_sys::cudaRuntimeGetVersion(&mut version) }.result().unwrap();
    ctk_runtime_sys::require(\"cudaMalloc\").unwrap();
    print!(\"{version} {}\", ctk_runtime_sys::require(\"cudaNothing\").is_err());
}";

/// The shared libraries that a program needs.
pub fn needed(program: &Path) -> String {
    command("readelf").arg("--dynamic").arg(program).stdout_ok()
}

#[test]
fn dynamic_linking_takes_the_targets_libraries_and_the_stub() {
    // NVIDIA's layout, with another processor's files where the host's links lead.
    let (dir, real) = (scratch(), toolkit("12.2"));
    let own = dir.path().join("targets/x86_64-linux");
    write(own.join("include/cuda.h"), read(real.join("include/cuda.h")));
    mock_with("cc", "driver.c", &own.join("lib/stubs"), "libcuda.so.1", &["INIT=9001"]);
    fs::rename(own.join("lib/stubs/libcuda.so.1"), own.join("lib/stubs/libcuda.so")).unwrap();
    for name in ["libcudart.so.12", "libnvrtc.so.12"] {
        symlink(real.join("lib").join(name), own.join("lib").join(name)).unwrap();
        write(dir.path().join("lib64").join(name), "not for this target");
    }
    write(dir.path().join("include/cuda.h"), "#define CUDA_VERSION 13000\n");
    let main = "fn main() { unsafe {
        let (mut runtime, mut major) = (0, 0);
        let _ = ctk_runtime_sys::cudaRuntimeGetVersion(&mut runtime);
        let _ = ctk_nvrtc_sys::nvrtcVersion(&mut major, &mut 0);
        let absent = ctk_driver_sys::require(\"cuCtxSynchronize\").is_err();
        print!(\"{} {runtime} {major} {absent}\", ctk_driver_sys::cuInit(0));
    } }";
    let dependencies = [
        "ctk-driver-sys link-static",
        "ctk-runtime-sys link-dynamic",
        "ctk-nvrtc-sys link-dynamic",
    ];
    let app = Consumer::of_checkout(&dependencies, main);
    app.cargo("build").env("CUDA_PATH", dir.path()).ok();

    let program = app.path().join("target/debug/app");
    assert_has!(needed(&program), "[libcuda.so.1]", "[libcudart.so.12]", "[libnvrtc.so.12]");
    mock_with("cc", "driver.c", &own.join("lib"), "libcuda.so.1", &["INIT=9002"]);
    let mut run = command(program);
    run.env("LD_LIBRARY_PATH", own.join("lib")).env("CTK_DRIVER_LIBRARY", "/ignored");
    assert_eq!(run.ok(), "9002 12020 12 true");
}

#[test]
fn static_linking_wins_and_leaves_no_library_to_find() {
    let app = Consumer::of_checkout(&["ctk-runtime-sys link-dynamic link-static"], VERSION);
    assert_eq!(app.cargo("run").env("CUDA_PATH", toolkit("13.5")).stdout_ok(), "13050 true");
    assert!(!needed(&app.path().join("target/debug/app")).contains("cudart"));

    let mixed =
        app.cargo("build").env("CUDA_PATH", toolkit("13.5")).env("CTK_VERSION", "12.2").exits(101);
    assert_has!(mixed, "the build is for CUDA 12.2", "are CUDA 13.5");
}

#[test]
fn check_and_doc_need_no_toolkit_and_the_source_is_the_same() {
    for task in [
        "check --features link-dynamic",
        "check --features link-static",
        "doc --lib --workspace --all-features",
    ] {
        let mut cargo = cargo(&root().join("tests/programs"), &format!("{task} --locked"));
        cargo.env("CARGO_TARGET_DIR", target_dir("linking")).env("CTK_VERSION", "12.2").ok();
    }
}
