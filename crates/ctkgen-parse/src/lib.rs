//! Reads one library's headers into an [`Api`] with libclang.
//!
//! The headers are parsed three times: for aarch64 with per-thread streams, which also lists the
//! macros, and then for x86-64 Linux and for Windows with a probe for each macro. Entry points take
//! parses of their own. This crate is a part of `ctkgen` and has no stable interface of its own.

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
use foldhash::HashSet;

pub use clang::Clang;
use clang::Macros;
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
    /// The names of the items and of their enumerators.
    fn declared(&self) -> HashSet<Name> {
        let enumerators = self.items.values().flat_map(|(item, _)| match &item.kind {
            Kind::Enum(definition) => &definition.enumerators[..],
            _ => &[],
        });
        self.items.keys().chain(enumerators.map(|e| &e.name)).cloned().collect()
    }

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
    let found = read_for_every_target(&source, comments)?;
    let mut parsed =
        Parsed { comments: found.comments, absent: source.absent, ..Parsed::default() };
    for (name, (item, location)) in found.items {
        parsed.locations.insert(name.clone(), location);
        parsed.api.items.insert(name, Arc::new(item));
    }
    Ok(Some(parsed))
}

fn read_for_every_target(source: &Source<'_>, comments: Comments) -> Result<Found, Error> {
    let config = source.config;
    let define: Vec<&str> = config.per_thread.iter().map(|config| &*config.define).collect();
    let (mut arm, declared, probes) =
        source.parse(Machine::ArmLinux, &define, Macros::Listed, "", |unit, origins| {
            let declarations = unit.declarations();
            let mut walker = Walker::new(origins, Comments::Drop);
            walker.walk(&declarations);
            let declared = walker.found.declared();
            let definitions = macros::definitions(&declarations, origins, config, &declared);
            (walker.finish(), declared, Probes::new(&definitions))
        })?;
    let ((linux, windows), every_version) = rayon::join(
        || {
            rayon::join(
                || read(source, Machine::Linux, &probes, comments),
                || read(source, Machine::Windows, &probes, Comments::Drop),
            )
        },
        || entry_points::read(source, &declared),
    );
    let (mut linux, windows) = (linux?, windows?);
    if let Some(per_thread) = &config.per_thread {
        per_thread::pair(&mut linux, &mut arm, per_thread);
    }
    arm::compare(&mut linux, arm);
    let mut found = windows::combine(linux, windows);
    source.check_declares(&found)?;
    if let Some(every_version) = every_version? {
        entry_points::add(&mut found, every_version, config);
    }
    Ok(found)
}

/// Parses for `machine`, a second time if its macros are not the ones that `probes` was made for.
fn read(
    source: &Source<'_>,
    machine: Machine,
    probes: &Probes,
    comments: Comments,
) -> Result<Found, Error> {
    let outcome = source.parse(machine, &[], Macros::Listed, &probes.text(), |unit, origins| {
        let declarations = unit.declarations();
        let mut walker = Walker::new(origins, comments);
        walker.walk(&declarations);
        let declared = walker.found.declared();
        let definitions = macros::definitions(&declarations, origins, source.config, &declared);
        let needed = Probes::new(&definitions);
        if !probes.cover(&needed) {
            return Err(needed);
        }
        macros::bind(&mut walker, &definitions, &declarations, &declared);
        Ok(walker.finish())
    })?;
    outcome.or_else(|needed| read(source, machine, &needed, comments))
}
