//! Prints the plan's definitions. Nothing is decided here.

mod attributes;
mod constant;
mod enumeration;
mod function;
mod record;
mod syntax;
mod ty;

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::Item;

use crate::Error;
use crate::plan::Unit;
use crate::plan::def::{Def, Ty};
use attributes::head;
pub use ty::number;

/// The source text of one definition.
pub fn unit(unit: &Unit<'_>) -> Result<String, Error> {
    Ok(attributes::doc_comment(unit) + &print(&unit.c_name, items(unit))?)
}

/// Formats `tokens`, which are the items for `subject`.
pub fn format(subject: &str, tokens: TokenStream) -> Result<String, Error> {
    print(subject, parse(tokens))
}

fn items(unit: &Unit<'_>) -> syn::Result<Vec<Item>> {
    let name = &unit.name;
    let inlined = || head(unit, [syntax::attribute("doc", quote!(inline))]);
    let item = match &unit.def {
        Def::Record(def) => return record::record(unit, def),
        Def::Enum(def) => return enumeration::enumeration(unit, def),
        Def::Function(def) => function::function(unit, def)?,
        Def::Constant(ty, value) => constant::constant(unit, ty, value)?,
        Def::Opaque => {
            let head = head(unit, []);
            syn::parse2(quote! { #(#head)* #[repr(C)] pub struct #name { _opaque: [u8; 0] } })?
        }
        Def::Alias { ty, constructs: None } => syntax::alias(head(unit, []), name, ty.tree()),
        Def::Alias { ty, constructs: Some(repr) } => {
            let (head, repr) = (head(unit, []), Ty::Primitive(*repr));
            return parse(quote! {
                #(#head)* pub type #name = #ty;
                #(#head)* pub const fn #name(value: #repr) -> #ty { #ty(value) }
            });
        }
        Def::Reexport { target, .. } => syntax::reexport(inlined(), "self", target, name),
        Def::Shared => syntax::reexport(inlined(), "ctk_core", name, name),
        Def::Entry(ty) => {
            let ty = syntax::generic_type("Entry", syntax::named_type(ty));
            let symbol = syntax::literal(Literal::string(&unit.c_name));
            syntax::constant(head(unit, []), name, ty, syntax::call(&["Entry", "new"], [symbol]))
        }
    };
    Ok(vec![item])
}

fn parse(tokens: TokenStream) -> syn::Result<Vec<Item>> {
    Ok(syn::parse2::<syn::File>(tokens)?.items)
}

fn print(subject: &str, items: syn::Result<Vec<Item>>) -> Result<String, Error> {
    let items =
        items.map_err(|error| Error::Syntax { item: subject.into(), cause: error.to_string() })?;
    let file = syn::File { shebang: None, frontmatter: None, attrs: Vec::new(), items };
    Ok(prettyplease::unparse(&file))
}
