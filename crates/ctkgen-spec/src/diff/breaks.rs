//! What a change of type breaks.

use std::collections::HashSet;
use std::ptr;

use ctkgen_model::{Api, Kind, Layout, Os, Primitive, Signature, Type};

#[derive(Clone, Copy)]
pub(super) struct Breaks {
    pub source: bool,
    pub binary: bool,
}

pub(super) const NOTHING: Breaks = Breaks { source: false, binary: false };
pub(super) const SOURCE: Breaks = Breaks { source: true, binary: false };
pub(super) const BINARY: Breaks = Breaks { source: false, binary: true };
const BOTH: Breaks = Breaks { source: true, binary: true };

/// In each pair the older release's comes first.
pub(super) fn of_signatures(apis: [&Api; 2], signatures: [&Signature; 2]) -> Breaks {
    let [old, new] = signatures.map(|signature| Type::Function(signature.clone().into()));
    of_types(apis, [&old, &new])
}

/// Typedefs are looked through, and a change of `const` or of a name moves no bytes.
pub(super) fn of_types(apis: [&Api; 2], types: [&Type; 2]) -> Breaks {
    // Each pair is compared once, since a damaged spec can have a typedef that contains itself.
    let (mut all, mut pending, mut seen) = (NOTHING, vec![types], HashSet::new());
    while let Some([old, new]) = pending.pop() {
        let (old, new) = (apis[0].resolve(old), apis[1].resolve(new));
        if !seen.insert([old, new].map(ptr::from_ref)) {
            continue;
        }
        let own = match (old, new) {
            (
                Type::Pointer { target: old, is_const, .. },
                Type::Pointer { target: new, is_const: now, .. },
            ) => {
                pending.push([old, new]);
                if is_const == now { NOTHING } else { SOURCE }
            }
            (Type::Function(old), Type::Function(new)) => {
                pending.extend(old.types().zip(new.types()).map(<[&Type; 2]>::from));
                if old.params.len() == new.params.len() { NOTHING } else { BOTH }
            }
            // A struct's own changes are reported for the struct.
            (Type::Named(old), Type::Named(new))
                if old == new
                    && apis[0].kind(old).map(Kind::noun) == apis[1].kind(new).map(Kind::noun) =>
            {
                NOTHING
            }
            _ => Breaks { source: old != new, binary: bytes(apis[0], old) != bytes(apis[1], new) },
        };
        all = Breaks { source: all.source || own.source, binary: all.binary || own.binary };
    }
    all
}

/// How a value is stored: its layout, and whether it is a float.
fn bytes(api: &Api, ty: &Type) -> Option<(Layout, bool)> {
    let layout = match ty {
        Type::Named(name) => api.layout(&Type::Named(api.definition(name)?.0.clone()), Os::Linux),
        _ => api.layout(ty, Os::Linux),
    };
    Some((layout?, matches!(ty, Type::Primitive(Primitive::Float | Primitive::Double))))
}
