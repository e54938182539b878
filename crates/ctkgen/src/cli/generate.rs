//! `ctkgen generate`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use ctkgen_emit::Files;
use ctkgen_model::{Release, Releases};
use ctkgen_parse::{Clang, Comments};
use ctkgen_spec::{API_FILE, Library, Spec};
use rayon::prelude::*;

use super::Report;
use crate::headers::Choice;
use crate::output::{self, Changes, Owner, resolve};
use crate::pipeline::{Absent, Pipeline};
use crate::specs::{self, Wanted};

const DEFAULT_OUT: &str = "generated";

/// Writes Rust crates for one or more CUDA releases
///
/// The folder gets a workspace that holds exactly the releases named. In ctkgen's checkout, `cargo xtask
/// generate` without --out instead records them in specs/, and rewrites generated/ with every release.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ctkgen generate --ctk 12.2 --out bindings
  ctkgen generate --toolkit /usr/local/cuda --out bindings
  ctkgen generate --ctk 12.2,12.6 --from-spec --out bindings --check")]
pub struct Args {
    #[command(flatten)]
    choice: Choice,

    /// The folder to write [default: generated]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Take the declarations from the spec, with no headers, libclang or network
    #[arg(long, conflicts_with = "toolkits")]
    from_spec: bool,

    /// Also turn the headers' Doxygen comments into rustdoc. That text is NVIDIA's, under their licence
    #[arg(long, requires = "out", conflicts_with = "from_spec")]
    docs: bool,

    /// Write nothing, and exit with 1 if a file is stale, missing or left over
    #[arg(long)]
    check: bool,

    /// For xtask: without --out, record in --specs and rewrite the `generated` folder beside it
    #[arg(long, hide = true)]
    record: bool,
}

pub fn run(args: &Args, specs: Option<&Path>) -> Result<Report> {
    match (specs, &args.out) {
        (Some(specs), None) if args.record => record(args, specs),
        (_, out) => stand_alone(args, specs, out.as_deref().unwrap_or(Path::new(DEFAULT_OUT))),
    }
}

/// Writes a workspace of the chosen releases alone.
fn stand_alone(args: &Args, specs: Option<&Path>, out: &Path) -> Result<Report> {
    if let Some(specs) = specs.filter(|_| args.docs)
        && [resolve(specs)?, resolve(specs)?.with_file_name(DEFAULT_OUT)]
            .iter()
            .any(|own| resolve(out).is_ok_and(|out| out.starts_with(own)))
    {
        bail!(
            "--docs writes NVIDIA's text, which must stay out of the checkout's specs and generated; name another --out"
        );
    }
    let (pipeline, releases) = read(args, load(args, specs)?, Absent::Dropped)?;
    let (files, mut report) =
        rayon::join(|| pipeline.emit(&releases), || found(&pipeline, &releases));
    let files = files?;
    let _lock = (!args.check).then(|| output::lock(out));
    finish(args, None, out, files, &mut report)?;
    advise(args, out, &releases, &mut report);
    // The process is about to end, which frees the spec sooner than dropping it does.
    std::mem::forget(pipeline);
    Ok(report)
}

/// Records the chosen releases in the spec at `specs`, and rewrites the crates beside it.
fn record(args: &Args, specs: &Path) -> Result<Report> {
    let _lock = (!args.check).then(|| output::lock(specs));
    let spec = load(args, Some(specs))?;
    let recorded_before = spec.recorded();
    let (pipeline, releases) = read(args, spec, Absent::Kept)?;
    let spec = &pipeline.spec;
    let api_file =
        |library: &Library| Ok((format!("{}/{API_FILE}", library.id), library.api_yaml()?));
    let recorded =
        spec.libraries.par_iter().filter(|library| !library.history.releases().is_empty());
    let (api_files, files) = rayon::join(
        || recorded.map(api_file).collect::<Result<Files>>(),
        || pipeline.emit(&spec.recorded()),
    );

    let out = std::path::absolute(specs)?.with_file_name(DEFAULT_OUT);
    let here = std::env::current_dir()?;
    let out = out.strip_prefix(here).ok().filter(|out| *out != "").unwrap_or(&out);
    let mut report = found(&pipeline, &releases);
    finish(args, Some(Changes::for_spec(specs, api_files?)?), out, files?, &mut report)?;
    advise(args, out, &releases, &mut report);
    if let Some(&new) = releases.difference(&recorded_before).last()
        && let Some(&previous) = spec.recorded().range(..new).next_back()
    {
        super::diff::summarize(spec, previous, new, &mut report);
    }
    Ok(report)
}

fn load(args: &Args, specs: Option<&Path>) -> Result<Spec> {
    if !args.from_spec {
        // Loading libclang takes about as long as loading the spec. A failure is kept for its use.
        rayon::spawn(|| drop(Clang::get()));
    }
    specs::load(specs)
}

fn read(args: &Args, spec: Spec, absent: Absent) -> Result<(Pipeline, Releases)> {
    let unmatched = absent == Absent::Kept || spec.check_exceptions().is_err();
    let mut pipeline = Pipeline::new(spec);
    let releases = if args.from_spec {
        let mut choice = args.choice.clone();
        // A checkout's crates hold every release, so none needs naming.
        if choice.releases.is_empty() && absent == Absent::Kept {
            choice.releases.push(Wanted::All);
        }
        choice.recorded(&pipeline.spec)?.0
    } else {
        let comments = if args.docs { Comments::Keep } else { Comments::Drop };
        pipeline.read(&args.choice.toolkits(&pipeline.spec)?, absent, comments)?
    };
    // An exception that matched nothing may be for the headers just read.
    if unmatched {
        pipeline.spec.check_exceptions()?;
    }
    Ok((pipeline, releases))
}

/// Says what the releases have.
fn found(pipeline: &Pipeline, releases: &Releases) -> Report {
    let mut report = Report::default();
    let mut libraries: Vec<&Library> = pipeline.spec.libraries.iter().collect();
    // The libraries that every toolkit has come first, the largest of them first.
    libraries.sort_by_key(|library| {
        (library.config.optional, std::cmp::Reverse(library.history.items().len()))
    });
    let count = |library: &Library, release: Release| {
        let functions = library
            .history
            .project(release)?
            .default_functions()
            .filter(|f| !library.config.skips(f.0))
            .count();
        Some(format!("{functions} {}", library.config.title.trim_start_matches("CUDA ")))
    };
    for &release in releases {
        let counts: Vec<String> =
            libraries.iter().filter_map(|library| count(library, release)).collect();
        report.line(format!("CUDA {release}: {} functions", counts.join(", ")));
    }
    for library in &libraries {
        let unruled = releases
            .last()
            .and_then(|&release| library.history.project(release))
            .map(|api| library.config.without_fallback(&api));
        for name in unruled.unwrap_or_default() {
            let rule = format!(
                "a `fallbacks` rule in {} says that this is intended",
                library.config_path.display()
            );
            report.line(format!("note: `{name}` has no status, so it returns zeros or a fixed string if it is missing; {rule}"));
        }
    }
    pipeline.notes.iter().for_each(|note| report.line(format!("note: {note}")));
    report
}

/// Writes the spec's changes and `files`, or with --check reports them.
fn finish(
    args: &Args,
    spec: Option<Changes>,
    out: &Path,
    files: Files,
    report: &mut Report,
) -> Result<()> {
    let strays = output::strays(out, &files);
    let crates =
        Changes::for_output(out, files, if spec.is_some() { Owner::Ctkgen } else { Owner::User })?;
    let strays: Vec<_> = strays
        .iter()
        .filter(|path| !crates.left_over.contains(path))
        .map(|p| out.join(p))
        .collect();
    let all: Vec<&Changes> = spec.iter().chain([&crates]).collect();
    if args.check {
        all.iter().flat_map(|changes| changes.describe()).for_each(|line| report.finding(line));
        if report.found_something {
            let command = if spec.is_some() { "cargo xtask generate" } else { "ctkgen generate" };
            report.line(format!("To update them, run the same `{command}` without --check."));
        }
        for stray in strays {
            report.finding(format!(
                "left over: {} (not ctkgen's, so delete it by hand)",
                stray.display()
            ));
        }
        if !report.found_something {
            report.line(format!("{} is up to date.", out.display()));
        }
        return Ok(());
    }
    crates.check_ours()?;
    for changes in all {
        changes.apply()?;
        report.line(match changes.count() {
            0 => format!("{} is up to date.", changes.dir.display()),
            count => format!("Updated {count} files in {}.", changes.dir.display()),
        });
    }
    Ok(())
}

fn advise(args: &Args, out: &Path, releases: &Releases, report: &mut Report) {
    if let Some(release) = releases.last().filter(|_| !args.check) {
        let manifest = out.join("Cargo.toml");
        report.line(format!(
            "To build for {release}, turn on feature `{}` or set the variable:\n  \
             CTK_VERSION={release} cargo build --manifest-path {manifest:?}",
            release.feature()
        ));
    }
}
