//! Functions.

use proc_macro2::TokenStream;
use quote::quote;

use super::attributes::head;
use super::constant::c_str;
use super::ty::{mask, number};
use crate::plan::Unit;
use crate::plan::def::{Fallback, FunctionDef};

pub fn function(unit: &Unit<'_>, def: &FunctionDef) -> TokenStream {
    let (head, name, sig, symbol) = (head(unit), &unit.name, &def.sig, &*def.symbol);
    let slot = number(def.slot);
    let arguments = sig.params.iter().map(|(label, _)| &label.0);
    let set_flag = def.sets_flag.as_ref().map(|flag| {
        let (flags, set, unless) =
            (&sig.params[flag.parameter].0.0, mask(flag.set), mask(flag.unless));
        quote! { let #flags = if #flags & #unless == 0 { #flags | #set } else { #flags }; }
    });
    let (constant, fallback) = match &def.fallback {
        Fallback::Status => (None, None),
        Fallback::Zeroed => (None, Some(quote!(; zeroed!()))),
        Fallback::Text(text) => {
            let text = c_str(text.as_bytes());
            (
                Some(quote! { const _MISSING: *const c_char = #text.as_ptr(); }),
                Some(quote!(; _MISSING)),
            )
        }
    };
    quote! {
        #head
        #[inline]
        pub unsafe fn #name #sig {
            #constant
            #set_flag
            call!(#slot, #symbol #(, #arguments)* #fallback)
        }
    }
}
