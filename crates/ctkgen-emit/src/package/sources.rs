//! Files the rendered definitions by Doxygen group.
//!
//! The files are `include!`d into one module. Through a glob re-export, rustc could not name the
//! feature that an item is gated on.

use std::collections::BTreeMap;

use quote::quote;
use rayon::prelude::*;

use crate::plan::{Module, Unit};
use crate::{Error, Files, render};

/// A group with more lines than this is split into numbered files.
const MAX_LINES: usize = 2500;

/// The files of a crate's root, and src/api.rs, which opens with `modules` and includes them.
pub fn root(units: &[Unit<'_>], modules: &str) -> Result<Files, Error> {
    included(units, Module::Root, "api", modules)
}

/// The files of a module, and its own file, which opens with `template` and includes them.
pub fn module(
    units: &[Unit<'_>],
    module: Module,
    name: &str,
    template: &str,
) -> Result<Files, Error> {
    included(units, module, name, &format!("{template}\n"))
}

fn included(units: &[Unit<'_>], module: Module, name: &str, opening: &str) -> Result<Files, Error> {
    let units: Vec<&Unit<'_>> = units.iter().filter(|unit| unit.module == module).collect();
    let counted = |text: String| {
        let lines = text.bytes().filter(|&byte| byte == b'\n').count() + 1;
        (text, lines)
    };
    let texts = units.par_iter().map(|unit| render::unit(unit).map(counted));
    let texts = texts.collect::<Result<Vec<_>, _>>()?;

    // Each group's parts, with the texts and the number of lines in each.
    let mut groups = BTreeMap::<String, Vec<(Vec<&str>, usize)>>::new();
    for (unit, (text, lines)) in units.iter().zip(&texts) {
        let parts = groups.entry(file_stem(&unit.group)).or_default();
        match parts.last_mut().filter(|part| part.1 + lines <= MAX_LINES) {
            Some(part) => {
                part.0.push(text);
                part.1 += lines;
            }
            None => parts.push((vec![text], *lines)),
        }
    }

    let mut files = Files::new();
    for (stem, parts) in groups {
        for (index, (texts, _)) in parts.iter().enumerate() {
            let number = if parts.len() > 1 { format!("-{}", index + 1) } else { String::new() };
            files.insert(format!("{name}/{stem}{number}.rs"), texts.join("\n"));
        }
    }
    let paths = files.keys();
    let includes = render::format(name, quote!(#(include!(#paths);)*))?;
    files.insert(format!("{name}.rs"), opening.to_owned() + &includes);
    Ok(files.into_iter().map(|(path, text)| (format!("src/{path}"), text)).collect())
}

fn file_stem(group: &str) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '_' };
    group.trim_end_matches(".h").chars().map(plain).collect()
}
