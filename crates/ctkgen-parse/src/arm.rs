//! Makes sure that aarch64 Linux declares what x86-64 Linux does, since one binding serves both.
//!
//! The aarch64 parse has no macro probes, and layouts are not compared. `ctkgen verify` checks those.

use ctkgen_model::Kind;

use crate::Found;

pub(crate) fn compare(linux: &mut Found, mut arm: Found) {
    let differs =
        || Kind::Unbound("a declaration that differs on aarch64 or with per-thread streams".into());
    for (name, (item, _)) in
        linux.items.iter_mut().filter(|(name, _)| !linux.macros.contains(*name))
    {
        if !arm.items.remove(name).is_some_and(|(other, _)| agree(&item.kind, &other.kind)) {
            item.kind = differs();
        }
    }
    for (name, (mut item, location)) in arm.items {
        item.kind = differs();
        linux.items.entry(name).or_insert((item, location));
    }
}

fn agree(ours: &Kind, theirs: &Kind) -> bool {
    match (ours, theirs) {
        (Kind::Unbound(_), _) => true,
        (Kind::Record(ours), Kind::Record(theirs)) => ours
            .fields
            .iter()
            .map(|f| (&f.name, &f.ty))
            .eq(theirs.fields.iter().map(|f| (&f.name, &f.ty))),
        _ => ours == theirs,
    }
}
