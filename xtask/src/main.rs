//! The checkout's tasks. Anything else is passed to `ctkgen`, on the checkout's specs/ and generated/.

mod bench;
mod lint;
mod matrix;
mod setup;
mod shell;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;

use shell::{Run, cargo, root};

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
            cargo("test --profile checkout --workspace").args(&args[1..]).run()?;
        }
        Some("bench") => bench::run(&args[1..])?,
        Some("lint") => lint::run()?,
        Some("matrix") => matrix::run(&args[1..])?,
        None | Some("-h" | "--help") => {
            println!("{TASKS}");
            return ctkgen(&["--help".into()]);
        }
        Some(task) => {
            if task == "generate" && !has(&["--from-spec", "--offline", "-h", "--help"]) {
                setup::libclang()?;
            }
            return ctkgen(args);
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Runs ctkgen in the caller's folder, so that relative paths mean what the caller meant.
fn ctkgen(args: &[OsString]) -> Result<ExitCode> {
    let (here, specs) = (env::current_dir()?, root().join("specs"));
    let mut command = cargo("run --profile checkout --bin ctkgen --manifest-path");
    command.arg(root().join("Cargo.toml")).current_dir(&here);
    command.args(["--", "--specs"]).arg(specs.strip_prefix(&here).unwrap_or(&specs)).args(args);
    command.args(args.first().filter(|task| *task == "generate").map(|_| "--record"));
    let code = command.status()?.code().and_then(|code| u8::try_from(code).ok());
    Ok(code.unwrap_or(2).into())
}
