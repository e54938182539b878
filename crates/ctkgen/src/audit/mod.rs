//! Lists what a program needs of CUDA, and the releases that have each thing.

mod elf;
mod index;
mod rust;
mod scan;

use std::path::Path;

use anyhow::{Context, Result};
use ctkgen_model::{Release, Releases};
use ctkgen_spec::Spec;

/// One use of something of CUDA's.
pub struct Need {
    /// `file:line`, or a binary's path.
    pub place: String,
    pub what: String,
    /// The releases for which this use is compiled.
    pub active: Releases,
    /// The releases that have the thing.
    pub having: Releases,
}

impl Need {
    pub fn is_met_by(&self, release: Release) -> bool {
        !self.active.contains(&release) || self.having.contains(&release)
    }
}

pub fn needs(path: &Path, spec: &Spec) -> Result<Vec<Need>> {
    if path.is_dir() || path.extension().is_some_and(|extension| extension == "rs") {
        return rust::needs(path, spec);
    }
    elf::needs(
        path,
        &std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?,
        spec,
    )
}
