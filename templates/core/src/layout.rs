//! Where toolkits keep their files. The build script uses this file too.
//!
//! Every user compiles this twice, so it keeps to loops: sorting and chains of iterators would take
//! longer to compile than the rest of the crate.

use std::env;
use std::path::{Path, PathBuf};

/// The variables that may name a toolkit, the stronger first.
pub const TOOLKIT_VARIABLES: [&str; 2] = ["CUDA_PATH", "CUDA_HOME"];

/// The path in a variable that is set and not empty.
pub fn path_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// The folders of the toolkit at `root` that hold an `include` or a `lib` for `arch`, best first.
pub fn prefixes(root: &Path, arch: &str) -> Vec<PathBuf> {
    let mut prefixes = Vec::new();
    // The `include` and `lib64` beside `targets` lead to the host's files, so they do not count.
    if root.join("targets").is_dir() {
        prefixes.push(root.join(format!("targets/{arch}-linux")));
        if arch == "aarch64" {
            prefixes.push(root.join("targets/sbsa-linux"));
        }
        return prefixes;
    }
    // pip gives each component a folder under `nvidia`.
    for dir in &[&*root.join("nvidia"), root, root.parent().unwrap_or(root)] {
        if !dir.ends_with("nvidia") {
            continue;
        }
        let Ok(entries) = dir.read_dir() else { continue };
        for entry in entries {
            let Ok(path) = entry.map(|entry| entry.path()) else { continue };
            let mut place = 0;
            while place < prefixes.len() && prefixes[place] < path {
                place += 1;
            }
            prefixes.insert(place, path);
        }
    }
    prefixes.insert(0, root.join("Library"));
    prefixes.insert(0, root.to_owned());
    prefixes
}

/// The folders of the toolkit at `root` that hold libraries for `arch`, best first.
pub fn library_dirs(root: &Path, arch: &str) -> Vec<PathBuf> {
    let debian = format!("lib/{arch}-linux-gnu");
    let mut dirs = Vec::new();
    for prefix in &prefixes(root, arch) {
        for name in &[&*debian, "lib64", "lib", "lib/x64", "bin", "bin/x64", "bin/x86_64"] {
            if prefix.join(name).is_dir() {
                dirs.push(prefix.join(name));
            }
        }
    }
    dirs
}
