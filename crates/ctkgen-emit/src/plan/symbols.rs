//! The table in which `require` looks up a function's symbol and the release that brought it.

use std::collections::BTreeMap;

use ctkgen_model::{Kind, Name, Release, Releases};
use ctkgen_spec::Library;

use super::{Gate, Module, Shape};

pub struct SymbolRow {
    pub module: Module,
    pub name: Name,
    pub symbol: Name,
    pub since: String,
    pub gate: Gate,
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
