//! Gets hold of the toolkits that a command is to read, and reads them.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
pub use ctkgen_loader::layout::TOOLKIT_VARIABLES;
use ctkgen_loader::layout::path_in;
use ctkgen_model::Releases;
use ctkgen_parse::{Comments, Parsed};
use ctkgen_spec::{Config, Spec};
use ctkgen_toolkit::{Cache, Network, Parts, Query, Target, Toolkit};

use crate::specs::{self, Wanted};

/// Which headers to use.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Choice {
    /// The releases, such as `12.2`, `12.2,12.6` or `all`
    #[arg(long = "ctk", value_name = "RELEASE", value_delimiter = ',')]
    pub releases: Vec<Wanted>,

    /// Read these headers instead of fetching: a toolkit, its include folder, a sysroot, a
    /// site-packages folder, a wheel or an archive. Repeat it for a toolkit in several parts
    /// [default without --ctk: $CUDA_PATH, else $CUDA_HOME]
    #[arg(long = "toolkit", value_name = "DIR")]
    pub toolkits: Vec<PathBuf>,

    /// The target, which chooses among those that a toolkit has
    #[arg(long, value_name = "TRIPLE")]
    pub target: Option<Target>,

    /// Never fetch or install anything
    #[arg(long)]
    pub offline: bool,
}

impl Choice {
    pub fn network(&self) -> Network {
        if self.offline { Network::Offline } else { Network::Allowed }
    }

    /// The toolkits chosen, oldest first, fetched where none is named.
    pub fn toolkits(&self, spec: &Spec) -> Result<Vec<Toolkit>> {
        let releases = specs::expand(&self.releases, &spec.pins.releases());
        if !self.toolkits.is_empty() {
            return find(spec, &self.toolkits, &releases, self.target.as_ref());
        }
        if !self.releases.is_empty() {
            let folders = fetch(spec, &releases, Parts::Headers, self.network())?;
            return find(spec, &folders, &releases, None)
                .context("the cache is damaged; delete that folder");
        }
        let (variable, root) = named_toolkit().context(
            "no release is chosen; pass --ctk 12.2 or --toolkit DIR, or set CUDA_PATH or CUDA_HOME",
        )?;
        find(spec, &[root], &releases, self.target.as_ref())
            .with_context(|| format!("cannot use {variable}"))
    }

    /// The releases chosen, which the spec must have, and any toolkits that had to tell them.
    pub fn recorded(&self, spec: &Spec) -> Result<(Releases, Vec<Toolkit>)> {
        let recorded = spec.recorded();
        if recorded.is_empty() {
            bail!("the spec has no api.yaml files; generate without --from-spec to make them");
        }
        let named = self.toolkits.is_empty() && !self.releases.is_empty();
        let toolkits = if named { Vec::new() } else { self.toolkits(spec)? };
        let mut releases = specs::expand(&self.releases, &recorded);
        releases.extend(toolkits.iter().map(|toolkit| toolkit.release));
        specs::check_known(&releases, &recorded)?;
        Ok((releases, toolkits))
    }
}

/// The toolkit that the environment names, and the variable that does.
fn named_toolkit() -> Option<(&'static str, PathBuf)> {
    TOOLKIT_VARIABLES.into_iter().find_map(|name| Some((name, path_in(name)?)))
}

/// The cache's folder for each of `releases`.
pub fn fetch(
    spec: &Spec,
    releases: &Releases,
    parts: Parts,
    network: Network,
) -> Result<Vec<PathBuf>> {
    specs::check_known(releases, &spec.pins.releases())?;
    let cache = Cache::from_env()?;
    let pins = releases.iter().filter_map(|&release| spec.pins.get(release));
    pins.map(|pin| Ok(cache.fetch(pin, &spec.pins.platforms, parts, network)?)).collect()
}

fn find(
    spec: &Spec,
    paths: &[PathBuf],
    releases: &Releases,
    target: Option<&Target>,
) -> Result<Vec<Toolkit>> {
    let configs = spec.libraries.iter().map(|library| &library.config);
    let headers = configs.flat_map(|config| {
        let optional = config.features.values().flat_map(|feature| &feature.headers);
        config.headers.iter().chain(config.packages.keys()).chain(optional)
    });
    let headers: Vec<&str> = headers.map(String::as_str).collect();
    Ok(ctkgen_toolkit::find(Query { paths, releases, target, headers: &headers })?)
}

/// What each of the spec's libraries has in one toolkit. `None` for an optional one that it lacks.
pub fn parse(spec: &Spec, toolkit: &Toolkit, comments: Comments) -> Result<Vec<Option<Parsed>>> {
    toolkit.check(spec)?;
    let configs: Vec<&Config> = spec.libraries.iter().map(|library| &library.config).collect();
    Ok(ctkgen_parse::parse(&configs, &toolkit.include_dirs, comments)?)
}
