//! Binds macros by letting clang expand and evaluate them.
//!
//! After the headers come probes: variables initialised with each macro's text and value. A probe
//! that does not compile shows that the macro is not an expression.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Write;

use ctkgen_model::{Constant, Kind, Name, PerOs, Primitive, Type, Value};
use ctkgen_spec::Config;
use ctkgen_spec::config::Skip;

use crate::clang::{Cursor, CursorKind, Evaluated, Shape};
use crate::declarations::Walker;
use crate::origin::Origins;
use crate::types::{Site, Unbound};

const PREFIX: &str = "ctkgen_probe_";

/// What can be asked of a macro.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// Nothing, since a rule skips it.
    Skipped,
    /// Only whether it is still defined after the headers.
    FunctionLike,
    /// The same: it has tokens that could derail the probes after its own.
    Fragment,
    /// Its expansion and its value.
    Object,
}

/// The last definition of each macro. An empty one, such as an include guard, declares nothing.
pub(crate) type Definitions<'u> = BTreeMap<Name, (Form, Cursor<'u>)>;

pub(crate) fn definitions<'u>(
    declarations: &[Cursor<'u>],
    origins: &Origins<'u>,
    config: &Config,
) -> Definitions<'u> {
    let mut definitions = Definitions::new();
    for &cursor in declarations.iter().filter(|c| c.kind() == CursorKind::Macro && origins.has(**c))
    {
        let tokens = cursor.tokens();
        let Some(((start, name), body)) = tokens.split_first() else { continue };
        let Ok(name) = name.parse::<Name>() else { continue };
        let count = |text: &str| body.iter().filter(|token| token.1 == text).count();
        let mut depth = 0;
        let is_list = body.iter().any(|(_, text)| {
            depth += i32::from(text == "(") - i32::from(text == ")");
            depth == 0 && text == ","
        });
        let form = match body.first() {
            None => {
                definitions.remove(&name);
                continue;
            }
            Some(_) if config.skips_macro(&name) => Form::Skipped,
            Some((offset, text)) if text == "(" && *offset == start + name.len() => {
                Form::FunctionLike
            }
            Some(_) if is_list || count("(") != count(")") || count("[") != count("]") => {
                Form::Fragment
            }
            Some(_) if ["{", "}", ";", "_Pragma"].map(count) != [0; 4] => Form::Fragment,
            Some(_) => Form::Object,
        };
        definitions.insert(name, (form, cursor));
    }
    definitions
}

/// The macros to probe.
pub(crate) struct Probes(BTreeMap<Name, Form>);

impl Probes {
    pub fn new(definitions: &Definitions<'_>) -> Probes {
        let forms = definitions.iter().map(|(name, &(form, _))| (name.clone(), form));
        Probes(forms.filter(|&(_, form)| form != Form::Skipped).collect())
    }

    pub fn cover(&self, needed: &Probes) -> bool {
        needed.0.iter().all(|(name, form)| self.0.get(name) == Some(form))
    }

    pub fn text(&self) -> String {
        let mut text = format!(
            "#define {PREFIX}quote(...) #__VA_ARGS__\n#define {PREFIX}expand(...) {PREFIX}quote(__VA_ARGS__)\n"
        );
        for (name, &form) in &self.0 {
            let _ = writeln!(text, "#ifndef {name}\nint {PREFIX}undefined_{name};\n#else");
            if form == Form::Object {
                let _ = writeln!(
                    text,
                    "const char *{PREFIX}text_{name} = {PREFIX}expand({name});\n\
                     __typeof__(({name})) {PREFIX}value_{name} = {name};\n\
                     unsigned long long {PREFIX}address_{name} = (unsigned long long)({name});"
                );
            }
            text.push_str("#endif\n");
        }
        text
    }
}

/// Adds an item for each macro that is still defined after the headers.
pub(crate) fn bind<'u>(
    walker: &mut Walker<'_, 'u>,
    definitions: &Definitions<'u>,
    declarations: &[Cursor<'u>],
) {
    let variables = declarations.iter().filter(|cursor| cursor.kind() == CursorKind::Variable);
    let probes: HashMap<String, Cursor<'u>> = variables
        .filter_map(|&c| Some((c.spelling().strip_prefix(PREFIX)?.to_owned(), c)))
        .collect();
    let mut declared: HashSet<Name> = walker.found.items.keys().cloned().collect();
    for (item, _) in walker.found.items.values() {
        if let Kind::Enum(definition) = &item.kind {
            declared.extend(definition.enumerators.iter().map(|e| e.name.clone()));
        }
    }

    for (name, &(form, cursor)) in definitions {
        let probe = |what: &str| probes.get(&format!("{what}_{name}")).copied();
        let expansion = match probe("text").and_then(Cursor::evaluate) {
            Some(Evaluated::Text(text)) => Some(String::from_utf8_lossy(&text).into_owned()),
            _ => None,
        };
        let kind = match (form, expansion.as_deref()) {
            _ if probe("undefined").is_some() => continue,
            (Form::Skipped, _) if declared.contains(name) => continue,
            (Form::Skipped, _) => Err(Skip::UNREAD_MACRO.into()),
            (Form::FunctionLike, _) => Err("a function-like macro".into()),
            // Nothing is left of it, or only its own name, which is bound already.
            (_, Some(text)) if text.is_empty() || (text == &**name && declared.contains(name)) => {
                continue;
            }
            (_, Some(text)) if declared.contains(text) => {
                text.parse().map(Kind::Alias).map_err(|error| error.to_string())
            }
            (_, Some(text)) if Primitive::from_c_name(text).is_some() => {
                text.parse().map(Kind::Typedef).map_err(|error| error.to_string())
            }
            _ => constant(walker, probe("value"), probe("address")).map(Kind::Constant),
        };
        walker.found.macros.insert(name.clone());
        walker.add(name.clone(), cursor, kind);
    }
}

fn constant<'u>(
    walker: &mut Walker<'_, 'u>,
    value: Option<Cursor<'u>>,
    address: Option<Cursor<'u>>,
) -> Result<Constant, Unbound> {
    let not_constant = || Unbound::from("a macro that is neither a constant nor another name");
    let variable = value.ok_or_else(not_constant)?;
    let mut expressions = variable.children().into_iter().filter(|child| child.is_expression());
    let expression = expressions.next().ok_or_else(not_constant)?.bare();
    let is_cast = expression.kind() == CursorKind::Cast;
    // Without a cast, what is left of typedefs in an expression's type depends on libclang's version.
    let ty = if is_cast { expression.ty() } else { expression.ty().canonical() };
    let is_pointer = matches!(ty.canonical().shape(), Shape::Pointer(_));
    let evaluated = match expression.kind() {
        CursorKind::String => expression.string().map(Evaluated::Text),
        _ if is_pointer => address.and_then(Cursor::evaluate),
        _ => variable.evaluate(),
    };
    let evaluated = evaluated.ok_or_else(not_constant)?;
    let mut ty = walker.convert(ty, Site::default(), 0)?;
    walker.read_pending();
    let value = match evaluated {
        Evaluated::Integer(number) => {
            // A plain non-negative integer is unsigned, as the flag parameters are.
            if !is_cast && number >= 0 && ty == Type::Primitive(Primitive::Int) {
                ty = Type::Primitive(Primitive::UInt);
            }
            Value::Integer(PerOs::same(number))
        }
        Evaluated::Float(number) if number.is_nan() => Value::Float(f64::NAN.to_bits()),
        Evaluated::Float(number) => Value::Float(number.to_bits()),
        Evaluated::Text(text) if text.contains(&0) => {
            return Err("a string that holds a NUL".into());
        }
        Evaluated::Text(text) => Value::Text(text),
    };
    Ok(Constant { ty, value })
}
