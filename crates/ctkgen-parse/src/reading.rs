//! The parses of one library, and how their results are joined.
//!
//! The first is for aarch64 with per-thread streams, and also lists the macros. The others can then
//! run at once: for x86-64 Linux and for Windows with a probe for each macro, and for both again with
//! the entry points.

use std::sync::{Arc, OnceLock};

use ctkgen_model::{Api, Name};
use foldhash::HashSet;

use crate::declarations::Walker;
use crate::macros::{self, Probes};
use crate::source::{Machine, Settings, Source};
use crate::{Comments, Error, Found, Parsed, arm, entry_points, per_thread, windows};

/// The systems whose results are joined, in the order that [`windows::combine`] takes them.
const SYSTEMS: [Machine; 2] = [Machine::Linux, Machine::Windows];

/// The result of a [`Pass`], once it has run.
type Outcome = OnceLock<Result<Found, Error>>;

/// A library that has had its first parse.
pub(crate) struct Reading<'a> {
    source: Source<'a>,
    arm: Found,
    declared: HashSet<Name>,
    probes: Probes,
    /// What a C file that includes the headers sees, on each of [`SYSTEMS`].
    default: [Outcome; 2],
    /// The same with the entry points and old versions. Empty if the toolkit has none.
    every_version: [Outcome; 2],
}

/// One of the later parses.
pub(crate) struct Pass<'a> {
    reading: &'a Reading<'a>,
    machine: Machine,
    /// The headers and the macro to define, if it is for the entry points.
    entry_points: Option<(Source<'a>, &'a str)>,
    outcome: &'a Outcome,
}

impl<'a> Reading<'a> {
    pub fn start(source: Source<'a>) -> Result<Self, Error> {
        let config = source.config;
        let define = config.per_thread.as_ref().map(|per_thread| &*per_thread.define);
        let settings = Settings { define, ..Settings::plain(Machine::ArmLinux) };
        let (arm, declared, probes) = source.parse(settings, |unit, origins| {
            let declarations = unit.declarations();
            let mut walker = Walker::new(origins, Comments::Drop);
            walker.walk(&declarations);
            let declared = walker.found.declared();
            let definitions = macros::definitions(&declarations, origins, config, &declared);
            (walker.finish(), declared, Probes::new(&definitions))
        })?;
        let (default, every_version) = Default::default();
        Ok(Reading { source, arm, declared, probes, default, every_version })
    }

    /// The parses to run before [`Reading::finish`].
    pub fn passes(&self) -> impl Iterator<Item = Pass<'_>> {
        let old = self.source.with_entry_points().map(|old| (&self.every_version, Some(old)));
        old.into_iter().chain([(&self.default, None)]).flat_map(move |(outcomes, entry_points)| {
            SYSTEMS.into_iter().zip(outcomes).map(move |(machine, outcome)| Pass {
                reading: self,
                machine,
                entry_points: entry_points.clone(),
                outcome,
            })
        })
    }

    pub fn finish(self) -> Result<Parsed, Error> {
        let Reading { source, mut arm, default, every_version, .. } = self;
        let join_default = || {
            let [mut linux, windows] = take(default)?;
            if let Some(per_thread) = &source.config.per_thread {
                per_thread::pair(&mut linux, &mut arm, per_thread);
            }
            arm::compare(&mut linux, arm);
            Ok(windows::combine(linux, windows))
        };
        let join_old = || take(every_version).map(|[linux, other]| windows::combine(linux, other));
        let (found, every_version) = rayon::join(join_default, join_old);
        let mut found = found?;
        source.check_declares(&found)?;
        entry_points::add(&mut found, every_version?, source.config);

        let Found { items, comments, .. } = found;
        let locations = items.iter().map(|(name, (_, at))| (name.clone(), at.clone())).collect();
        let items = items.into_iter().map(|(name, (item, _))| (name, Arc::new(item))).collect();
        let absent =
            source.absent.iter().map(|&(name, header)| (name.into(), header.into())).collect();
        Ok(Parsed { api: Api { items }, locations, comments, absent })
    }
}

/// A parse that was not needed has found nothing.
fn take(outcomes: [Outcome; 2]) -> Result<[Found; 2], Error> {
    let [linux, windows] = outcomes.map(|outcome| outcome.into_inner().transpose());
    Ok([linux?, windows?].map(Option::unwrap_or_default))
}

impl Pass<'_> {
    /// Grows with the time that it takes.
    pub fn size(&self) -> usize {
        self.reading.declared.len() * if self.entry_points.is_some() { 2 } else { 1 }
    }

    pub fn run(self, comments: Comments) {
        let Pass { reading, machine, .. } = self;
        let comments = if machine == Machine::Linux { comments } else { Comments::Drop };
        self.outcome.get_or_init(|| match &self.entry_points {
            Some((source, define)) => {
                entry_points::read(source, define, machine, &reading.declared)
            }
            None => read(&reading.source, machine, &reading.probes, comments),
        });
    }
}

/// Parses for `machine`, a second time if its macros are not the ones that `probes` was made for.
fn read(
    source: &Source<'_>,
    machine: Machine,
    probes: &Probes,
    comments: Comments,
) -> Result<Found, Error> {
    let settings = Settings { comments, probes: &probes.text(), ..Settings::plain(machine) };
    let outcome = source.parse(settings, |unit, origins| {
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
