//! The generated crates: build time beside cudarc, the cost of a call, and what a program carries.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::measure::{in_turn, median, row};
use crate::shell::{Run, cargo, command, root};

/// Cargo in one of the packages under tests/bench.
fn build(package: &str, line: &str, target: &Path) -> Command {
    let mut command = cargo(&format!("{line} --quiet"));
    command.current_dir(root().join("tests/bench").join(package)).env("CARGO_TARGET_DIR", target);
    command
}

fn optimized(package: &str, dir: &Path) -> Result<PathBuf> {
    build(package, "build --release", &dir.join(package)).run()?;
    Ok(dir.join(package).join("release"))
}

pub fn cold_build(dir: &Path) -> Result<()> {
    build("cudarc", "fetch", dir).run()?;
    let [theirs, ours] = in_turn(
        [&[build("cudarc", "build", dir)], &[build("ours", "build --bin calls", dir)]],
        5,
        dir,
    )?;
    row("cudarc, cold debug build", theirs, None);
    row("ctk crates, cold debug build", ours, Some(theirs));
    Ok(())
}

pub fn calls(dir: &Path) -> Result<()> {
    let (mock, in_c) = (dir.join("libcuda.so.1"), dir.join("calls"));
    command("cc -O2 -shared -fPIC -Wl,-soname,libcuda.so.1 tests/mocks/driver.c -o")
        .arg(&mock)
        .run()?;
    // cudarc asks for the unversioned name.
    fs::copy(&mock, dir.join("libcuda.so"))?;
    command("cc -O2 tests/bench/calls.c -o").arg(&in_c).arg(&mock).run()?;
    let ours = optimized("ours", dir)?.join("calls");
    let programs = [
        ("C through the PLT", in_c),
        ("ctk crates", ours.clone()),
        ("cudarc", optimized("cudarc", dir)?.join("calls")),
    ];
    compare("a call into a mock library", &programs, |program| {
        program.env("LD_LIBRARY_PATH", dir)
    })?;
    if command("nvidia-smi").output().is_ok_and(|output| output.status.success()) {
        compare("cuCtxGetCurrent on the GPU", &programs[..2], |program| program.arg("context"))?;
        compare("an empty kernel's launch", &programs[..2], |program| program.arg("launch"))?;
    }
    let listing =
        command("objdump --no-show-raw-insn --no-addresses --disassemble=current_context")
            .arg(ours)
            .read()?;
    let instructions =
        listing.lines().skip_while(|line| !line.contains("<current_context>:")).skip(1);
    println!("  one call, up to the indirect jump:");
    for line in instructions {
        println!("  {}", line.split('#').next().unwrap_or(line).trim_end());
        if line.contains('*') {
            break;
        }
    }
    Ok(())
}

/// Each program prints its nanoseconds for one call.
fn compare(
    what: &str,
    programs: &[(&str, PathBuf)],
    prepare: impl Fn(&mut Command) -> &mut Command,
) -> Result<()> {
    let mut samples = vec![Vec::new(); programs.len()];
    for _ in 0..11 {
        for ((_, program), samples) in programs.iter().zip(&mut samples) {
            samples.push(prepare(&mut Command::new(program)).read()?.trim().parse()?);
        }
    }
    let medians: Vec<f64> = samples.into_iter().map(median).collect();
    for ((name, _), nanoseconds) in programs.iter().zip(&medians) {
        println!(
            "  {:<54}{nanoseconds:8.2} ns  ratio {:.3}",
            format!("{what}, {name}"),
            nanoseconds / medians[0]
        );
    }
    Ok(())
}

pub fn size(dir: &Path) -> Result<()> {
    let programs = optimized("ours", dir)?;
    for name in ["nothing", "three_functions"] {
        let program = programs.join(name);
        command("strip").arg(&program).run()?;
        let text =
            String::from_utf8_lossy(&fs::read(&program).context("the program was not built")?)
                .into_owned();
        let names = text
            .match_indices("cu")
            .filter(|(at, _)| text[at + 2..].starts_with(|c: char| c.is_ascii_uppercase()));
        println!(
            "  {name:<20}{:8} bytes stripped, naming {} driver functions",
            fs::metadata(&program)?.len(),
            names.count()
        );
    }
    Ok(())
}
