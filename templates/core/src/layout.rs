//! Where toolkits keep their files. The build script uses this file too.
//!
//! Every user compiles this twice, with each generic of std's that it uses, so it keeps to loops.

use std::env;
use std::path::{Path, PathBuf};

/// The variables that may name a toolkit, the stronger first.
pub const TOOLKIT_VARIABLES: [&str; 2] = ["CUDA_PATH", "CUDA_HOME"];

/// The path in a variable that is set and not empty.
pub fn path_in(variable: &str) -> Option<PathBuf> {
    match env::var_os(variable) {
        Some(value) if !value.is_empty() => Some(PathBuf::from(value)),
        _ => None,
    }
}

/// The folders of the toolkit at `root` that hold an `include` or a `lib` for `arch`, best first.
pub fn prefixes(root: &Path, arch: &str) -> Vec<PathBuf> {
    let mut prefixes = Vec::new();
    // The `include` and `lib64` beside `targets` lead to the host's files, so they do not count.
    if root.join("targets").is_dir() {
        prefixes.push(root.join(&*format!("targets/{arch}-linux")));
        if matches!(arch.as_bytes(), b"aarch64") {
            prefixes.push(root.join("targets/sbsa-linux"));
        }
        return prefixes;
    }
    prefixes.push(root.to_path_buf());
    prefixes.push(root.join("Library"));
    add_components(&root.join("nvidia"), &mut prefixes);
    add_components(root, &mut prefixes);
    if let Some(parent) = root.parent() {
        add_components(parent, &mut prefixes);
    }
    prefixes
}

/// pip gives each component a folder under `nvidia`. They go after the first two prefixes, in order.
fn add_components(dir: &Path, prefixes: &mut Vec<PathBuf>) {
    if !dir.ends_with("nvidia") {
        return;
    }
    let Ok(entries) = dir.read_dir() else { return };
    for entry in entries {
        let Ok(entry) = entry else { continue };
        let (path, mut place) = (entry.path(), 2);
        while place < prefixes.len() && (*prefixes)[place].cmp(&path).is_lt() {
            place += 1;
        }
        prefixes.insert(place, path);
    }
}

/// The folders of the toolkit at `root` that hold libraries for `arch`, best first.
pub fn library_dirs(root: &Path, arch: &str) -> Vec<PathBuf> {
    let debian = format!("lib/{arch}-linux-gnu");
    let mut dirs = Vec::new();
    for prefix in &*prefixes(root, arch) {
        for &name in &[&*debian, "lib64", "lib", "lib/x64", "bin", "bin/x64", "bin/x86_64"] {
            if prefix.join(name).is_dir() {
                dirs.push(prefix.join(name));
            }
        }
    }
    dirs
}
