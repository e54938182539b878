//! Passes on what the sys crates tell a build script.

fn main() -> Result<(), std::env::VarError> {
    let mut told = Vec::new();
    for library in ["DRIVER", "RUNTIME", "NVRTC"] {
        told.push(std::env::var(format!("DEP_CTK_{library}_RELEASE"))?);
    }
    println!("cargo:rustc-env=TOLD={}", told.join(" "));
    Ok(())
}
