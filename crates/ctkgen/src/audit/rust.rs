//! The CUDA names that Rust sources use.
//!
//! Without types, a field counts only in a file that names a struct which has it, and a name that a
//! crate defines itself counts only in a path from a sys crate.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ctkgen_model::Releases;
use ctkgen_spec::Spec;

use super::Need;
use super::index::Index;
use super::scan::{Mention, Usage, scan};
use crate::output::is_marked;

pub fn needs(path: &Path, spec: &Spec) -> Result<Vec<Need>> {
    let (index, all) = (Index::new(spec), spec.recorded());
    let mut scans = Vec::new();
    for file in sources(path)? {
        let text =
            fs::read_to_string(&file).with_context(|| format!("cannot read {}", file.display()))?;
        // Generated bindings name everything, each under its own gate.
        if !is_marked(text.as_bytes()) {
            let scan = scan(&file, &text, &all)?;
            scans.push((file, scan));
        }
    }
    ensure!(
        !scans.is_empty(),
        "{} has no Rust source to audit; name a crate's folder or an ELF file",
        path.display()
    );

    let crate_of = |file: &Path| {
        file.ancestors().find(|dir| dir.join("Cargo.toml").is_file()).map(Path::to_owned)
    };
    let mut defined = HashMap::<_, HashSet<&String>>::new();
    scans
        .iter()
        .for_each(|(file, scan)| defined.entry(crate_of(file)).or_default().extend(&scan.defined));
    let modules: Vec<(PathBuf, &Releases)> = (scans.iter())
        .flat_map(|(file, scan)| {
            scan.modules.iter().map(|(name, active)| (module_dir(file).join(name), active))
        })
        .collect();
    let mut needs = Vec::new();
    for (file, scan) in &scans {
        // A file is compiled only where every module above it is declared.
        let mut compiled = all.clone();
        for above in file.with_extension("").ancestors() {
            let declared =
                modules.iter().filter(|module| module.0 == above).map(|module| module.1.clone());
            compiled = declared
                .reduce(|a, b| &a | &b)
                .map_or(compiled.clone(), |active| &compiled & &active);
        }
        let mut need = |line: usize, what: String, active: &Releases, having: Releases| {
            needs.push(Need {
                place: format!("{}:{line}", file.display()),
                what,
                active: active & &compiled,
                having,
            });
        };
        for (floor, line, active) in &scan.floors {
            need(
                *line,
                format!("what `requires!(\"{floor}\")` asks for"),
                active,
                all.range(floor..).copied().collect(),
            );
        }
        let defined = &defined[&crate_of(file)];
        let named: HashSet<&String> = scan.mentions.iter().map(|mention| &mention.name).collect();
        for Mention { name, usage, line, active, .. } in
            scan.mentions.iter().filter(|m| m.is_qualified || !defined.contains(&m.name))
        {
            let name = scan.renames.get(name).filter(|_| *usage == Usage::Item).unwrap_or(name);
            let member = |key: &str| {
                let owners =
                    index.members.get(key)?.iter().filter(|(owner, _)| named.contains(owner));
                owners.map(|(_, releases)| releases.clone()).reduce(|a, b| &a | &b)
            };
            let (having, what) = match usage {
                Usage::Item => (index.items.get(name).cloned(), ""),
                Usage::EntryPoint => (index.entry_points.get(name).cloned(), "the entry point "),
                // Where a release has wrapped the field in an anonymous member, its accessors remain.
                Usage::Field if member(name) != member(&format!("{name}()")) => {
                    (member(name), "direct access (use the accessors) to the field ")
                }
                Usage::Field => (member(name), "the field "),
                Usage::Method => (member(&format!("{name}()")), "the accessor "),
            };
            having
                .into_iter()
                .for_each(|having| need(*line, format!("{what}`{name}`"), active, having));
        }
    }
    Ok(needs)
}

/// The .rs files at or below `path`, outside hidden folders and Cargo's.
fn sources(path: &Path) -> Result<Vec<PathBuf>> {
    let (mut files, mut pending) = (Vec::new(), vec![path.to_owned()]);
    while let Some(next) = pending.pop() {
        if !next.is_dir() {
            files.extend(
                next.extension().is_some_and(|extension| extension == "rs").then_some(next),
            );
            continue;
        }
        for entry in
            fs::read_dir(&next).with_context(|| format!("cannot read {}", next.display()))?
        {
            let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
            let is_linked_folder = path.is_symlink() && !path.is_file();
            if !(is_linked_folder || name == "target" || name.as_encoded_bytes().starts_with(b"."))
            {
                pending.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}

/// The folder in which the modules that `file` declares are.
fn module_dir(file: &Path) -> PathBuf {
    let owns_folder = ["lib.rs", "main.rs", "mod.rs"].iter().any(|name| file.ends_with(name));
    if owns_folder { file.with_file_name("") } else { file.with_extension("") }
}
