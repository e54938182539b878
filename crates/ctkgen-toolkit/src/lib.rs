//! Finds CUDA toolkits on disk, reads their release, and fetches headers into the cache.
//!
//! This crate is a part of `ctkgen` and has no stable interface of its own.

mod archive;
mod cache;
mod error;
mod find;
mod pip;
mod target;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctkgen_model::Release;
use tempfile::TempDir;

pub use cache::{Cache, Network, Parts};
pub use error::Error;
pub use find::{Query, find};
pub use pip::wheel_hashes;
pub use target::Target;

/// The largest header that is read. NVIDIA's largest is about 1 MiB.
pub const MAX_HEADER_BYTES: u64 = 64 << 20;

/// The header that makes a folder a toolkit, and the macro in it that gives the release.
const ANCHOR: &str = "cuda.h";
const RELEASE_MACRO: &str = "CUDA_VERSION";

/// The headers of one release.
#[derive(Clone, Debug)]
pub struct Toolkit {
    /// The `CUDA_VERSION` of its cuda.h.
    pub release: Release,
    /// Where its headers are, the folder of cuda.h first.
    pub include_dirs: Vec<PathBuf>,
    /// Keeps headers that came from archives on disk.
    _unpacked: Option<Arc<TempDir>>,
}

impl Toolkit {
    /// Refuses a toolkit with an oversized header before a compiler spends time on it.
    pub fn check_sizes(&self) -> Result<(), Error> {
        let patterns = ["*.h", "*/*.h"];
        let headers = self.include_dirs.iter().flat_map(|dir| patterns.map(|p| find::glob(dir, p)));
        headers.flatten().try_for_each(|header| check_size(&header))
    }
}

fn check_size(header: &Path) -> Result<(), Error> {
    match header.metadata() {
        Ok(metadata) if metadata.len() > MAX_HEADER_BYTES => Err(Error::TooLarge(header.into())),
        _ => Ok(()),
    }
}

/// The release that the cuda.h at `header` belongs to.
fn read_release(header: &Path) -> Result<Release, Error> {
    check_size(header)?;
    let bytes = std::fs::read(header).map_err(Error::io("read", header))?;
    let definition = |line: &str| {
        let mut words =
            line.trim_start_matches(['\u{feff}', ' ', '\t']).strip_prefix('#')?.split_whitespace();
        let defines = words.next()? == "define" && words.next()? == RELEASE_MACRO;
        Release::from_number(words.next().filter(|_| defines)?.parse().ok()?)
    };
    let release = String::from_utf8_lossy(&bytes).lines().find_map(definition);
    release.ok_or_else(|| Error::NoRelease(header.into()))
}
