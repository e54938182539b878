//! Reads libraries' headers into an [`Api`] each, with libclang.
//!
//! This crate is a part of `ctkgen` and has no stable interface of its own.

mod arm;
mod clang;
mod declarations;
mod entry_points;
mod macros;
mod origin;
mod per_thread;
mod reading;
mod source;
mod types;
mod windows;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use ctkgen_model::{Api, Item, Kind, Name};
use ctkgen_spec::Config;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

pub use clang::Clang;
use reading::Reading;
use source::Source;
pub use source::missing_header;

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

/// Where each item is declared.
pub type Locations = HashMap<Name, Location>;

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
    pub locations: Locations,
    /// The comments on items, and on their members under the member's path.
    pub comments: BTreeMap<Name, String>,
    /// The optional features left out, each with a header that the toolkit lacks.
    pub absent: Vec<(String, String)>,
}

/// What one parse finds.
#[derive(Default)]
struct Found {
    /// In no order, so whatever depends on one has to sort.
    items: HashMap<Name, (Item, Location)>,
    comments: BTreeMap<Name, String>,
    /// The items that come from macros.
    macros: HashSet<Name>,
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

/// Reads the libraries that `configs` describe from the headers in `include_dirs`.
///
/// Gives `None` for an optional library that the toolkit lacks.
pub fn parse(
    configs: &[&Config],
    include_dirs: &[PathBuf],
    comments: Comments,
) -> Result<Vec<Option<Parsed>>, Error> {
    let start = |config| Source::new(config, include_dirs)?.map(Reading::start).transpose();
    let readings = first_error(configs.par_iter().copied().map(start))?;

    // The parses are few and unequal, so the threads take the longest first and end together.
    let mut passes: Vec<_> = readings.iter().flatten().flat_map(Reading::passes).collect();
    passes.sort_by_key(|pass| Reverse(pass.size()));
    passes.into_iter().par_bridge().for_each(|pass| pass.run(comments));

    first_error(readings.into_par_iter().map(|reading| reading.map(Reading::finish).transpose()))
}

/// Every value, or the error that comes first in order, whichever thread is faster.
fn first_error<T: Send>(
    outcomes: impl ParallelIterator<Item = Result<T, Error>>,
) -> Result<Vec<T>, Error> {
    outcomes.collect::<Vec<_>>().into_iter().collect()
}
