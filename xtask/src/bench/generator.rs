//! The generator: beside bindgen, on larger input, and from a fresh clone.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::measure::{in_turn, row};
use crate::setup;
use crate::shell::{Run, cargo, command, root};

/// Both tools read with this libclang.
const CLANG: u32 = 16;

fn ctkgen(line: &str) -> Result<Command> {
    let mut command = Command::new(super::ctkgen());
    command.args(line.split(' ')).env("LIBCLANG_PATH", setup::libclang_file(CLANG)?);
    Ok(command)
}

fn generate(line: &str, toolkits: &[PathBuf], out: &Path) -> Result<[Command; 1]> {
    let mut command = ctkgen(line)?;
    command
        .args(toolkits.iter().flat_map(|dir| [Path::new("--toolkit"), dir]))
        .arg("--out")
        .arg(out.join("crates"));
    Ok([command])
}

fn fetch(releases: &str) -> Result<Vec<PathBuf>> {
    Ok(ctkgen(&format!("fetch --ctk {releases}"))?
        .read()?
        .lines()
        .map(|dir| Path::new(dir).join("include"))
        .collect())
}

pub fn beside_bindgen(dir: &Path) -> Result<()> {
    let tools = root().join("target/tools/bindgen");
    cargo("install --quiet bindgen-cli --version ~0.73 --root").arg(&tools).run()?;
    let (wrapper, out) = (dir.join("wrapper.h"), dir.join("out"));
    fs::write(&wrapper, "#include <cuda.h>\n#include <cuda_runtime_api.h>\n#include <nvrtc.h>\n")?;
    let bindgen = |include: &PathBuf| {
        let mut command = Command::new(tools.join("bin/bindgen"));
        command.arg(&wrapper).args([
            "--formatter",
            "prettyplease",
            "--allowlist-file",
            &format!("{}/.*", include.display()),
        ]);
        command.arg("--output").arg(out.join("bindings.rs")).args(["--", "-I"]).arg(include);
        command
            .env("LIBCLANG_PATH", setup::libclang_file(CLANG)?)
            .env("CLANG_PATH", format!("/usr/bin/clang-{CLANG}"));
        Ok(command)
    };

    let (one, all) = (fetch("12.2")?, fetch("all")?);
    let [theirs, ours, query, diff, from_spec, from_spec_all] = in_turn(
        [
            &[bindgen(&one[0])?],
            &generate("generate", &one, &out)?,
            &[ctkgen("query CUgraphDeviceNode")?],
            &[ctkgen("diff 12.9 13.0")?],
            &generate("generate --from-spec --ctk 12.2", &[], &out)?,
            &generate("generate --from-spec --ctk all", &[], &out)?,
        ],
        21,
        &out,
    )?;
    row("bindgen, 12.2", theirs, None);
    row("ctkgen generate, 12.2", ours, Some(theirs));
    row("ctkgen query", query, Some(theirs));
    row("ctkgen diff", diff, Some(theirs));
    row("ctkgen generate --from-spec, 12.2", from_spec, Some(theirs));
    row("ctkgen generate --from-spec, every release", from_spec_all, Some(theirs));

    let each = all.iter().map(bindgen).collect::<Result<Vec<_>>>()?;
    let [theirs, ours] = in_turn([&each, &generate("generate", &all, &out)?], 5, &out)?;
    row(&format!("bindgen, {} releases", all.len()), theirs, None);
    row(&format!("ctkgen generate, {} releases", all.len()), ours, Some(theirs));
    Ok(())
}

pub fn scaling(dir: &Path) -> Result<()> {
    let (real, out) = (fetch("12.2")?.pop().context("nothing was fetched")?, dir.join("out"));
    let size = fs::metadata(real.join("cuda.h"))?.len();
    let grown = |times: u64| {
        made_up_toolkit(
            &real,
            &dir.join(format!("size-{times}")),
            12070,
            &made_up_header(times * size),
        )
    };
    let [small, large] = in_turn(
        [&generate("generate", &[grown(1)?], &out)?, &generate("generate", &[grown(10)?], &out)?],
        5,
        &out,
    )?;
    row("12.2 and a header the size of cuda.h", small, None);
    row("12.2 and one ten times the size", large, Some(small));

    let release = |n: u64| {
        made_up_toolkit(
            &real,
            &dir.join(format!("release-{n}")),
            20000 + n / 10 * 1000 + n % 10 * 10,
            &declarations(n),
        )
    };
    let releases = (0..170).map(release).collect::<Result<Vec<_>>>()?;
    let [few, many] = in_turn(
        [&generate("generate", &releases[..17], &out)?, &generate("generate", &releases, &out)?],
        1,
        &out,
    )?;
    row("17 made-up releases", few, None);
    row("170 made-up releases", many, Some(few));
    Ok(())
}

/// The headers in `real` as release `number`, with `extra` after cuda.h.
fn made_up_toolkit(real: &Path, dir: &Path, number: u64, extra: &str) -> Result<PathBuf> {
    command("cp --recursive --symbolic-link").arg(real).arg(dir).run()?;
    let guarded = format!("#ifndef EXTRA\n#define EXTRA\n{extra}#endif\n");
    for (header, extra) in [("cuda.h", &*guarded), ("cuda_runtime_api.h", "")] {
        fs::remove_file(dir.join(header))?;
        fs::write(
            dir.join(header),
            fs::read_to_string(real.join(header))?.replace(" 12020", &format!(" {number}")) + extra,
        )?;
    }
    Ok(dir.to_owned())
}

/// About as many declarations to the byte as cuda.h has.
fn made_up_header(bytes: u64) -> String {
    let comment = format!("/** {} */\n", "Made-up words. ".repeat(500));
    let each = (comment.len() + declarations(0).len()) as u64;
    (0..bytes / each).map(|n| comment.clone() + &declarations(n)).collect()
}

fn declarations(n: u64) -> String {
    let values: String = (0..8).map(|i| format!("MADE_{n}_{i}, ")).collect();
    let mut text =
        format!("typedef enum Kind{n}_enum {{ {values} }} Kind{n};\n#define MADE_FLAG_{n} {n}\n");
    let _ = writeln!(
        text,
        "typedef struct Made{n}_st {{ Kind{n} kind; size_t size; void *data; int more[4]; }} Made{n};"
    );
    (0..4).fold(text, |text, i| {
        text + &format!("CUresult cuMade{n}x{i}(Made{n} *made, CUstream stream, unsigned flags);\n")
    })
}

/// The README's first command on a fresh clone, with the headers cached, and then again.
pub fn first_run(dir: &Path) -> Result<()> {
    fetch("12.2")?;
    let clone = std::env::temp_dir().join(format!("ctkgen-bench-{}", std::process::id()));
    command("git clone --quiet .").arg(&clone).run()?;
    let mut generate = cargo("xtask generate --ctk 12.2");
    generate.current_dir(&clone);
    let generate = [generate];
    let runs = in_turn([&generate, &generate], 1, dir);
    fs::remove_dir_all(&clone)?;
    let [first, second] = runs?;
    row("cargo xtask generate, compiling the tool", first, None);
    row("cargo xtask generate, again", second, None);
    Ok(())
}
