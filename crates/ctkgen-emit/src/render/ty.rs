//! Names, types and numbers.

use ctkgen_model::Primitive;
use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, TokenStreamExt, quote};

use crate::plan::Ident;
use crate::plan::def::{Sig, Ty};

impl ToTokens for Ident {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append(proc_macro2::Ident::new(self.as_str(), Span::call_site()));
    }
}

impl ToTokens for Ty {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Ty::Primitive(primitive) => {
                tokens
                    .append(proc_macro2::Ident::new(primitive_name(*primitive), Span::call_site()));
            }
            Ty::Named(name) => name.to_tokens(tokens),
            Ty::Pointer { target, is_const: true } => tokens.extend(quote!(*const #target)),
            Ty::Pointer { target, is_const: false } => tokens.extend(quote!(*mut #target)),
            Ty::Array(element, len) => {
                let len = number(*len);
                tokens.extend(quote!([#element; #len]));
            }
            Ty::Function(sig) => tokens.extend(quote!(unsafe extern "C" fn #sig)),
            Ty::Nullable(function) => tokens.extend(quote!(Option<#function>)),
        }
    }
}

impl ToTokens for Sig {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (names, types) = (self.params.iter().map(|p| &p.0.0), self.params.iter().map(|p| &p.1));
        let rest = self.variadic.then(|| quote!(...));
        let returns = self.returns.iter();
        tokens.extend(quote!((#(#names: #types,)* #rest) #(-> #returns)*));
    }
}

fn primitive_name(primitive: Primitive) -> &'static str {
    match primitive {
        Primitive::Void => "c_void",
        Primitive::Bool => "bool",
        Primitive::Char => "c_char",
        Primitive::SChar => "c_schar",
        Primitive::UChar => "c_uchar",
        Primitive::Short => "c_short",
        Primitive::UShort => "c_ushort",
        Primitive::Int => "c_int",
        Primitive::UInt => "c_uint",
        Primitive::Long => "c_long",
        Primitive::ULong => "c_ulong",
        Primitive::LongLong => "c_longlong",
        Primitive::ULongLong => "c_ulonglong",
        Primitive::Float => "f32",
        Primitive::Double => "f64",
        Primitive::Size | Primitive::UIntPtr => "usize",
        Primitive::PtrDiff | Primitive::IntPtr => "isize",
        Primitive::I8 => "i8",
        Primitive::U8 => "u8",
        Primitive::I16 => "i16",
        Primitive::U16 => "u16",
        Primitive::I32 => "i32",
        Primitive::U32 => "u32",
        Primitive::I64 => "i64",
        Primitive::U64 => "u64",
    }
}

/// An integer without a suffix.
pub fn number(value: impl Into<i128>) -> Literal {
    Literal::i128_unsuffixed(value.into())
}

/// The same, in hexadecimal where the value is a mask rather than a count.
pub fn mask(value: i128) -> Literal {
    format!("{value:#x}").parse().ok().filter(|_| value > 9).unwrap_or_else(|| number(value))
}
