//! Where toolkits keep their files. The build script uses this file too.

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
    let targets = root.join("targets");
    if targets.is_dir() {
        // The `include` and `lib64` beside `targets` lead to the host's files, so they do not count.
        let mut own = vec![targets.join(format!("{arch}-linux"))];
        own.extend((arch == "aarch64").then(|| targets.join("sbsa-linux")));
        return own;
    }
    // pip gives each component a folder under `nvidia`.
    let near =
        [Some(root.join("nvidia")), Some(root.to_owned()), root.parent().map(Path::to_owned)];
    let pip = near.into_iter().flatten().filter(|dir| dir.ends_with("nvidia"));
    let entries = pip.filter_map(|dir| dir.read_dir().ok()).flatten().flatten();
    let mut prefixes: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    prefixes.sort();
    prefixes.splice(0..0, [root.to_owned(), root.join("Library")]);
    prefixes
}

/// The folders of the toolkit at `root` that hold libraries for `arch`, best first.
pub fn library_dirs(root: &Path, arch: &str) -> Vec<PathBuf> {
    let debian = format!("lib/{arch}-linux-gnu");
    let mut dirs = Vec::new();
    for prefix in prefixes(root, arch) {
        for name in [&debian, "lib64", "lib", "lib/x64", "bin", "bin/x64", "bin/x86_64"] {
            dirs.push(prefix.join(name));
        }
    }
    dirs.retain(|dir| dir.is_dir());
    dirs
}
