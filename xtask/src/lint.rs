//! `cargo xtask lint`.

use anyhow::Result;

use crate::shell::{Run, cargo, command, root};

/// The workspaces that use the generated crates.
const CONSUMERS: [&str; 3] = ["examples", "tests/bench/ours", "tests/programs"];

pub fn run() -> Result<()> {
    cargo("fmt --all --check").run()?;
    for folder in CONSUMERS {
        cargo("fmt --all --check").current_dir(root().join(folder)).run()?;
    }
    // The templates are in no crate until they are generated.
    let templates = command("git ls-files templates/*.rs").read()?;
    command("rustfmt --check --edition 2021").args(templates.lines()).run()?;

    // Clippy runs the compiler's own checks too.
    cargo("clippy --workspace --all-targets -- -D warnings").run()?;
    cargo("doc --workspace --no-deps --lib").env("RUSTDOCFLAGS", "-D warnings").run()?;
    let workspaces = CONSUMERS.into_iter().chain(["generated"]);
    for (folder, release) in workspaces.flat_map(|folder| [(folder, "12.2"), (folder, "latest")]) {
        // The second round also covers the code for linking.
        let features = if release == "latest" { " --all-features" } else { "" };
        cargo(&format!("clippy --workspace --all-targets{features} -- -D warnings"))
            .args(["-D", "clippy::undocumented_unsafe_blocks"])
            .current_dir(root().join(folder))
            .env("CTK_VERSION", release)
            .env("CARGO_TARGET_DIR", root().join("target/lint").join(release))
            .run()?;
    }
    Ok(())
}
