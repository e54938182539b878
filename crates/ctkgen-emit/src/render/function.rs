//! Functions.

use quote::quote;
use syn::Item;

use super::attributes::head;
use super::constant::c_str;
use super::syntax;
use super::ty::{mask, number};
use crate::plan::Unit;
use crate::plan::def::{Fallback, FunctionDef};

pub fn function(unit: &Unit<'_>, def: &FunctionDef) -> syn::Result<Item> {
    let mut body = Vec::new();
    let fallback = match &def.fallback {
        Fallback::Status => None,
        Fallback::Zeroed => Some(quote!(; zeroed!())),
        Fallback::Text(text) => {
            let text = c_str(text.as_bytes());
            body.push(syn::parse2(quote! { const _MISSING: *const c_char = #text.as_ptr(); })?);
            Some(quote!(; _MISSING))
        }
    };
    if let Some(flag) = &def.sets_flag {
        let (flags, set, unless) =
            (&def.sig.params[flag.parameter].0.0, mask(flag.set), mask(flag.unless));
        body.push(syn::parse2(quote! {
            let #flags = if #flags & #unless == 0 { #flags | #set } else { #flags };
        })?);
    }
    let (slot, symbol) = (number(def.slot), &*def.symbol);
    let arguments = def.sig.params.iter().map(|(label, _)| &label.0);
    body.push(syntax::macro_value("call", quote!(#slot, #symbol #(, #arguments)* #fallback)));
    let head = head(unit, [syntax::marker("inline")]);
    Ok(syntax::function(head, &unit.name, def.sig.tree(), body))
}
