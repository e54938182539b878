//! Enums: newtypes, so that a value from a newer library is still valid.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::{Arm, Item, Stmt};

use super::attributes::{deprecated, docs, head, header_text};
use super::ty::{mask, number};
use super::{parse, syntax};
use crate::plan::def::{EnumDef, Member, StatusCodes, Ty};
use crate::plan::{GatedMember, Unit};

pub fn enumeration(unit: &Unit<'_>, def: &EnumDef) -> syn::Result<Vec<Item>> {
    let literal =
        |value: i128| if def.is_flags || value > 0xffff { mask(value) } else { number(value) };
    let (mut constants, mut labels, mut sticky) = (Vec::new(), Vec::new(), Vec::new());
    for GatedMember { member, gate, deprecated: when, note } in &unit.members {
        match member {
            Member::Enumerator { value, name } => {
                let text =
                    unit.docs.and_then(|_| header_text(unit, &format!("{}.{name}", unit.c_name)));
                let paragraphs =
                    text.into_iter().chain(note.as_deref()).collect::<Vec<_>>().join("\n\n");
                let attributes =
                    docs(&paragraphs).chain(gate.attributes()).chain(deprecated(when.as_ref()));
                constants.push(syntax::enumerator(attributes.collect(), name, literal(*value)));
            }
            Member::Label { value, name } => {
                labels.push(syntax::arm(
                    gate.attributes(),
                    Some(literal(*value)),
                    Literal::string(name),
                ));
            }
            Member::Sticky(value) => {
                let value = literal(*value);
                sticky.push(quote! { #gate #value => true, });
            }
            Member::Accessor(_) => {}
        }
    }

    let (name, gate) = (&unit.name, &unit.gate);
    let attributes = def.status.map(|_| syntax::marker("must_use")).into_iter().chain([
        syntax::attribute("repr", quote!(transparent)),
        syntax::attribute("derive", quote!(Clone, Copy, Default, PartialEq, Eq, Hash)),
    ]);
    let mut items = vec![
        syntax::newtype(head(unit, attributes), name, Ty::Primitive(def.repr).tree()),
        syntax::implementation(gate.attributes(), None, name, constants),
        debug(unit, def, labels),
    ];
    if def.is_flags {
        items.push(syntax::macro_item(gate.attributes(), "flags", quote!(#name)));
    }
    if let Some(codes) = def.status {
        items.extend(parse(status(unit, codes, &sticky))?);
    }
    Ok(items)
}

fn debug(unit: &Unit<'_>, def: &EnumDef, mut labels: Vec<Arm>) -> Item {
    labels.push(syntax::arm(Vec::new(), None, Literal::string("")));
    let label = syntax::let_match("label", syntax::own_value(), labels);
    let (write, name) = match def.status {
        Some(_) => ("write_status", None),
        None => ("write_enum", Some(syntax::literal(Literal::string(&unit.name)))),
    };
    let arguments = ["formatter", "label"].map(|name| syntax::variable(&[name])).into_iter();
    let arguments = arguments.chain(name).chain([syntax::borrow(syntax::own_value())]);
    let write = Stmt::Expr(syntax::call(&["support", write], arguments), None);
    syntax::debug(unit.gate.attributes(), &unit.name, vec![label, write])
}

fn status(unit: &Unit<'_>, codes: StatusCodes, sticky: &[TokenStream]) -> TokenStream {
    let (name, gate) = (&unit.name, &unit.gate);
    let [success, no_library, no_symbol] =
        [codes.success, codes.no_library, codes.no_symbol].map(number);
    quote! {
        #gate
        status!(#name, ok = #success, no_library = #no_library, no_symbol = #no_symbol);

        #gate
        impl #name {
            /// Whether this error leaves the context unusable for good, so that later calls fail too.
            #[inline]
            pub const fn is_sticky(self) -> bool {
                match self.0 { #(#sticky)* _ => false }
            }
        }
    }
}
