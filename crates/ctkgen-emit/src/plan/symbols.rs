//! The tables of symbols: where `require` finds a function's symbol and the release that brought
//! it, and where `entry_points` finds the symbol for a base name.

use std::collections::BTreeMap;

use ctkgen_model::{EntryRow, Kind, Name, Os, PerOs, Release, Releases};
use ctkgen_spec::Library;
use foldhash::HashMap;

use super::{Gate, Module, Shape};

pub struct SymbolRow {
    pub module: Module,
    pub name: Name,
    pub symbol: Name,
    pub since: String,
    pub gate: Gate,
}

/// Numbers a library's symbols by age, so that a new release renumbers none.
pub struct Slots<'a>(HashMap<&'a Name, u32>);

impl<'a> Slots<'a> {
    pub fn new(library: &'a Library) -> Self {
        let mut symbols = Vec::new();
        for (name, shape) in library.history.shapes() {
            if let Kind::Function(function) = &shape.item.kind {
                let own = [name].into_iter().chain(&function.per_thread);
                symbols.extend(own.map(|symbol| (shape.releases.first(), symbol)));
            }
        }
        symbols.sort_by_key(|&(first, _)| first);
        let mut slots = HashMap::default();
        for (_, symbol) in symbols {
            let next = slots.len() as u32;
            slots.entry(symbol).or_insert(next);
        }
        Slots(slots)
    }

    pub fn of(&self, symbol: &Name) -> u32 {
        self.0[symbol]
    }
}

/// The files that the symbols are in.
pub fn files(library: &Library, all: &Releases) -> Vec<(PerOs<String>, Gate)> {
    let mut files = BTreeMap::<_, Releases>::new();
    for &release in all {
        let name = |os| {
            library
                .config
                .load
                .file(release, os)
                .filter(|_| library.history.releases().contains(&release))
        };
        files
            .entry([Os::Linux, Os::Windows].map(|os| name(os).unwrap_or_default()))
            .or_default()
            .insert(release);
    }
    files
        .into_iter()
        .map(|([linux, windows], releases)| (PerOs { linux, windows }, Gate::of(&releases, all)))
        .collect()
}

pub fn rows(library: &Library, shapes: &[Shape], all: &Releases) -> Vec<SymbolRow> {
    let mut rows = BTreeMap::<_, Releases>::new();
    for shape in shapes {
        let Some(symbol) = shape.def.symbol() else { continue };
        let declaring = declaring(library, symbol);
        for &release in &shape.releases {
            let key = (
                shape.module,
                &shape.c_name,
                since(library, &declaring, release),
                symbol,
                &shape.feature,
                shape.only,
            );
            rows.entry(key).or_default().insert(release);
        }
    }
    let row = |((module, name, since, symbol, feature, only), releases): (
        (_, &Name, Release, &Name, &Option<String>, _),
        _,
    )| {
        let is_oldest = Some(&since) == library.history.releases().first();
        SymbolRow {
            module,
            name: name.clone(),
            symbol: symbol.clone(),
            since: if is_oldest { format!("{since} or earlier") } else { since.to_string() },
            gate: Gate::of(&releases, all).and(feature.as_ref(), only),
        }
    };
    rows.into_iter().map(row).collect()
}

/// Every entry point, whichever features are on: a program may be asked for any of them.
pub fn entry_rows(library: &Library, all: &Releases) -> Vec<(EntryRow, Gate)> {
    let mut rows = BTreeMap::<_, Releases>::new();
    for (name, shape) in library.history.shapes() {
        if let Kind::EntryPoint(entry) = &shape.item.kind
            && !library.config.skips_item(name, &shape.item)
        {
            rows.entry((&entry.row, shape.item.only)).or_default().extend(&shape.releases & all);
        }
    }
    let gated = |((row, only), releases): ((&EntryRow, _), _)| {
        Some((row.clone(), Gate::of_any(&releases, all)?.and(None, only)))
    };
    rows.into_iter().filter_map(gated).collect()
}

/// The releases that declare `symbol`, as a function or as one's per-thread variant.
fn declaring(library: &Library, symbol: &Name) -> Releases {
    let plain = library.config.per_thread.as_ref().and_then(|config| config.plain(symbol));
    let shapes = library.history.items().get(plain.unwrap_or(symbol)).into_iter().flatten();
    let declares = |kind: &Kind| matches!(kind, Kind::Function(f) if plain.is_none() || f.per_thread.is_some());
    shapes
        .filter(|shape| declares(&shape.item.kind))
        .flat_map(|shape| &shape.releases)
        .copied()
        .collect()
}

/// The first release of the unbroken run of `declaring` that reaches `release`.
fn since(library: &Library, declaring: &Releases, release: Release) -> Release {
    let earlier = library.history.releases().range(..release).rev();
    earlier.take_while(|earlier| declaring.contains(earlier)).last().copied().unwrap_or(release)
}
