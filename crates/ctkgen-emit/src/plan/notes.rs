//! What the generated documentation says about an item, in this project's own words.

use ctkgen_model::{Os, Releases, describe_releases};
use ctkgen_spec::Config;

use super::Shape;
use super::def::{Def, Fallback};

/// The lines that document `shape`. `present` has the releases with any shape of the same name.
pub fn notes(shape: &Shape, present: &Releases, all: &Releases, reference: &str) -> Vec<String> {
    let describe = |releases: &Releases| describe_releases(releases, all);
    let mut lines = vec![format!("In CUDA {}.", describe(present))];
    if shape.releases != *present {
        lines.push(format!("This form is that of {}.", describe(&shape.releases)));
    }
    if !shape.deprecated.is_empty() {
        lines.push(format!("Deprecated in {}.", describe(&shape.deprecated)));
    }
    lines.extend(shape.feature.iter().map(|feature| format!("Needs feature `{feature}`.")));
    lines.extend(
        shape.only.map(|os| format!("On {}.", if os == Os::Linux { "Linux" } else { "Windows" })),
    );
    lines.extend(shape.def.symbol().map(|symbol| format!("Calls the symbol `{symbol}`.")));
    if let Def::Function(function) = &shape.def {
        if function.sets_flag.is_some() {
            lines.push(
                "Asks for per-thread streams unless the flags ask for the legacy one.".into(),
            );
        }
        match function.fallback {
            Fallback::Status => {}
            Fallback::Text(_) => lines.push("Returns a fixed string if that is missing.".into()),
            Fallback::Zeroed => {
                lines.push("Does nothing and returns zeros if that is missing.".into())
            }
        }
    }
    lines.push(reference.into());
    lines
}

/// The line that links to the manual's page for `group`.
pub fn reference(group: &str, config: &Config) -> String {
    // Doxygen doubles each underscore in a page's name.
    let page = config.group_page.as_ref().filter(|_| !group.ends_with(".h"));
    let page = page.map(|page| page.replace("{group}", &group.replace('_', "__")));
    format!("See [NVIDIA's reference]({}{}).", config.manual, page.unwrap_or_default())
}
