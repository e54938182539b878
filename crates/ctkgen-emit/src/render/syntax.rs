//! Builds nodes of syn's syntax tree.
//!
//! Parsing tokens takes twice as long as printing them. So what the output has thousands of is built
//! here directly, and only the rest is written with `quote!` and parsed.

use proc_macro2::{Literal, Span, TokenStream};
use syn::punctuated::Punctuated;
use syn::*;

fn token<T: Default>() -> T {
    T::default()
}

fn public() -> Visibility {
    Visibility::Public(token())
}

pub fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

fn path(name: &str) -> Path {
    ident(name).into()
}

fn long_path(names: &[&str]) -> Path {
    let segments = names.iter().map(|name| PathSegment::from(ident(name))).collect();
    Path { leading_colon: None, segments }
}

/// `#[name]`
pub fn marker(name: &str) -> Attribute {
    outer(Meta::Path(path(name)))
}

/// `#[name(tokens)]`
pub fn attribute(name: &str, tokens: TokenStream) -> Attribute {
    let delimiter = MacroDelimiter::Paren(token());
    outer(Meta::List(MetaList { path: path(name), delimiter, tokens }))
}

/// `///text`
pub fn doc(text: &str) -> Attribute {
    let lit = Lit::Str(LitStr::new(text, Span::call_site()));
    let value = Expr::Lit(ExprLit { attrs: Vec::new(), lit });
    outer(Meta::NameValue(MetaNameValue { path: path("doc"), eq_token: token(), value }))
}

fn outer(meta: Meta) -> Attribute {
    Attribute { pound_token: token(), style: AttrStyle::Outer, bracket_token: token(), meta }
}

fn path_type(path: Path) -> Type {
    Type::Path(TypePath { attrs: Vec::new(), qself: None, path })
}

pub fn named_type(name: &str) -> Type {
    path_type(path(name))
}

/// `name<argument>`
pub fn generic_type(name: &str, argument: Type) -> Type {
    path_type(generic(name, GenericArgument::Type(argument)).into())
}

fn generic(name: &str, argument: GenericArgument) -> PathSegment {
    let (colon2_token, lt_token, gt_token) = token();
    let args = Punctuated::from_iter([argument]);
    let arguments = AngleBracketedGenericArguments { colon2_token, lt_token, args, gt_token };
    PathSegment { ident: ident(name), arguments: PathArguments::AngleBracketed(arguments) }
}

/// `*const elem` or `*mut elem`
pub fn pointer(mutability: PointerMutability, elem: Type) -> Type {
    Type::Ptr(TypePtr { attrs: Vec::new(), star_token: token(), mutability, elem: elem.into() })
}

/// `[elem; len]`
pub fn array(elem: Type, len: Literal) -> Type {
    let (attrs, elem, len) = (Vec::new(), elem.into(), literal(len));
    Type::Array(TypeArray { attrs, bracket_token: token(), elem, semi_token: token(), len })
}

/// What follows a function's name, or the `fn` of its type.
pub struct Parameters {
    pub named: Vec<(Ident, Type)>,
    pub variadic: bool,
    pub returns: Option<Type>,
}

/// `unsafe extern "C" fn(…) -> …`
pub fn function_pointer(Parameters { named, variadic, returns }: Parameters) -> Type {
    let input = |(name, ty)| NamedArg { attrs: Vec::new(), name: Some((name, token())), ty };
    let rest = || FnPtrVariadic { attrs: Vec::new(), name: None, dots: token(), comma: None };
    Type::FnPtr(TypeFnPtr {
        attrs: Vec::new(),
        lifetimes: None,
        unsafety: Some(token()),
        abi: Some(Abi { extern_token: token(), name: Some(LitStr::new("C", Span::call_site())) }),
        fn_token: token(),
        paren_token: token(),
        inputs: named.into_iter().map(input).collect(),
        variadic: variadic.then(rest),
        output: output(returns),
    })
}

fn output(returns: Option<Type>) -> ReturnType {
    returns.map_or(ReturnType::Default, |ty| ReturnType::Type(token(), ty.into()))
}

pub fn literal(literal: Literal) -> Expr {
    Expr::Lit(ExprLit { attrs: Vec::new(), lit: Lit::Verbatim(literal) })
}

pub fn variable(path: &[&str]) -> Expr {
    Expr::Path(ExprPath { attrs: Vec::new(), qself: None, path: long_path(path) })
}

/// `function::path(arguments)`
pub fn call(function: &[&str], arguments: impl IntoIterator<Item = Expr>) -> Expr {
    let (func, args) = (variable(function).into(), arguments.into_iter().collect());
    Expr::Call(ExprCall { attrs: Vec::new(), func, paren_token: token(), args })
}

/// `self.0`
pub fn own_value() -> Expr {
    let (base, member) = (variable(&["self"]).into(), Member::from(0));
    Expr::Field(ExprField { attrs: Vec::new(), base, dot_token: token(), member })
}

/// `&expr`
pub fn borrow(expr: Expr) -> Expr {
    let (attrs, and_token, mutability) = token();
    Expr::Reference(ExprReference { attrs, and_token, mutability, expr: expr.into() })
}

/// `pattern => value,`, with `_` for no pattern.
pub fn arm(attrs: Vec<Attribute>, pattern: Option<Literal>, value: Literal) -> Arm {
    let pat = match pattern {
        Some(pattern) => Pat::Lit(ExprLit { attrs: Vec::new(), lit: Lit::Verbatim(pattern) }),
        None => Pat::Wild(PatWild { attrs: Vec::new(), underscore_token: token() }),
    };
    Arm { attrs, pat, fat_arrow_token: token(), body: literal(value).into(), comma: Some(token()) }
}

/// `let name = match expr { arms };`
pub fn let_match(name: &str, expr: Expr, arms: Vec<Arm>) -> Stmt {
    let (attrs, match_token, brace_token) = token();
    let expr = Expr::Match(ExprMatch { attrs, match_token, expr: expr.into(), brace_token, arms });
    let init = Some(LocalInit { eq_token: token(), expr: expr.into(), diverge: None });
    let (attrs, let_token, modifiers, semi_token) = token();
    Stmt::Local(Local { attrs, let_token, modifiers, pat: binding(ident(name)), init, semi_token })
}

fn binding(ident: Ident) -> Pat {
    let (attrs, by_ref, mutability, subpat) = token();
    Pat::Ident(PatIdent { attrs, by_ref, mutability, ident, subpat })
}

fn invocation(name: &str, tokens: TokenStream) -> Macro {
    let delimiter = MacroDelimiter::Paren(token());
    Macro { path: path(name), bang_token: token(), delimiter, tokens }
}

/// `name!(tokens)`, as the value of a block.
pub fn macro_value(name: &str, tokens: TokenStream) -> Stmt {
    Stmt::Expr(Expr::Macro(ExprMacro { attrs: Vec::new(), mac: invocation(name, tokens) }), None)
}

/// `name!(tokens);`
pub fn macro_item(attrs: Vec<Attribute>, name: &str, tokens: TokenStream) -> Item {
    let mac = invocation(name, tokens);
    Item::Macro(ItemMacro { attrs, ident: None, mac, semi_token: Some(token()) })
}

/// `pub unsafe fn name(…) -> … { stmts }`, which cannot be variadic.
pub fn function(attrs: Vec<Attribute>, name: &str, params: Parameters, stmts: Vec<Stmt>) -> Item {
    let sig = signature(name, params.named.into_iter().map(parameter), params.returns);
    let sig = Signature { safety: Safety::Unsafe(token()), ..sig };
    let block = Block { brace_token: token(), stmts }.into();
    Item::Fn(ItemFn { attrs, vis: public(), modifiers: token(), sig, block })
}

/// `impl fmt::Debug for name`, whose `#[inline] fn fmt` takes a `formatter` and runs `stmts`.
pub fn debug(attrs: Vec<Attribute>, name: &str, stmts: Vec<Stmt>) -> Item {
    let mut formatter = long_path(&["fmt"]);
    let elided = GenericArgument::Lifetime(Lifetime::new("'_", Span::call_site()));
    formatter.segments.push(generic("Formatter", elided));
    let formatter = Type::Reference(TypeReference {
        attrs: Vec::new(),
        and_token: token(),
        lifetime: None,
        mutability: Some(token()),
        elem: path_type(formatter).into(),
    });
    let kind = ReceiverKind::Reference(token(), None, None);
    let receiver = Receiver { attrs: Vec::new(), mutability: None, self_token: token(), kind };
    let inputs = [FnArg::Receiver(receiver), parameter((ident("formatter"), formatter))];
    let method = ImplItem::Fn(ImplItemFn {
        attrs: vec![marker("inline")],
        vis: Visibility::Inherited,
        modifiers: token(),
        sig: signature("fmt", inputs, Some(path_type(long_path(&["fmt", "Result"])))),
        block: Block { brace_token: token(), stmts },
    });
    implementation(attrs, Some(&["fmt", "Debug"]), name, vec![method])
}

fn parameter((name, ty): (Ident, Type)) -> FnArg {
    let (pat, ty) = (binding(name).into(), ty.into());
    FnArg::Typed(PatType { attrs: Vec::new(), pat, colon_token: token(), ty })
}

fn signature(
    name: &str,
    inputs: impl IntoIterator<Item = FnArg>,
    returns: Option<Type>,
) -> Signature {
    Signature {
        constness: None,
        asyncness: None,
        safety: Safety::Default,
        abi: None,
        fn_token: token(),
        ident: ident(name),
        generics: token(),
        paren_token: token(),
        inputs: inputs.into_iter().collect(),
        variadic: None,
        output: output(returns),
    }
}

/// `pub type name = ty;`
pub fn alias(attrs: Vec<Attribute>, name: &str, ty: Type) -> Item {
    Item::Type(ItemType {
        attrs,
        vis: public(),
        modifiers: token(),
        type_token: token(),
        ident: ident(name),
        generics: token(),
        eq_token: token(),
        ty: ty.into(),
        semi_token: token(),
        where_clause_placement: WhereClausePlacement::Late,
    })
}

/// `pub use module::target as name;`
pub fn reexport(attrs: Vec<Attribute>, module: &str, target: &str, name: &str) -> Item {
    let last = if target == name {
        UseTree::Name(UseName { ident: ident(name) })
    } else {
        UseTree::Rename(UseRename { ident: ident(target), as_token: token(), rename: ident(name) })
    };
    Item::Use(ItemUse {
        attrs,
        vis: public(),
        use_token: token(),
        leading_colon: None,
        tree: UseTree::Path(UsePath {
            ident: ident(module),
            colon2_token: token(),
            tree: last.into(),
        }),
        semi_token: token(),
    })
}

/// `pub const name: ty = expr;`
pub fn constant(attrs: Vec<Attribute>, name: &str, ty: Type, expr: Expr) -> Item {
    Item::Const(ItemConst {
        attrs,
        vis: public(),
        modifiers: token(),
        const_token: token(),
        ident: ident(name),
        generics: token(),
        colon_token: token(),
        ty: ty.into(),
        eq_token: token(),
        expr: expr.into(),
        semi_token: token(),
    })
}

/// `pub const name: Self = Self(value);`
pub fn enumerator(attrs: Vec<Attribute>, name: &str, value: Literal) -> ImplItem {
    ImplItem::Const(ImplItemConst {
        attrs,
        vis: public(),
        modifiers: token(),
        const_token: token(),
        ident: ident(name),
        generics: token(),
        colon_token: token(),
        ty: named_type("Self"),
        eq_token: token(),
        expr: call(&["Self"], [literal(value)]),
        semi_token: token(),
    })
}

/// `impl name { items }`, or `impl trait_ for name { items }`.
pub fn implementation(
    attrs: Vec<Attribute>,
    trait_: Option<&[&str]>,
    name: &str,
    items: Vec<ImplItem>,
) -> Item {
    Item::Impl(ItemImpl {
        attrs,
        modifiers: token(),
        unsafety: None,
        impl_token: token(),
        generics: token(),
        trait_: trait_.map(|path| (long_path(path), token())),
        self_ty: named_type(name).into(),
        brace_token: token(),
        items,
    })
}

/// `pub name: ty`, or in a tuple struct `pub ty`.
pub fn field(attrs: Vec<Attribute>, name: Option<&str>, ty: Type) -> Field {
    let (ident, colon_token) = (name.map(ident), name.map(|_| token()));
    Field { attrs, vis: public(), modifiers: token(), ident, colon_token, ty, default: None }
}

/// `pub struct name(pub ty);`
pub fn newtype(attrs: Vec<Attribute>, name: &str, ty: Type) -> Item {
    let unnamed = Punctuated::from_iter([field(Vec::new(), None, ty)]);
    with_fields(attrs, name, Fields::Unnamed(FieldsUnnamed { paren_token: token(), unnamed }))
}

/// `pub struct name { named }`
pub fn structure(attrs: Vec<Attribute>, name: &str, named: Punctuated<Field, Token![,]>) -> Item {
    with_fields(attrs, name, Fields::Named(FieldsNamed { brace_token: token(), named }))
}

fn with_fields(attrs: Vec<Attribute>, name: &str, fields: Fields) -> Item {
    let (vis, ident) = (public(), ident(name));
    let (struct_token, generics, semi_token) = token();
    Item::Struct(ItemStruct { attrs, vis, struct_token, ident, generics, fields, semi_token })
}

/// `pub union name { named }`
pub fn union(attrs: Vec<Attribute>, name: &str, named: Punctuated<Field, Token![,]>) -> Item {
    let (vis, ident, fields) = (public(), ident(name), FieldsNamed { brace_token: token(), named });
    Item::Union(ItemUnion { attrs, vis, union_token: token(), ident, generics: token(), fields })
}
