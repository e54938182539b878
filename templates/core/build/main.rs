//! Chooses the release, once for the whole dependency graph, and tells the sys crates.

mod choose;
#[path = "../src/layout.rs"]
mod layout;
#[path = "../src/release.rs"]
mod release;

use std::env;
use std::fmt::Write;
use std::path::Path;
use std::process::ExitCode;

use choose::{Inputs, Toolkit};
use release::Release;

include!("known.rs");

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), String> {
    let target = var("TARGET");
    if var("CARGO_CFG_TARGET_POINTER_WIDTH") != "64" {
        return Err(format!(
            "CUDA and these bindings need a 64-bit target, and {target} is not one"
        ));
    }
    let arch = var("CARGO_CFG_TARGET_ARCH");
    let toolkit = Toolkit::find(&arch, target == var("HOST"));
    watch(toolkit.as_ref());

    let feature = |name: &str| choose::parse(name.strip_prefix("CARGO_FEATURE_CTK_")?, '_');
    let choice = choose::choose(&Inputs {
        known: KNOWN,
        version: Some(var("CTK_VERSION")).filter(|text| !text.is_empty()),
        feature: env::vars_os().filter_map(|(name, _)| feature(name.to_str()?)).max(),
        toolkit: toolkit.as_ref(),
        docs_rs: env::var_os("DOCS_RS").is_some(),
    })?;
    let release = choice.release;
    if let Some(warning) = choice.warning {
        println!("cargo:warning={warning}");
    }

    let mut features = String::new();
    for &known in KNOWN {
        if known <= release {
            let feature = choose::feature_name(known);
            println!("cargo:rustc-cfg=feature=\"{feature}\"");
            let _ = write!(features, "{feature},");
        }
    }
    println!("cargo:rustc-env=CTK_REASON={}", choice.reason);
    println!("cargo:release={release}");
    println!("cargo:features={features}");
    if let Some(toolkit) = &toolkit {
        let mut dirs = String::new();
        for dir in &layout::library_dirs(&toolkit.root, &arch) {
            let _ = write!(dirs, "{}\t", dir.display());
        }
        println!("cargo:library_dirs={dirs}");
        println!("cargo:toolkit_root={}", toolkit.root.display());
        if let Some(found) = toolkit.release {
            println!("cargo:toolkit_release={found}");
        }
    }
    write("release.rs", &format!("Release::new({}, {})", release.major, release.minor))?;
    write("macros.rs", &macros(release))
}

fn var(name: &str) -> String {
    env::var_os(name).unwrap_or_default().to_string_lossy().into_owned()
}

/// Has Cargo choose again when an input changes.
fn watch(toolkit: Option<&Toolkit>) {
    for variable in ["CTK_VERSION", "DOCS_RS"].iter().chain(&layout::TOOLKIT_VARIABLES) {
        println!("cargo:rerun-if-env-changed={variable}");
    }
    let Some(Toolkit { root, header: Some(header), .. }) = toolkit else { return };
    // Cargo compares times, and packages keep old ones. A folder's time shows that a file in it
    // was replaced, and a link's that it leads to another toolkit.
    let watched = if root.is_symlink() { Some(&**root) } else { header.parent() };
    println!("cargo:rerun-if-changed={}", watched.unwrap_or(header).display());
}

/// `__reached!` has an arm for every release that a library could name, held here or not.
fn macros(release: Release) -> String {
    let mut arms = String::new();
    for major in 7..=release.major + 10 {
        for minor in 0..=release.minor.max(15) {
            let taken = if Release::new(major, minor) <= release { "$a" } else { "$b" };
            let _ = writeln!(
                arms,
                "(\"{major}.{minor}\" $a:tt $b:tt) => {{ $crate::__paste! {taken} }};"
            );
        }
    }
    let export = "#[doc(hidden)] #[macro_export] macro_rules!";
    format!(
        "{export} __release {{ () => {{ \"{release}\" }} }}\n\
         {export} __reached {{\n{arms}($other:tt $a:tt $b:tt) => {{ ::core::compile_error! {{ \
         ::core::concat!(\"expected a CUDA release such as \\\"{release}\\\", found \", \
         ::core::stringify!($other), \" (a macro must pass it on as a `tt`)\") }} }};\n}}\n"
    )
}

fn write(name: &str, text: &str) -> Result<(), String> {
    let path = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join(name);
    std::fs::write(&path, text).map_err(|error| format!("cannot write {}: {error}", path.display()))
}
