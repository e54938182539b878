//! Decides the Rust form of one item in one release.

use ctkgen_model::{Api, Constant, Item, Kind, Name, Os, PerOs, Primitive, Signature, Type, Value};
use ctkgen_spec::Library;
use foldhash::HashMap;

use super::def::{Def, Label, Literal, Member, Sig, Ty};
use super::ident::Scope;
use super::symbols::Slots;
use super::{Ident, Module, Names};

/// What a declaration is that keeps it from being bound: "a variadic function".
pub type Unbound = String;

/// A Rust item that a C item gives rise to.
#[derive(Clone, PartialEq)]
pub struct Lowered {
    pub module: Module,
    /// The name that C code knows it by.
    pub c_name: Name,
    pub only: Option<Os>,
    pub def: Def,
    /// Each with whether it is deprecated.
    pub members: Vec<(Member, bool)>,
}

impl Lowered {
    pub fn at_root(c_name: &Name, def: Def) -> Lowered {
        Lowered {
            module: Module::Root,
            c_name: c_name.clone(),
            only: None,
            def,
            members: Vec::new(),
        }
    }
}

/// One library in one release.
pub struct Lowering<'a> {
    pub api: Api,
    pub library: &'a Library,
    pub names: &'a Names,
    pub slots: &'a Slots<'a>,
    /// For each enum, the macros that are other names for its enumerators.
    pub enumerator_aliases: HashMap<Name, Vec<(Name, i128)>>,
}

impl<'a> Lowering<'a> {
    pub fn new(api: Api, library: &'a Library, names: &'a Names, slots: &'a Slots<'a>) -> Self {
        let mut enumerator_aliases: HashMap<Name, Vec<(Name, i128)>> = HashMap::default();
        for (name, item) in &api.items {
            if let Kind::Alias(target) = &item.kind
                && !api.items.contains_key(target)
                && !library.config.skips(name)
                && let Some((owner, enumerator)) = api.enumerator(target)
            {
                enumerator_aliases
                    .entry(owner.clone())
                    .or_default()
                    .push((name.clone(), enumerator.value));
            }
        }
        Lowering { api, library, names, slots, enumerator_aliases }
    }

    pub fn lower(&self, name: &Name, item: &Item) -> Result<Vec<Lowered>, Unbound> {
        let plain = |def: Def| vec![Lowered::at_root(name, def)];
        let mut lowered = match &item.kind {
            Kind::Function(function) => self.function(name, function)?,
            Kind::Record(record) => per_os(item, false, |os| self.record(name, record, os))?,
            Kind::Opaque(_) => plain(Def::Opaque),
            Kind::Enum(definition) => {
                let agree = definition.head.repr.common().is_some();
                per_os(item, agree, |os| self.enumeration(name, definition, os))?
            }
            Kind::Typedef(ty) => plain(self.typedef(ty, item.deprecated)?),
            Kind::Constant(constant) => per_os(item, false, |os| {
                Ok(Lowered::at_root(name, self.constant(name, constant, os)?))
            })?,
            Kind::Alias(target) => match self.api.definition(target) {
                Some((symbol, Kind::Function(function))) => {
                    self.function_alias(name, item, symbol, function)?
                }
                Some((_, Kind::Constant(_))) => {
                    plain(Def::Reexport { target: self.named(target)?, symbol: None })
                }
                Some(_) => plain(self.typedef(&Type::Named(target.clone()), item.deprecated)?),
                None => plain(self.enumerator_alias(target)?),
            },
            Kind::EntryPoint(entry) => self.entry_point(name, entry)?,
            Kind::Unbound(what) => return Err(what.clone()),
        };
        lowered.iter_mut().for_each(|lowered| lowered.only = lowered.only.or(item.only));
        Ok(lowered)
    }

    /// The Rust name of an item that is referred to.
    pub fn named(&self, name: &Name) -> Result<Ident, Unbound> {
        if !self.api.items.contains_key(name) || self.library.config.skips(name) {
            return Err(uses(name));
        }
        Ok(self.names.item(name))
    }

    pub fn ty(&self, ty: &Type) -> Result<Ty, Unbound> {
        Ok(match ty {
            Type::Primitive(primitive) => Ty::Primitive(*primitive),
            Type::Named(name) => Ty::Named(self.named(name)?),
            // Rust's `fn` is a pointer already.
            Type::Pointer { target, .. }
                if matches!(self.api.resolve(target), Type::Function(_)) =>
            {
                Ty::Nullable(Box::new(self.ty(target)?))
            }
            Type::Pointer { target, is_const, .. } => {
                Ty::Pointer { target: Box::new(self.ty(target)?), is_const: *is_const }
            }
            Type::Array { element, len } => {
                Ty::Array(Box::new(self.sized(element)?), len.unwrap_or(0))
            }
            Type::Function(signature) => Ty::Function(Box::new(self.sig(signature)?)),
        })
    }

    /// A type that is held or passed by value.
    pub fn sized(&self, ty: &Type) -> Result<Ty, Unbound> {
        let lowered = self.ty(ty)?;
        if self.api.layout(ty, Os::Linux).is_some() {
            return Ok(lowered);
        }
        match self.api.resolve(ty) {
            Type::Named(name) if matches!(self.api.kind(name), Some(Kind::Unbound(_))) => {
                Err(uses(name))
            }
            _ => Err(format!("a use by value of `{ty}`, which has no size")),
        }
    }

    pub fn sig(&self, signature: &Signature) -> Result<Sig, Unbound> {
        if let Some(ty) = signature.types().find(|ty| self.is_passed_differently(ty)) {
            return Err(format!(
                "a use by value of `{ty}`, whose floats and unnamed bit-fields Rust passes differently"
            ));
        }
        let mut scope = Scope::default();
        let mut params = Vec::with_capacity(signature.params.len());
        for (index, param) in signature.params.iter().enumerate() {
            let ident = param
                .name
                .as_ref()
                .map_or_else(|| Ident::new(&format!("arg{}", index + 1)), |n| Ident::new(n));
            params.push((Label(scope.claim(self.names.parameter(ident))), self.sized(&param.ty)?));
        }
        let is_void = *self.api.resolve(&signature.returns) == Type::Primitive(Primitive::Void);
        let returns = if is_void { None } else { Some(self.sized(&signature.returns)?) };
        Ok(Sig { params, returns, variadic: signature.variadic })
    }

    /// The enum that `ty` is: its Rust name and integer type.
    pub fn as_enum(&self, ty: &Type, os: Os) -> Option<(Ident, Primitive)> {
        let Type::Named(name) = ty else { return None };
        let (name, Kind::Enum(definition)) = self.api.definition(name)? else { return None };
        Some((self.names.item(name), self.names.repr(name, definition.head.repr[os])))
    }

    fn typedef(&self, target: &Type, deprecated: bool) -> Result<Def, Unbound> {
        let ty = self.ty(target)?;
        if matches!(target, Type::Named(name) if self.api.definition(name).is_none()) {
            return Err("a typedef that leads to no type within the nesting limit".into());
        }
        Ok(match self.as_enum(target, Os::Linux) {
            // `CUresult(0)` works through a re-export, but only an alias can be deprecated.
            Some((target, _)) if !deprecated => Def::Reexport { target, symbol: None },
            wrapped => Def::Alias { ty, constructs: wrapped.map(|(_, repr)| repr) },
        })
    }

    fn enumerator_alias(&self, target: &Name) -> Result<Def, Unbound> {
        let owner = self.named(self.api.enumerator(target).ok_or_else(|| uses(target))?.0)?;
        Ok(Def::Constant(Ty::Named(owner.clone()), Literal::Enumerator(owner, Ident::new(target))))
    }

    fn constant(&self, name: &Name, constant: &Constant, os: Os) -> Result<Def, Unbound> {
        let rule = self.library.config.constants.iter().find(|rule| rule.name.matches(name));
        let ty = rule.map_or_else(|| constant.ty.clone(), |rule| Type::Primitive(rule.ty));
        let integer =
            |value: &PerOs<i128>| match (self.api.resolve(&ty), self.as_enum(&ty, os), value[os]) {
                (_, Some((wrapper, repr)), value) => {
                    Some(Literal::Wrapped(wrapper, repr.wrap(value, os)))
                }
                (Type::Primitive(Primitive::Bool), _, value) => Some(Literal::Bool(value != 0)),
                (Type::Primitive(Primitive::Char), _, value) => {
                    Some(Literal::Byte(value.to_le_bytes()[0]))
                }
                (Type::Primitive(primitive), _, value) => (primitive.is_signed().is_some()
                    && primitive.wrap(value, os) == value)
                    .then_some(Literal::Integer(value)),
                (Type::Pointer { target, .. }, _, value)
                    if matches!(self.api.resolve(target), Type::Function(_)) =>
                {
                    (value == 0).then_some(Literal::NoFunction)
                }
                (Type::Pointer { .. }, _, value) => value.try_into().ok().map(Literal::Address),
                _ => None,
            };
        let is_float =
            matches!(self.api.resolve(&ty), Type::Primitive(Primitive::Float | Primitive::Double));
        let literal = match &constant.value {
            Value::Integer(value) => integer(value),
            Value::Float(bits) => is_float.then_some(Literal::Float(*bits)),
            Value::Text(bytes) => Some(Literal::Text(bytes.clone())),
        };
        let literal = literal
            .ok_or_else(|| format!("a constant whose value {} is no `{ty}`", constant.value));
        Ok(Def::Constant(self.ty(&ty)?, literal?))
    }
}

/// Lowers for both systems, and keeps one result if they `agree` or turn out to.
fn per_os(
    item: &Item,
    agree: bool,
    lower: impl Fn(Os) -> Result<Lowered, Unbound>,
) -> Result<Vec<Lowered>, Unbound> {
    if agree || item.only.is_some() {
        return Ok(vec![lower(item.only.unwrap_or(Os::Linux))?]);
    }
    let (linux, windows) = (lower(Os::Linux)?, lower(Os::Windows)?);
    Ok(if linux == windows {
        vec![linux]
    } else {
        vec![
            Lowered { only: Some(Os::Linux), ..linux },
            Lowered { only: Some(Os::Windows), ..windows },
        ]
    })
}

/// The fault of a declaration that needs `name`, which has no binding.
pub fn uses(name: &str) -> Unbound {
    format!("a use of `{name}`, which has no binding")
}
