//! Where a declaration comes from: its header, its optional feature and its Doxygen group.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use ctkgen_model::{Item, Kind, Name};

use crate::Location;
use crate::clang::{Cursor, File, Unit};
use crate::source::STANDARD_DIR;

/// The headers of a unit whose declarations are bound.
pub(crate) struct Origins<'u>(HashMap<File<'u>, Header>);

struct Header {
    path: Arc<str>,
    feature: Option<String>,
    /// The offsets at which groups start. The first, at 0, is the header's own name.
    groups: Vec<(usize, Name)>,
}

impl<'u> Origins<'u> {
    /// `feature` gives the feature that a line of the main file is for.
    pub fn new<'a>(unit: &'u Unit, feature: impl Fn(u32) -> Option<&'a str>) -> Self {
        let mut inclusions = unit.inclusions();
        inclusions.sort_by_key(|&(_, line)| line);
        let mut headers = HashMap::new();
        for (file, line) in inclusions {
            let path = file.path();
            if !path.starts_with(STANDARD_DIR) {
                headers.entry(file).or_insert_with(|| Header {
                    groups: groups(&path, unit.contents(file)),
                    feature: feature(line).map(str::to_owned),
                    path: path.into(),
                });
            }
        }
        Origins(headers)
    }

    /// Whether `cursor` is in one of the library's headers.
    pub fn has(&self, cursor: Cursor<'u>) -> bool {
        cursor.position().is_some_and(|position| self.0.contains_key(&position.file))
    }

    /// The item that `cursor` declares as `kind`, if it is in one of the library's headers.
    pub fn item(&self, cursor: Cursor<'u>, kind: Kind) -> Option<(Item, Location)> {
        let position = cursor.position()?;
        let header = self.0.get(&position.file)?;
        let (_, group) = header.groups.iter().rfind(|(start, _)| *start <= position.offset)?;
        let item = Item {
            kind,
            group: group.clone(),
            feature: header.feature.clone(),
            only: None,
            deprecated: cursor.is_deprecated(),
        };
        Some((item, Location { file: header.path.clone(), line: position.line }))
    }
}

/// A header's Doxygen groups. Each reaches to the next, since NVIDIA's closing marks do not balance.
fn groups(path: &str, text: &[u8]) -> Vec<(usize, Name)> {
    let file_name = Path::new(path).file_name().unwrap_or_default().to_string_lossy();
    let own = [&file_name, "other.h"].into_iter().find_map(|name: &str| name.parse().ok());
    let opened = memchr::memmem::find_iter(text, "group ").filter_map(|offset| {
        let (before, after) = (&text[..offset], text[offset + "group ".len()..].trim_ascii_start());
        let command = before.strip_suffix(b"def").or_else(|| before.strip_suffix(b"addto"))?;
        let word = after.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_').next()?;
        let name = str::from_utf8(word).ok()?.parse().ok()?;
        matches!(command.last(), Some(b'\\' | b'@')).then_some((offset, name))
    });
    own.map(|name| (0, name)).into_iter().chain(opened).collect()
}
