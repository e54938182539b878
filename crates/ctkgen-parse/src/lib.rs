//! Reads one library's headers into an [`Api`] with libclang.
//!
//! The headers are parsed three times: for aarch64 with per-thread streams, which also lists the
//! macros, and then for x86-64 Linux and for Windows with a probe for each macro. Entry points take parses of their own.
//! This crate is a part of `ctkgen` and
//! has no stable interface of its own.

mod arm;
mod clang;
mod declarations;
mod entry_points;
mod macros;
mod origin;
mod per_thread;
mod source;
mod types;
mod windows;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use ctkgen_model::{Api, Item, Kind, Name};
use ctkgen_spec::Config;

pub use clang::Clang;
use declarations::Walker;
use macros::Probes;
pub use source::missing_header;
use source::{Machine, Source};

/// Headers that cannot be read.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages describe the variants")]
pub enum Error {
    #[error(
        "reading headers needs libclang 14 or later: {0}\ninstall it (Debian and Ubuntu: \
         `apt-get install libclang-dev`) or set LIBCLANG_PATH; --from-spec needs none"
    )]
    NoLibclang(String),
    #[error("libclang gave up on the headers; check that they are NVIDIA's and whole")]
    Crashed,
    #[error("{header}{needed_by} is not in {searched}; {remedy}")]
    MissingHeader { header: String, needed_by: String, searched: String, remedy: String },
    #[error(
        "the headers do not compile for {target}:{errors}\nreinstall the toolkit if they are damaged or cut off"
    )]
    Compile { target: &'static str, errors: String },
    #[error("{0} is empty, or cut off before its first line of code; reinstall the toolkit")]
    Blank(String),
    #[error(
        "the headers in {searched} do not declare {name}, so {header} is empty, cut off or not \
         NVIDIA's; reinstall the toolkit"
    )]
    Hollow { header: String, name: Name, searched: String },
}

/// A line of a header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The header.
    pub file: Arc<str>,
    /// The line, counted from 1.
    pub line: u32,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// Whether to keep the headers' Doxygen comments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comments {
    /// Leave them.
    Drop,
    /// Return them in [`Parsed::comments`].
    Keep,
}

/// One library's headers, read.
#[derive(Debug, Default)]
pub struct Parsed {
    /// What they declare.
    pub api: Api,
    /// Where each item is declared.
    pub locations: BTreeMap<Name, Location>,
    /// The comments on items, and on their members under the member's path.
    pub comments: BTreeMap<Name, String>,
    /// The optional features left out, each with a header that the toolkit lacks.
    pub absent: Vec<(String, String)>,
}

/// What one parse finds.
#[derive(Default)]
struct Found {
    items: BTreeMap<Name, (Item, Location)>,
    comments: BTreeMap<Name, String>,
    /// The items that come from macros.
    macros: BTreeSet<Name>,
}

impl Found {
    /// Adds an item. The same declaration may come twice, but Rust has one namespace where C has
    /// several, so two different ones cannot share a name.
    fn add(&mut self, name: Name, item: Item, location: Location) {
        let Some((known, _)) = self.items.get_mut(&name) else {
            self.items.insert(name, (item, location));
            return;
        };
        known.deprecated |= item.deprecated;
        match (&known.kind, &item.kind) {
            (Kind::Function(_), Kind::Function(_)) | (Kind::Typedef(_), Kind::Typedef(_)) => {}
            (first, second) if first == second => {}
            _ => known.kind = Kind::Unbound("a name with two different declarations".into()),
        }
    }
}

/// Reads the library that `config` describes from the headers in `include_dirs`.
///
/// Returns `None` if the library is optional and the toolkit lacks it.
pub fn parse(
    config: &Config,
    include_dirs: &[PathBuf],
    comments: Comments,
) -> Result<Option<Parsed>, Error> {
    let Some(source) = Source::new(config, include_dirs)? else { return Ok(None) };
    let (found, every_version) =
        rayon::join(|| read_default(&source, comments), || entry_points::read(&source));
    let mut found = found?;
    if let Some(every_version) = every_version? {
        entry_points::add(&mut found, every_version, config);
    }

    let mut parsed =
        Parsed { comments: found.comments, absent: source.absent, ..Parsed::default() };
    for (name, (item, location)) in found.items {
        parsed.locations.insert(name.clone(), location);
        parsed.api.items.insert(name, Arc::new(item));
    }
    Ok(Some(parsed))
}

/// What a C file that includes the headers sees.
fn read_default(source: &Source<'_>, comments: Comments) -> Result<Found, Error> {
    let config = source.config;
    let define = config.per_thread.iter().map(|per_thread| per_thread.define.as_str());
    let (mut arm, probes) =
        source.parse(Machine::ArmLinux, &define.collect::<Vec<_>>(), "", |unit, origins| {
            let declarations = unit.declarations();
            let mut walker = Walker::new(origins, Comments::Drop);
            walker.walk(&declarations);
            (walker.finish(), Probes::new(&macros::definitions(&declarations, origins, config)))
        })?;
    let (linux, windows) = rayon::join(
        || read(source, Machine::Linux, &probes, comments),
        || read(source, Machine::Windows, &probes, Comments::Drop),
    );
    let (mut linux, windows) = (linux?, windows?);
    if let Some(per_thread) = &config.per_thread {
        per_thread::pair(&mut linux, &mut arm, per_thread);
    }
    arm::compare(&mut linux, arm);
    let found = windows::combine(linux, windows);
    source.check_declares(&found)?;
    Ok(found)
}

/// Parses for `machine`, a second time if its macros are not the ones that `probes` was made for.
fn read(
    source: &Source<'_>,
    machine: Machine,
    probes: &Probes,
    comments: Comments,
) -> Result<Found, Error> {
    let outcome = source.parse(machine, &[], &probes.text(), |unit, origins| {
        let declarations = unit.declarations();
        let definitions = macros::definitions(&declarations, origins, source.config);
        let needed = Probes::new(&definitions);
        if !probes.cover(&needed) {
            return Err(needed);
        }
        let mut walker = Walker::new(origins, comments);
        walker.walk(&declarations);
        macros::bind(&mut walker, &definitions, &declarations);
        Ok(walker.finish())
    })?;
    outcome.or_else(|needed| read(source, machine, &needed, comments))
}
