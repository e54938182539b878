//! Where the spec comes from, and which of its releases a command means.

use std::path::Path;
use std::str::FromStr;

use anyhow::{Result, bail};
use ctkgen_model::{Release, Releases, SyntaxError, list_releases};
use ctkgen_spec::Spec;

const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/specs.rs"));

/// The spec in `dir`, or else the built-in one.
pub fn load(dir: Option<&Path>) -> Result<Spec> {
    let Some(dir) = dir else {
        return Ok(Spec::parse(Path::new("specs"), BUILT_IN.iter().copied())?);
    };
    let spec = Spec::load(dir)?;
    if spec.libraries.is_empty() {
        bail!("{} has no library's folder; name a copy of ctkgen's specs/", dir.display());
    }
    Ok(spec)
}

/// One value of `--ctk`.
#[derive(Clone, Copy, Debug)]
pub enum Wanted {
    All,
    One(Release),
}

impl FromStr for Wanted {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        if text == "all" { Ok(Wanted::All) } else { text.trim().parse().map(Wanted::One) }
    }
}

/// The releases that `wanted` names, with `all` standing for `known`.
pub fn expand(wanted: &[Wanted], known: &Releases) -> Releases {
    let releases = wanted.iter().map(|wanted| match wanted {
        Wanted::All => known.clone(),
        Wanted::One(release) => [*release].into(),
    });
    releases.flatten().collect()
}

/// Fails unless every one of `releases` is `known`.
pub fn check_known(releases: &Releases, known: &Releases) -> Result<()> {
    if let Some(unknown) = releases.difference(known).next() {
        bail!(
            "unknown release {unknown}; the known ones are {}.\n\
             `ctkgen generate --toolkit DIR` makes crates for any other, from its own headers.",
            list_releases(known)
        );
    }
    Ok(())
}
