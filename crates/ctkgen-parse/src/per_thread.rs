//! Pairs functions with their per-thread variants, by the symbols that the headers declare.

use ctkgen_model::Kind;
use ctkgen_spec::config::PerThread;

use crate::Found;

/// Notes each of `variants`, the functions seen with per-thread streams, on its plain function.
pub(crate) fn pair(found: &mut Found, variants: Found, config: &PerThread) {
    for (symbol, (mut item, location)) in variants.items {
        let plain_name = config.plain(&symbol);
        if plain_name
            .is_some_and(|name| config.flag_setters.iter().any(|rule| rule.name.matches(name)))
        {
            continue;
        }
        let plain =
            plain_name.and_then(|name| found.items.get_mut(name)).map(|(item, _)| &mut item.kind);
        match (plain, &item.kind) {
            (Some(Kind::Function(plain)), Kind::Function(variant))
                if plain.signature.types().eq(variant.signature.types()) =>
            {
                plain.per_thread = Some(symbol);
            }
            _ => {
                item.kind = Kind::Unbound(
                    "a per-thread function without a plain one of the same type".into(),
                );
                found.items.entry(symbol).or_insert((item, location));
            }
        }
    }
}
