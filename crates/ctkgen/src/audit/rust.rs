//! The CUDA names that Rust sources use.
//!
//! syn checks each file, and the search runs over its tokens, so that it reaches into macros. Without
//! types, a field counts only in a file that names a struct which has it, and a name that a crate
//! defines itself counts only in a path from a sys crate.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use ctkgen_model::{MAX_NESTING, Release, Releases};
use ctkgen_spec::Spec;
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};

use super::Need;
use super::index::Index;
use crate::output::is_marked;

/// The words after which a name is being defined.
const DEFINING: [&str; 9] =
    ["const", "enum", "fn", "let", "mod", "static", "struct", "type", "union"];

/// How a name stands in the code.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Usage {
    Item,
    EntryPoint,
    Field,
    Method,
}

struct Mention {
    name: String,
    usage: Usage,
    /// Whether its path starts at one of the sys crates, so that it cannot be the tree's own.
    is_qualified: bool,
    line: usize,
    active: Releases,
}

/// What one file says.
#[derive(Default)]
struct Scan {
    mentions: Vec<Mention>,
    /// Each `requires!`, as a mention of its release.
    floors: Vec<(Release, usize, Releases)>,
    defined: HashSet<String>,
    /// `use a as b`, from `b` to `a`.
    renames: HashMap<String, String>,
    /// The modules declared in other files, and the releases that they are compiled for.
    modules: Vec<(String, Releases)>,
}

pub fn needs(path: &Path, spec: &Spec) -> Result<Vec<Need>> {
    let (index, all) = (Index::new(spec), spec.recorded());
    let mut scans = Vec::new();
    for file in sources(path)? {
        let text =
            fs::read_to_string(&file).with_context(|| format!("cannot read {}", file.display()))?;
        // Generated bindings name everything, each under its own gate.
        if !is_marked(text.as_bytes()) {
            let mut scan = Scan::default();
            scan.walk(tokens(&file, &text)?, &all, Within::default());
            scans.push((file, scan));
        }
    }
    ensure!(
        !scans.is_empty(),
        "{} has no Rust source to audit; name a crate's folder or an ELF file",
        path.display()
    );

    let crate_of = |file: &Path| {
        file.ancestors().find(|dir| dir.join("Cargo.toml").is_file()).map(Path::to_owned)
    };
    let mut defined = HashMap::<_, HashSet<&String>>::new();
    scans
        .iter()
        .for_each(|(file, scan)| defined.entry(crate_of(file)).or_default().extend(&scan.defined));
    let modules: Vec<(PathBuf, &Releases)> = (scans.iter())
        .flat_map(|(file, scan)| {
            scan.modules.iter().map(|(name, active)| (module_dir(file).join(name), active))
        })
        .collect();
    let mut needs = Vec::new();
    for (file, scan) in &scans {
        // A file is compiled only where every module above it is declared.
        let mut compiled = all.clone();
        for above in file.with_extension("").ancestors() {
            let declared =
                modules.iter().filter(|module| module.0 == above).map(|module| module.1.clone());
            compiled = declared
                .reduce(|a, b| &a | &b)
                .map_or(compiled.clone(), |active| &compiled & &active);
        }
        let mut need = |line: usize, what: String, active: &Releases, having: Releases| {
            needs.push(Need {
                place: format!("{}:{line}", file.display()),
                what,
                active: active & &compiled,
                having,
            });
        };
        for (floor, line, active) in &scan.floors {
            need(
                *line,
                format!("what `requires!(\"{floor}\")` asks for"),
                active,
                all.range(floor..).copied().collect(),
            );
        }
        let defined = &defined[&crate_of(file)];
        let named: HashSet<&String> = scan.mentions.iter().map(|mention| &mention.name).collect();
        for Mention { name, usage, line, active, .. } in
            scan.mentions.iter().filter(|m| m.is_qualified || !defined.contains(&m.name))
        {
            let name = scan.renames.get(name).filter(|_| *usage == Usage::Item).unwrap_or(name);
            let member = |key: &str| {
                let owners =
                    index.members.get(key)?.iter().filter(|(owner, _)| named.contains(owner));
                owners.map(|(_, releases)| releases.clone()).reduce(|a, b| &a | &b)
            };
            let (having, what) = match usage {
                Usage::Item => (index.items.get(name).cloned(), ""),
                Usage::EntryPoint => (index.entry_points.get(name).cloned(), "the entry point "),
                // Where a release has wrapped the field in an anonymous member, its accessors remain.
                Usage::Field if member(name) != member(&format!("{name}()")) => {
                    (member(name), "direct access (use the accessors) to the field ")
                }
                Usage::Field => (member(name), "the field "),
                Usage::Method => (member(&format!("{name}()")), "the accessor "),
            };
            having
                .into_iter()
                .for_each(|having| need(*line, format!("{what}`{name}`"), active, having));
        }
    }
    Ok(needs)
}

/// The .rs files at or below `path`, outside hidden folders and Cargo's.
fn sources(path: &Path) -> Result<Vec<PathBuf>> {
    let (mut files, mut pending) = (Vec::new(), vec![path.to_owned()]);
    while let Some(next) = pending.pop() {
        if !next.is_dir() {
            files.extend(
                next.extension().is_some_and(|extension| extension == "rs").then_some(next),
            );
            continue;
        }
        for entry in
            fs::read_dir(&next).with_context(|| format!("cannot read {}", next.display()))?
        {
            let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
            let is_linked_folder = path.is_symlink() && !path.is_file();
            if !(is_linked_folder || name == "target" || name.as_encoded_bytes().starts_with(b"."))
            {
                pending.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}

/// The folder in which the modules that `file` declares are.
fn module_dir(file: &Path) -> PathBuf {
    let owns_folder = ["lib.rs", "main.rs", "mod.rs"].iter().any(|name| file.ends_with(name));
    if owns_folder { file.with_file_name("") } else { file.with_extension("") }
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
