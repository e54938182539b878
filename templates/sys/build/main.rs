//! Takes the release from ctk-core, and completes this crate's release features to match.

#[cfg(any(feature = "link-dynamic", feature = "link-static"))]
mod link;

include!("library.rs");

fn main() {
    println!("cargo:rerun-if-changed=build");
    let release = var("DEP_CTK_CORE_RELEASE");
    println!("cargo:release={release}");
    for feature in var("DEP_CTK_CORE_FEATURES").split(',') {
        println!("cargo:rustc-cfg=feature=\"{feature}\"");
    }

    let windows = var("CARGO_CFG_TARGET_OS") == "windows";
    // Empty for a release that does not have this library.
    let mut file = "";
    for &(holder, on_linux, on_windows) in FILES {
        if holder == release {
            file = if windows { on_windows } else { on_linux };
        }
    }
    println!("cargo:rustc-env=CTK_LIBRARY_FILE={file}");

    #[cfg(any(feature = "link-dynamic", feature = "link-static"))]
    if !file.is_empty() {
        if let Err(message) = link::link(&release, file, windows) {
            eprintln!("error: {message}");
            std::process::exit(1);
        }
    }
}

fn var(name: &str) -> String {
    std::env::var(name).unwrap_or_default()
}
