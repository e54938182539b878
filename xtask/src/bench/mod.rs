//! `cargo xtask bench`: ours and the peers', in turn in one run. It prints figures and judges none.

mod crates;
mod generator;
mod measure;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::setup;
use crate::shell::{Run, cargo, root};

type Part = fn(&Path) -> Result<()>;

const PARTS: [(&str, Part); 6] = [
    ("generate", generator::beside_bindgen),
    ("scaling", generator::scaling),
    ("build", crates::cold_build),
    ("call", crates::calls),
    ("size", crates::size),
    ("first-run", generator::first_run),
];

/// Runs the parts named, or all.
pub fn run(names: &[OsString]) -> Result<()> {
    setup::libclang()?;
    setup::debian_packages(&["binutils", "clang-16", "time"])?;
    cargo("build --release --bin ctkgen").run()?;
    for (name, part) in
        PARTS.iter().filter(|part| names.is_empty() || names.iter().any(|name| name == part.0))
    {
        let dir = root().join("target/bench").join(name);
        let _ = fs::remove_dir_all(&dir);
        fs::create_dir_all(&dir)?;
        println!("\n{name}");
        part(&dir)?;
    }
    Ok(())
}

fn ctkgen() -> PathBuf {
    root().join("target/release/ctkgen")
}
