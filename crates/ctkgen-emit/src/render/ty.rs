//! Names, types and numbers.

use ctkgen_model::Primitive;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, TokenStreamExt};
use syn::{PointerMutability, Type};

use super::syntax::{self, Parameters};
use crate::plan::Ident;
use crate::plan::def::{Sig, Ty};

impl ToTokens for Ident {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append(syntax::ident(self));
    }
}

impl ToTokens for Ty {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.tree().to_tokens(tokens);
    }
}

impl Ty {
    pub(super) fn tree(&self) -> Type {
        match self {
            Ty::Primitive(primitive) => syntax::named_type(primitive_name(*primitive)),
            Ty::Named(name) => syntax::named_type(name),
            Ty::Pointer { target, is_const: true } => {
                syntax::pointer(PointerMutability::Const(Default::default()), target.tree())
            }
            Ty::Pointer { target, is_const: false } => {
                syntax::pointer(PointerMutability::Mut(Default::default()), target.tree())
            }
            Ty::Array(element, len) => syntax::array(element.tree(), number(*len)),
            Ty::Function(sig) => syntax::function_pointer(sig.tree()),
            Ty::Nullable(function) => syntax::generic_type("Option", function.tree()),
        }
    }
}

impl Sig {
    pub(super) fn tree(&self) -> Parameters {
        let named = self.params.iter().map(|(label, ty)| (syntax::ident(&label.0), ty.tree()));
        let returns = self.returns.as_ref().map(Ty::tree);
        Parameters { named: named.collect(), variadic: self.variadic, returns }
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
