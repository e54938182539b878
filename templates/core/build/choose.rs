//! The rules that choose a build's release.

use std::path::{Path, PathBuf};

use super::layout::{TOOLKIT_VARIABLES, path_in, prefixes};
use super::release::Release;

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
        let named = TOOLKIT_VARIABLES.iter().find_map(|&name| Some((Some(name), path_in(name)?)));
        let (variable, root) = named.or_else(|| native.then(|| (None, DEFAULT_TOOLKIT.into())))?;
        let mut headers = prefixes(&root, arch).into_iter().map(|dir| dir.join("include/cuda.h"));
        let header = headers.find(|header| header.is_file());
        let release = header.as_deref().and_then(read_release);
        (variable.is_some() || header.is_some()).then_some(Toolkit {
            variable,
            root,
            header,
            release,
        })
    }

    fn describe(&self) -> String {
        match self.variable {
            Some(variable) => format!("{variable}={}", self.root.display()),
            None => self.root.display().to_string(),
        }
    }
}

/// What has a say in the choice.
pub struct Inputs<'a> {
    /// The releases that these crates hold, oldest first. Never empty.
    pub known: &'a [Release],
    /// The value of `CTK_VERSION`.
    pub version: Option<String>,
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
    let Inputs { known, toolkit, .. } = *inputs;
    let (oldest, newest) = (known[0], known[known.len() - 1]);
    let chosen =
        |release, reason: &str| Ok(Choice { release, reason: reason.into(), warning: None });
    // Crates for few releases keep the features of older ones, which then mean nothing.
    let feature = inputs.feature.filter(|&feature| feature >= oldest);

    if let Some(text) = &inputs.version {
        let release = if text == "latest" { Some(newest) } else { parse(text, '.') };
        let release = release.filter(|release| known.contains(release)).ok_or_else(|| {
            format!(
                "CTK_VERSION={text} is not `latest` or a release that these bindings hold ({}).\n\
                 To make bindings for another toolkit: ctkgen generate --toolkit DIR --out DIR",
                list(known)
            )
        })?;
        check_feature(known, feature, release, &format!("CTK_VERSION={text}"))?;
        return chosen(release, "as CTK_VERSION asked");
    }
    if let Some(feature) = feature {
        if let Some(toolkit @ Toolkit { variable: Some(_), release: Some(limit), .. }) = toolkit {
            check_feature(
                known,
                Some(feature),
                *limit,
                &format!("the toolkit at {}", toolkit.describe()),
            )?;
        }
        return chosen(
            held(known, feature),
            &format!("as feature `{}` asked", feature_name(feature)),
        );
    }
    if let Some(toolkit) = toolkit {
        return from_toolkit(toolkit, known);
    }
    let release =
        if known.contains(&DEFAULT_RELEASE) && !inputs.docs_rs { DEFAULT_RELEASE } else { newest };
    chosen(release, "the default")
}

/// The release that a feature means: its own, or in crates that leave that out, the next.
fn held(known: &[Release], feature: Release) -> Release {
    known.iter().copied().find(|&release| release >= feature).unwrap_or(feature)
}

fn check_feature(
    known: &[Release],
    feature: Option<Release>,
    limit: Release,
    source: &str,
) -> Result<(), String> {
    match feature {
        Some(feature) if held(known, feature) > limit => Err(format!(
            "feature `{}` needs CUDA {}, but {source} is CUDA {limit}.\n\
             To see which crate turns it on: cargo tree -e features -i ctk-core\n\
             Turn the feature off, or build for a later toolkit.",
            feature_name(feature),
            held(known, feature)
        )),
        _ => Ok(()),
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
    let nearest =
        known.iter().rev().find(|release| release.major == found.major && **release <= found);
    let &release = nearest.ok_or_else(|| {
        format!(
            "the toolkit at {place} is CUDA {found}, and these bindings hold only {}.\n\
             To make bindings for it: {generate}\n\
             To build for another release anyway, set CTK_VERSION.",
            list(known)
        )
    })?;
    let warning = (release != found).then(|| {
        format!(
            "the toolkit at {place} is CUDA {found}, which these bindings do not hold; building \
             for {release}. For all of {found}: {generate}"
        )
    });
    let reason =
        format!("after the toolkit at {}", toolkit.variable.unwrap_or("the default place"));
    Ok(Choice { release, reason, warning })
}

fn read_release(header: &Path) -> Option<Release> {
    String::from_utf8_lossy(&std::fs::read(header).ok()?).lines().find_map(|line| {
        let mut words =
            line.trim_start_matches(['\u{feff}', ' ', '\t']).strip_prefix('#')?.split_whitespace();
        let defines = words.next()? == "define" && words.next()? == "CUDA_VERSION";
        words.next().filter(|_| defines)?.parse().ok().map(Release::from_number)
    })
}

/// Reads `12.2` or `12.2.140`, with `separator` for the dots.
pub fn parse(text: &str, separator: char) -> Option<Release> {
    let mut numbers = text.split(separator).map(|part| part.parse().ok());
    let release = Release::new(numbers.next()??, numbers.next()??);
    matches!((numbers.next(), numbers.next()), (None | Some(Some(_)), None)).then_some(release)
}

pub fn feature_name(release: Release) -> String {
    format!("ctk-{}-{}", release.major, release.minor)
}

fn list(releases: &[Release]) -> String {
    let bracketed = format!("{releases:?}");
    bracketed[1..bracketed.len() - 1].into()
}
