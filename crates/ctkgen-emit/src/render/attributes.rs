//! Documentation, gates and deprecation.

use ctkgen_model::Os;
use proc_macro2::TokenStream;
use quote::{ToTokens, TokenStreamExt, quote};
use syn::Attribute;

use super::syntax;
use crate::plan::def::Def;
use crate::plan::{Condition, Gate, Unit};

impl ToTokens for Condition {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Condition::Since(release) => Condition::Feature(release.feature()).into_token_stream(),
            Condition::Before(release) => {
                let since = Condition::Since(*release);
                quote!(not(#since))
            }
            Condition::Outside(start, end) => {
                let (before, since) = (Condition::Before(*start), Condition::Since(*end));
                quote!(any(#before, #since))
            }
            Condition::Feature(name) => quote!(feature = #name),
            Condition::Os(Os::Linux) => quote!(not(windows)),
            Condition::Os(Os::Windows) => quote!(windows),
        });
    }
}

impl Gate {
    pub(super) fn attributes(&self) -> Vec<Attribute> {
        self.0.iter().map(|condition| syntax::attribute("cfg", quote!(#condition))).collect()
    }
}

impl ToTokens for Gate {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append_all(self.attributes());
    }
}

/// The doc comment above a unit's definition.
///
/// Comments are most of the output, and taking them through tokens and back costs a third of the
/// time. A line comment ends only at a line break, so a header's text cannot become code.
pub fn doc_comment(unit: &Unit<'_>) -> String {
    let text = header_text(unit, &unit.c_name).into_iter();
    let text = text.flat_map(|text| [text, "", "# Availability", ""]);
    // rustdoc shows the target's own documentation after a re-export's.
    let divider = if is_reexport(unit) { &["", "---"][..] } else { &[] };
    let mut comment = String::with_capacity(256);
    for paragraph in
        text.chain(unit.notes.iter().map(String::as_str)).chain(divider.iter().copied())
    {
        for line in paragraph.split('\n').flat_map(|line| line.split('\r')) {
            comment.extend([if line.is_empty() { "///" } else { "/// " }, line, "\n"]);
        }
    }
    comment
}

/// The attributes that open a unit's definition: its gate, its deprecation, and then `own`.
pub fn head(unit: &Unit<'_>, own: impl IntoIterator<Item = Attribute>) -> Vec<Attribute> {
    let mut attributes = unit.gate.attributes();
    attributes.extend(deprecated(unit.deprecated.as_ref().filter(|_| !is_reexport(unit))));
    attributes.extend(own);
    attributes
}

fn is_reexport(unit: &Unit<'_>) -> bool {
    matches!(unit.def, Def::Reexport { .. } | Def::Shared)
}

/// What the headers say about the item or member at `path`, if that was asked for.
pub fn header_text<'a>(unit: &Unit<'a>, path: &str) -> Option<&'a str> {
    unit.docs?.get(path).map(String::as_str)
}

pub fn docs(text: &str) -> impl Iterator<Item = Attribute> {
    text.lines().map(|line| syntax::doc(&format!(" {line}")))
}

pub fn deprecated(when: Option<&Gate>) -> Option<Attribute> {
    Some(match &when?.0[..] {
        [] => syntax::marker("deprecated"),
        [condition] => syntax::attribute("cfg_attr", quote!(#condition, deprecated)),
        conditions => syntax::attribute("cfg_attr", quote!(all(#(#conditions),*), deprecated)),
    })
}
