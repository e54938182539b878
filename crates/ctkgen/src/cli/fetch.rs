//! `ctkgen fetch`.

use std::path::Path;

use anyhow::Result;
use ctkgen_toolkit::{Network, Parts};

use super::Report;
use crate::headers;
use crate::specs::{self, Wanted};

/// Downloads a release's headers into the cache and prints their folder
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ctkgen fetch --ctk 12.2
  CUDA_PATH=$(ctkgen fetch --ctk 12.2 --libraries) cargo run

Packages come through `python3 -m pip download`. CTKGEN_CACHE moves the cache.")]
pub struct Args {
    /// The releases, such as `12.2`, `12.2,12.6` or `all`
    #[arg(long = "ctk", value_name = "RELEASE", value_delimiter = ',', required = true)]
    releases: Vec<Wanted>,

    /// Also unpack the packages' libraries, which are for x86-64 Linux
    #[arg(long)]
    libraries: bool,

    /// Fail if the cache does not have the release
    #[arg(long)]
    offline: bool,
}

pub fn run(args: &Args, specs: Option<&Path>) -> Result<Report> {
    let spec = specs::load(specs)?;
    let releases = specs::expand(&args.releases, &spec.pins.releases());
    let parts = if args.libraries { Parts::HeadersAndLibraries } else { Parts::Headers };
    let network = if args.offline { Network::Offline } else { Network::Allowed };
    let mut report = Report::default();
    for folder in headers::fetch(&spec, &releases, parts, network)? {
        report.line(folder.display());
    }
    Ok(report)
}
