//! One library's declarations in one release, and questions about them.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{Enum, Enumerator, Field, Function, Item, Kind, Layout, MAX_NESTING, Name, Os, Place};
use crate::{Record, Type};

/// Everything that one library's headers declare in one release.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Api {
    /// The declarations by name. Releases share the items that they agree on.
    pub items: BTreeMap<Name, Arc<Item>>,
}

impl Api {
    /// What `name` declares.
    pub fn kind(&self, name: &str) -> Option<&Kind> {
        self.items.get(name).map(|item| &item.kind)
    }

    /// The functions that a C file on Linux sees without an optional header.
    pub fn default_functions(&self) -> impl Iterator<Item = (&Name, &Function)> {
        self.items.iter().filter_map(|(name, item)| match &item.kind {
            Kind::Function(function)
                if item.feature.is_none() && item.only != Some(Os::Windows) =>
            {
                Some((name, function))
            }
            _ => None,
        })
    }

    /// Follows aliases and typedefs of other items to the declaration that `name` stands for.
    pub fn definition(&self, name: &str) -> Option<(&Name, &Kind)> {
        let mut name = name;
        for _ in 0..MAX_NESTING {
            let (found, item) = self.items.get_key_value(name)?;
            match &item.kind {
                Kind::Alias(next) | Kind::Typedef(Type::Named(next)) => name = next,
                kind => return Some((found, kind)),
            }
        }
        None
    }

    /// `ty` without the typedefs on top of it.
    pub fn resolve<'a>(&'a self, ty: &'a Type) -> &'a Type {
        let mut ty = ty;
        for _ in 0..MAX_NESTING {
            let Type::Named(name) = ty else { break };
            let Some(Kind::Typedef(next)) = self.kind(name) else { break };
            ty = next;
        }
        ty
    }

    /// The struct or union that `ty` is.
    pub fn record(&self, ty: &Type) -> Option<(&Name, &Record)> {
        let Type::Named(name) = ty else { return None };
        match self.definition(name)? {
            (name, Kind::Record(record)) => Some((name, record)),
            _ => None,
        }
    }

    /// The struct or union that `field` is an anonymous member of its parent with.
    pub fn anonymous_member(&self, field: &Field) -> Option<(&Name, &Record)> {
        match (&field.name, field.place) {
            (None, Place::Bytes(_)) => self.record(&field.ty),
            _ => None,
        }
    }

    /// The enums, with their names.
    pub fn enums(&self) -> impl Iterator<Item = (&Name, &Enum)> {
        self.items.iter().filter_map(|(name, item)| match &item.kind {
            Kind::Enum(definition) => Some((name, definition)),
            _ => None,
        })
    }

    /// The enumerator called `name`, and the name of its enum.
    pub fn enumerator(&self, name: &str) -> Option<(&Name, &Enumerator)> {
        self.enums().find_map(|(owner, definition)| {
            Some((owner, definition.enumerators.iter().find(|e| &*e.name == name)?))
        })
    }

    /// The size and alignment of `ty`, if it has them.
    pub fn layout(&self, ty: &Type, os: Os) -> Option<Layout> {
        let scalar = |size: u64| (size > 0).then_some(Layout { size, align: size });
        let (mut ty, mut count) = (ty, 1_u64);
        for _ in 0..MAX_NESTING {
            let element = match self.resolve(ty) {
                Type::Array { element, len } => {
                    (ty, count) = (element, count.checked_mul(len.unwrap_or(0))?);
                    continue;
                }
                Type::Primitive(primitive) => scalar(primitive.size(os))?,
                Type::Pointer { .. } => scalar(8)?,
                Type::Function(_) => return None,
                Type::Named(name) => match self.kind(name)? {
                    Kind::Record(record) => record.head.layout[os],
                    Kind::Enum(definition) => scalar(definition.head.repr[os].size(os))?,
                    _ => return None,
                },
            };
            return Some(Layout { size: element.size.checked_mul(count)?, ..element });
        }
        None
    }
}
