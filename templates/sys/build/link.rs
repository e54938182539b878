//! Tells Cargo what to link. A missing library is the linker's error, so that `cargo check` and
//! `cargo doc` need no toolkit.

use std::env;
use std::path::PathBuf;

use crate::var;

include!("link_names.rs");

pub fn link(release: &str) -> Result<(), String> {
    // A release without the library has nothing to link.
    let Some(&(_, file)) = LINUX_FILES.iter().find(|row| row.0 == release) else { return Ok(()) };
    let windows = var("CARGO_CFG_TARGET_OS") == "windows";
    let (archives, system) = if windows { STATIC_WINDOWS } else { STATIC_LINUX };
    if cfg!(feature = "link-static") && !archives.is_empty() {
        check_major(release)?;
        for name in archives {
            search_or_warn(&if windows { format!("{name}.lib") } else { format!("lib{name}.a") });
            // Unbundled, the archive is not needed until a program is linked.
            println!("cargo:rustc-link-lib=static:-bundle={name}");
        }
        system.iter().for_each(|name| println!("cargo:rustc-link-lib=dylib={name}"));
    } else if windows {
        // The driver's import library serves every release.
        if STUB.is_none() {
            check_major(release)?;
        }
        search_or_warn(&format!("{IMPORT}.lib"));
        println!("cargo:rustc-link-lib=dylib={IMPORT}");
    } else if let Some(stub) = STUB.filter(|stub| search(&format!("lib{stub}.so"))) {
        println!("cargo:rustc-link-lib=dylib={stub}");
    } else {
        // Only the versioned name is sure to be the right major release, and pip has no other.
        search_or_warn(file);
        println!("cargo:rustc-link-lib=dylib:+verbatim={file}");
    }
    Ok(())
}

/// Archives and import libraries have no version in their names, so the toolkit's counts.
fn check_major(release: &str) -> Result<(), String> {
    let found = var("DEP_CTK_CORE_TOOLKIT_RELEASE");
    if found.is_empty() || found.split('.').next() == release.split('.').next() {
        return Ok(());
    }
    Err(format!(
        "the build is for CUDA {release}, but the libraries to link in {} are CUDA {found}.\n\
         Point CUDA_PATH at a toolkit of the same major release, or build for {found}.",
        var("DEP_CTK_CORE_TOOLKIT_ROOT")
    ))
}

/// Adds the toolkit's folder that has `file` to the linker's search, if there is one.
fn search(file: &str) -> bool {
    let dirs: Vec<PathBuf> = env::split_paths(&var("DEP_CTK_CORE_LIBRARY_DIRS")).collect();
    let mut all = dirs.iter().map(|dir| dir.join("stubs")).chain(dirs.iter().cloned());
    let found = all.find(|dir| dir.is_absolute() && dir.join(file).is_file());
    found.map(|dir| println!("cargo:rustc-link-search=native={}", dir.display())).is_some()
}

fn search_or_warn(file: &str) {
    let root = var("DEP_CTK_CORE_TOOLKIT_ROOT");
    if !search(file) && !root.is_empty() {
        println!("cargo:warning=the toolkit at {root} has no {file} for this target");
    }
}
