//! The checkout's tasks. Anything else is passed to `ctkgen`, on the checkout's specs/ and generated/.

mod bench;
mod lint;
mod matrix;
mod setup;
mod shell;

use std::env;
use std::ffi::OsString;
use std::process::{Command, ExitCode};

use anyhow::Result;

use shell::{Run, cargo, root};

/// The releases whose real headers and libraries `test` uses.
const TESTED_RELEASES: &str = "11.8,12.2,12.6,13.5";

const TASKS: &str = "\
Usage: cargo xtask <TASK>

Tasks:
  test [FILTER]    Run the tests, fetching the few releases that they need
  lint             Run rustfmt, clippy, rustc and rustdoc on all code, with warnings denied
  matrix [FILTER]  Check every release, target, libclang and the oldest Rust, installing the tools
  bench [PART]     Measure ctkgen and its crates beside their peers

Any command of ctkgen's runs on the checkout's specs/ and generated/:
";

fn main() -> ExitCode {
    let args: Vec<OsString> = env::args_os().skip(1).collect();
    run(&args).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

fn run(args: &[OsString]) -> Result<ExitCode> {
    let has = |flags: &[&str]| args.iter().any(|arg| flags.iter().any(|flag| arg == flag));
    match args.first().and_then(|task| task.to_str()) {
        Some("test") => {
            setup::libclang()?;
            setup::xz()?;
            fetch(TESTED_RELEASES)?;
            cargo("test --profile checkout --workspace").args(&args[1..]).run()?;
        }
        Some("bench") => bench::run(&args[1..])?,
        Some("lint") => lint::run()?,
        Some("matrix") => fetch("all").and_then(|()| matrix::run(&args[1..]))?,
        None | Some("-h" | "--help") => {
            println!("{TASKS}");
            return pass_on(&["--help".into()]);
        }
        Some(task) => {
            if task == "generate" && !has(&["--from-spec", "--offline", "-h", "--help"]) {
                setup::libclang()?;
            }
            return pass_on(args);
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// ctkgen in the caller's folder, so that relative paths mean what the caller meant.
fn ctkgen() -> Result<Command> {
    let (here, specs) = (env::current_dir()?, root().join("specs"));
    let mut command = cargo("run --profile checkout --bin ctkgen --manifest-path");
    command.arg(root().join("Cargo.toml")).current_dir(&here);
    command.args(["--", "--specs"]).arg(specs.strip_prefix(&here).unwrap_or(&specs));
    Ok(command)
}

fn pass_on(args: &[OsString]) -> Result<ExitCode> {
    let record = args.first().filter(|task| *task == "generate").map(|_| "--record");
    let code = ctkgen()?.args(args).args(record).status()?.code();
    Ok(code.and_then(|code| u8::try_from(code).ok()).unwrap_or(2).into())
}

/// Tests fetch what they lack by themselves, but could not show the progress.
fn fetch(releases: &str) -> Result<()> {
    ctkgen()?.args(["fetch", "--libraries", "--ctk", releases]).read().map(drop)
}
