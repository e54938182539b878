//! Prints the plan's definitions. Nothing is decided here.

mod attributes;
mod constant;
mod enumeration;
mod function;
mod record;
mod ty;

use proc_macro2::TokenStream;
use quote::quote;

use crate::Error;
use crate::plan::Unit;
use crate::plan::def::Def;
pub use ty::number;

/// The source text of one definition.
pub fn unit(unit: &Unit<'_>) -> Result<String, Error> {
    let (name, head) = (&unit.name, attributes::head(unit));
    let tokens = match &unit.def {
        Def::Function(def) => function::function(unit, def),
        Def::Record(def) => record::record(unit, def),
        Def::Enum(def) => enumeration::enumeration(unit, def),
        Def::Constant(ty, value) => constant::constant(unit, ty, value),
        Def::Opaque => quote! { #head #[repr(C)] pub struct #name { _opaque: [u8; 0] } },
        Def::Alias { ty, constructs: None } => quote! { #head pub type #name = #ty; },
        Def::Alias { ty, constructs: Some(repr) } => {
            let repr = crate::plan::def::Ty::Primitive(*repr);
            quote! {
                #head pub type #name = #ty;
                #head pub const fn #name(value: #repr) -> #ty { #ty(value) }
            }
        }
        Def::Reexport { target, .. } => {
            quote! { #head #[doc(inline)] pub use self::#target as #name; }
        }
        Def::Entry(ty) => {
            let symbol = &*unit.c_name;
            quote! { #head pub const #name: Entry<#ty> = Entry::new(#symbol); }
        }
        Def::Shared => quote! { #head #[doc(inline)] pub use ctk_core::#name; },
    };
    Ok(attributes::doc_comment(unit) + &format(&unit.c_name, tokens)?)
}

/// Formats `tokens`, which are the items for `subject`.
pub fn format(subject: &str, tokens: TokenStream) -> Result<String, Error> {
    let file = syn::parse2(tokens);
    let file =
        file.map_err(|error| Error::Syntax { item: subject.into(), cause: error.to_string() })?;
    Ok(prettyplease::unparse(&file))
}
