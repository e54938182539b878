//! The rules that choose a build's release.

use std::path::{Path, PathBuf};

use super::layout::{TOOLKIT_VARIABLES, path_in, prefixes};
use super::release::Release;
use super::scan;

/// Where NVIDIA's installers put the toolkit. It has the host's release, so cross builds ignore it.
const DEFAULT_TOOLKIT: &str = "/usr/local/cuda";

/// The release when nothing else decides. Changing it would change what programs build for.
const DEFAULT_RELEASE: Release = Release::new(12, 0);

/// A toolkit on disk.
pub struct Toolkit {
    /// The variable that names it, or `None` for the default one.
    pub variable: Option<&'static str>,
    pub root: PathBuf,
    /// Its cuda.h, if it has one for the target.
    pub header: Option<PathBuf>,
    pub release: Option<Release>,
}

impl Toolkit {
    /// The toolkit that a build for `arch` goes by.
    pub fn find(arch: &str, native: bool) -> Option<Toolkit> {
        for &variable in &TOOLKIT_VARIABLES {
            if let Some(root) = path_in(variable) {
                return Some(Toolkit::at(root, Some(variable), arch));
            }
        }
        if !native {
            return None;
        }
        match Toolkit::at(Path::new(DEFAULT_TOOLKIT).to_path_buf(), None, arch) {
            Toolkit { header: None, .. } => None,
            toolkit => Some(toolkit),
        }
    }

    fn at(root: PathBuf, variable: Option<&'static str>, arch: &str) -> Toolkit {
        for prefix in &*prefixes(&root, arch) {
            let header = prefix.join("include/cuda.h");
            if header.is_file() {
                let release = read_release(&header);
                return Toolkit { variable, root, header: Some(header), release };
            }
        }
        Toolkit { variable, root, header: None, release: None }
    }

    fn describe(&self) -> String {
        match self.variable {
            Some(variable) => format!("{variable}={}", self.root.display()),
            None => format!("{}", self.root.display()),
        }
    }
}

/// What has a say in the choice.
pub struct Inputs<'a> {
    /// The releases that these crates hold, oldest first. Never empty.
    pub known: &'a [Release],
    /// The value of `CTK_VERSION`, empty if it is not set.
    pub version: &'a str,
    /// The highest release feature that is on.
    pub feature: Option<Release>,
    pub toolkit: Option<&'a Toolkit>,
    pub docs_rs: bool,
}

/// The release to build for.
pub struct Choice {
    pub release: Release,
    /// Ends up in the program, so it holds no path.
    pub reason: String,
    pub warning: Option<String>,
}

/// Applies the rules, or says why the build has to stop.
pub fn choose(inputs: &Inputs<'_>) -> Result<Choice, String> {
    let Inputs { known, version, toolkit, .. } = *inputs;
    let (oldest, newest) = (known[0], known[known.len() - 1]);
    let chosen = |release, reason| Ok(Choice { release, reason, warning: None });
    // Crates for few releases keep the features of older ones, which then mean nothing.
    let feature = match inputs.feature {
        Some(feature) if feature >= oldest => Some(Feature::new(feature, known)),
        _ => None,
    };

    if !version.is_empty() {
        let release = match (version.as_bytes(), scan::release(version)) {
            (b"latest", _) => newest,
            (_, Some(release)) if holds(known, release) => release,
            _ => {
                return Err(format!(
                    "CTK_VERSION={version} is not `latest` or a release that these bindings hold \
                     ({}).\n\
                     To make bindings for another toolkit: ctkgen generate --toolkit DIR --out DIR",
                    list(known)
                ));
            }
        };
        return match feature {
            Some(feature) if feature.means > release => {
                Err(feature.too_new(&format!("CTK_VERSION={version}"), release))
            }
            _ => chosen(release, String::from("as CTK_VERSION asked")),
        };
    }
    match (feature, toolkit) {
        (Some(feature), Some(named @ &Toolkit { variable: Some(_), release: Some(limit), .. }))
            if feature.means > limit =>
        {
            Err(feature.too_new(&format!("the toolkit at {}", named.describe()), limit))
        }
        (Some(Feature { name, means }), _) => chosen(means, format!("as feature `{name}` asked")),
        (None, Some(toolkit)) => from_toolkit(toolkit, known),
        (None, None) => {
            let has_default = holds(known, DEFAULT_RELEASE) && !inputs.docs_rs;
            chosen(if has_default { DEFAULT_RELEASE } else { newest }, String::from("the default"))
        }
    }
}

/// A release feature that is on.
struct Feature {
    name: String,
    /// Its own release, or in crates that leave that out, the next.
    means: Release,
}

impl Feature {
    fn new(own: Release, known: &[Release]) -> Feature {
        let name = feature_name(own);
        for &release in known {
            if release >= own {
                return Feature { name, means: release };
            }
        }
        Feature { name, means: own }
    }

    fn too_new(&self, source: &str, limit: Release) -> String {
        let Feature { name, means } = self;
        format!(
            "feature `{name}` needs CUDA {means}, but {source} is CUDA {limit}.\n\
             To see which crate turns it on: cargo tree -e features -i ctk-core\n\
             Turn the feature off, or build for a later toolkit."
        )
    }
}

fn from_toolkit(toolkit: &Toolkit, known: &[Release]) -> Result<Choice, String> {
    let place = toolkit.describe();
    let Some(found) = toolkit.release else {
        return Err(format!(
            "{place} has no cuda.h with a CUDA_VERSION for this target.\n\
             Point it at a toolkit's root, or set CTK_VERSION to one of {}.\n\
             To make bindings for a toolkit: ctkgen generate --toolkit DIR --out DIR",
            list(known)
        ));
    };
    let generate = format!("ctkgen generate --toolkit {} --out DIR", toolkit.root.display());
    let Some(release) = nearest(known, found) else {
        return Err(format!(
            "the toolkit at {place} is CUDA {found}, and these bindings hold only {}.\n\
             To make bindings for it: {generate}\n\
             To build for another release anyway, set CTK_VERSION.",
            list(known)
        ));
    };
    let mut warning = None;
    if release.minor != found.minor {
        warning = Some(format!(
            "the toolkit at {place} is CUDA {found}, which these bindings do not hold; building \
             for {release}. For all of {found}: {generate}"
        ));
    }
    let reason =
        format!("after the toolkit at {}", toolkit.variable.unwrap_or("the default place"));
    Ok(Choice { release, reason, warning })
}

/// The last of `known` that is `wanted` or a lower minor of its major.
fn nearest(known: &[Release], wanted: Release) -> Option<Release> {
    let mut nearest = None;
    for &release in known {
        if release.major == wanted.major && release.minor <= wanted.minor {
            nearest = Some(release);
        }
    }
    nearest
}

fn holds(known: &[Release], wanted: Release) -> bool {
    matches!(nearest(known, wanted), Some(release) if release.minor == wanted.minor)
}

fn read_release(header: &Path) -> Option<Release> {
    let Ok(text) = std::fs::read(header) else { return None };
    scan::defined_number(&text, "CUDA_VERSION").map(Release::from_number)
}

pub fn feature_name(release: Release) -> String {
    format!("ctk-{}-{}", release.major, release.minor)
}

fn list(releases: &[Release]) -> String {
    let mut text = String::new();
    for release in releases {
        text = format!("{text}{}{release}", if text.is_empty() { "" } else { ", " });
    }
    text
}
