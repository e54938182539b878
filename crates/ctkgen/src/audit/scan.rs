//! The names in one Rust file, and the releases that each is compiled for.
//!
//! syn checks the file, and the search runs over its tokens, so that it reaches into macros.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use ctkgen_model::{MAX_NESTING, Release, Releases};
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};

/// The words after which a name is being defined.
const DEFINING: [&str; 9] =
    ["const", "enum", "fn", "let", "mod", "static", "struct", "type", "union"];

/// How a name stands in the code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Item,
    EntryPoint,
    Field,
    Method,
}

pub struct Mention {
    pub name: String,
    pub usage: Usage,
    /// Whether its path starts at one of the sys crates, so that it cannot be the tree's own.
    pub is_qualified: bool,
    pub line: usize,
    pub active: Releases,
}

/// What one file says.
#[derive(Default)]
pub struct Scan {
    pub mentions: Vec<Mention>,
    /// Each `requires!`, as a mention of its release.
    pub floors: Vec<(Release, usize, Releases)>,
    pub defined: HashSet<String>,
    /// `use a as b`, from `b` to `a`.
    pub renames: HashMap<String, String>,
    /// The modules declared in other files, and the releases that they are compiled for.
    pub modules: Vec<(String, Releases)>,
}

/// Scans the `text` of `file` as it is compiled for each of `releases`.
pub fn scan(file: &Path, text: &str, releases: &Releases) -> Result<Scan> {
    let mut scan = Scan::default();
    scan.walk(tokens(file, text)?, releases, Within::default());
    Ok(scan)
}

fn tokens(file: &Path, text: &str) -> Result<TokenStream> {
    let invalid = |error: syn::Error| {
        anyhow!(
            "{}:{}: this is not valid Rust ({error}); mend it, or audit a narrower path",
            file.display(),
            error.span().start().line
        )
    };
    let text = text.trim_start_matches('\u{feff}');
    let shebang = if text.starts_with("#!/") { text.find('\n').unwrap_or(text.len()) } else { 0 };
    let tokens: TokenStream =
        text[shebang..].parse().map_err(|error: proc_macro2::LexError| invalid(error.into()))?;
    let mut pending = vec![(tokens.clone(), 0)];
    while let Some((stream, depth)) = pending.pop() {
        ensure!(
            depth <= MAX_NESTING,
            "{} nests deeper than the limit of {MAX_NESTING}; audit a path without it",
            file.display()
        );
        pending.extend(stream.into_iter().filter_map(|token| match token {
            TokenTree::Group(group) => Some((group.stream(), depth + 1)),
            _ => None,
        }));
    }
    // A file that is only meant for `include!` may be an expression.
    if let Err(error) = syn::parse2::<syn::File>(tokens.clone()) {
        syn::parse2::<syn::Expr>(tokens.clone()).map_err(|_| invalid(error))?;
    }
    Ok(tokens)
}

/// What the tokens in a group are part of.
#[derive(Clone, Copy, Default)]
struct Within {
    /// An `extern` block, whose functions are imported, not defined.
    foreign: bool,
    /// A type's definition, whose fields or variants are the tree's own.
    definition: bool,
    /// Braces, in which `name:` is a field.
    braces: bool,
    /// A list in a `use`.
    import: bool,
    /// One from a sys crate.
    qualified: bool,
    /// A list after `entry_points::`.
    entry_points: bool,
}

impl Scan {
    fn walk(&mut self, stream: TokenStream, active: &Releases, within: Within) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let mut in_use = within.import;
        for (index, token) in tokens.iter().enumerate() {
            // The text of the token so many places away, and of a group its opening bracket.
            let near = |offset: isize| match index
                .checked_add_signed(offset)
                .and_then(|at| tokens.get(at))
            {
                Some(TokenTree::Group(group)) => {
                    if group.delimiter() == Delimiter::Parenthesis { "(" } else { "{" }.to_owned()
                }
                other => other.map(TokenTree::to_string).unwrap_or_default(),
            };
            let is_entry_point =
                || within.entry_points || (near(-1) == ":" && near(-3) == "entry_points");
            in_use = near(0) == "use" || (in_use && near(0) != ";");
            let root = (1..)
                .map(|step| -3 * step)
                .take_while(|&at| near(at + 1) == ":" && near(at + 2) == ":")
                .last()
                .map(near);
            let is_ours = |root: &String| {
                root.starts_with("ctk_")
                    || self.renames.get(root).is_some_and(|real| real.starts_with("ctk_"))
            };
            let is_qualified = within.qualified || root.as_ref().is_some_and(is_ours);
            match token {
                TokenTree::Group(group)
                    if near(-1) == "!" && self.gate(near(-2), group, active) => {}
                TokenTree::Group(group) => {
                    let within = Within {
                        foreign: near(-1) == "extern" || near(-2) == "extern",
                        definition: ["enum", "struct", "union"].contains(&&*near(-2))
                            && group.delimiter() == Delimiter::Brace,
                        braces: group.delimiter() == Delimiter::Brace,
                        import: in_use,
                        qualified: in_use && is_qualified,
                        entry_points: is_entry_point(),
                    };
                    self.walk(group.stream(), active, within);
                }
                TokenTree::Ident(ident) => {
                    let (before, after, name) = (near(-1), near(1), ident.to_string());
                    let is_labelled = after == ":" && near(2) != ":";
                    // In `*const T` and `&'static T` nothing is defined.
                    let defines =
                        DEFINING.contains(&&*before) && !["*", "'", "raw"].contains(&&*near(-2));
                    if before == "mod" && after == ";" {
                        self.modules.push((name, active.clone()));
                    } else if (defines && !within.foreign)
                        || (within.definition && (is_labelled || ["", ","].contains(&&*before)))
                    {
                        self.defined.insert(name);
                    } else if before == "as" && in_use {
                        self.renames.insert(name, near(-2));
                    } else if before == "." && near(-2) != "." {
                        self.mention(
                            ident,
                            if after == "(" { Usage::Method } else { Usage::Field },
                            false,
                            active,
                        );
                    } else if within.braces && is_labelled {
                        self.mention(ident, Usage::Field, false, active);
                    } else {
                        self.mention(
                            ident,
                            if is_entry_point() { Usage::EntryPoint } else { Usage::Item },
                            is_qualified,
                            active,
                        );
                    }
                }
                _ => {}
            }
        }
    }

    fn mention(&mut self, ident: &Ident, usage: Usage, is_qualified: bool, active: &Releases) {
        self.mentions.push(Mention {
            name: ident.to_string(),
            usage,
            is_qualified,
            line: ident.span().start().line,
            active: active.clone(),
        });
    }

    /// Walks the arguments of the macro `name` if it is one that depends on the release.
    fn gate(&mut self, name: String, arguments: &Group, active: &Releases) -> bool {
        let name = self.renames.get(&name).cloned().unwrap_or(name);
        let tokens: Vec<TokenTree> = arguments.stream().into_iter().collect();
        let Some((release, rest)) = tokens.split_first() else { return false };
        let Ok(release) = release.to_string().trim_matches('"').parse::<Release>() else {
            return false;
        };
        let (later, earlier): (Releases, Releases) = active.iter().partition(|&&r| r >= release);
        let mut walk = |tokens: &[TokenTree], active| {
            self.walk(tokens.iter().cloned().collect(), active, Within::default())
        };
        match (&*name, rest) {
            ("since", [_, then, TokenTree::Ident(word), otherwise, ..]) if word == "else" => {
                walk(std::slice::from_ref(then), &later);
                walk(std::slice::from_ref(otherwise), &earlier);
            }
            ("since", _) => walk(rest, &later),
            ("before", _) => walk(rest, &earlier),
            ("requires", _) => {
                self.floors.push((release, arguments.span().start().line, active.clone()))
            }
            _ => return false,
        }
        true
    }
}
