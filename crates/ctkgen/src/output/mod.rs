//! Compares files in memory with a folder. Writing and checking share this one comparison.

mod commit;

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};
use ctkgen_emit::{Files, MARK};

pub use commit::{lock, resolve};

/// Lists the files that ctkgen wrote, so that it removes no others.
const MANIFEST: &str = ".ctkgen-files";

/// Whose an output folder is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    /// A checkout's generated/, in which nobody edits.
    Ctkgen,
    /// One in which a file that has lost its first line has become the user's.
    User,
}

/// What has to happen for a folder to hold some files.
#[derive(Debug, Default)]
pub struct Changes {
    pub dir: PathBuf,
    pub missing: Files,
    pub stale: Files,
    /// Files of ctkgen's that it no longer writes.
    pub left_over: Vec<String>,
    /// Where someone else's file or link stands in the way.
    blocked: BTreeSet<String>,
}

impl Changes {
    /// For a folder in which every one of `files` is ctkgen's to replace.
    pub fn for_spec(dir: &Path, files: Files) -> Result<Changes> {
        Changes::compare(dir, files, |_, _| true)
    }

    /// For an output folder, which may hold other people's files too.
    pub fn for_output(dir: &Path, mut files: Files, owner: Owner) -> Result<Changes> {
        let listed = fs::read_to_string(dir.join(MANIFEST)).unwrap_or_default();
        let is_inside = |path: &&str| {
            Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
        };
        let listed: BTreeSet<&str> = listed.lines().filter(is_inside).collect();
        let manifest = files.keys().fold(format!("# {MARK}\n"), |text, path| text + path + "\n");
        files.insert(MANIFEST.into(), manifest);

        let is_left_over = |path: &&&str| {
            let is_ours = || fs::read(dir.join(path)).is_ok_and(|bytes| is_marked(&bytes));
            !files.contains_key(**path) && obstacle(dir, path).is_none() && is_ours()
        };
        let left_over = listed.iter().filter(is_left_over).map(|&path| path.to_owned()).collect();
        // Cargo rewrites the lockfile, so that one cannot carry the mark.
        let needs_no_mark = |path: &str, old: &[u8]| {
            owner == Owner::Ctkgen || old.is_empty() || path == "Cargo.lock"
        };
        let changes = Changes::compare(dir, files, |path, old| {
            is_marked(old) || (listed.contains(path) && needs_no_mark(path, old))
        })?;
        Ok(Changes { left_over, ..changes })
    }

    fn compare(dir: &Path, files: Files, is_ours: impl Fn(&str, &[u8]) -> bool) -> Result<Changes> {
        if dir.exists() && !dir.is_dir() {
            bail!("{} is not a folder; name another with --out", dir.display());
        }
        let mut changes = Changes { dir: dir.to_owned(), ..Changes::default() };
        for (path, text) in files {
            if let Some(obstacle) = obstacle(dir, &path) {
                changes.blocked.insert(obstacle.into());
                continue;
            }
            match fs::read(dir.join(&path)) {
                Ok(old) if old == text.as_bytes() => {}
                Ok(old) if is_ours(&path, &old) => drop(changes.stale.insert(path, text)),
                Ok(_) => drop(changes.blocked.insert(path)),
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    drop(changes.missing.insert(path, text))
                }
                Err(error) => {
                    return Err(error)
                        .with_context(|| format!("cannot read {}", dir.join(path).display()));
                }
            }
        }
        Ok(changes)
    }

    /// How many files would be written or removed.
    pub fn count(&self) -> usize {
        self.missing.len() + self.stale.len() + self.left_over.len()
    }

    /// A line for each difference.
    pub fn describe(&self) -> Vec<String> {
        let stale = self.stale.keys().chain(&self.blocked).map(|path| ("stale", path));
        let missing = self.missing.keys().map(|path| ("missing", path));
        let all = stale.chain(missing).chain(self.left_over.iter().map(|path| ("left over", path)));
        all.map(|(state, path)| format!("{state}: {}", self.dir.join(path).display())).collect()
    }

    /// Fails if writing would replace someone else's file.
    pub fn check_ours(&self) -> Result<()> {
        if !self.blocked.is_empty() {
            let paths: String = self
                .blocked
                .iter()
                .map(|path| format!("\n  {}", self.dir.join(path).display()))
                .collect();
            bail!(
                "refusing to overwrite what ctkgen did not write:{paths}\nmove that away, or name another folder with --out"
            );
        }
        Ok(())
    }

    /// Makes the changes: all of them or none. Hold [`lock`] from the comparison on.
    pub fn apply(&self) -> Result<()> {
        self.check_ours()?;
        commit::commit(self).with_context(|| {
            format!(
                "cannot write {}, which is as it was; check its permissions and the free space",
                self.dir.display()
            )
        })
    }
}

/// The files in the crates' folders that are neither among `files` nor Cargo's. They are someone
/// else's, so they are reported and never removed.
pub fn strays(dir: &Path, files: &Files) -> Vec<String> {
    let mut pending: Vec<String> =
        files.keys().filter_map(|path| Some(path.split_once('/')?.0.into())).collect();
    pending.dedup();
    let mut strays = Vec::new();
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(dir.join(&folder)).into_iter().flatten().flatten() {
            let path = format!("{folder}/{}", entry.file_name().display());
            match entry.file_type() {
                Ok(kind) if kind.is_dir() => {
                    pending.extend((entry.file_name() != "target").then_some(path))
                }
                _ => strays.extend((!files.contains_key(&path)).then_some(path)),
            }
        }
    }
    strays.sort();
    strays
}

/// Whether a file opens as those that ctkgen writes do.
pub fn is_marked(bytes: &[u8]) -> bool {
    let first = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    String::from_utf8_lossy(first).contains(MARK)
}

/// The part of `path` that exists below `dir` as a link, or as the wrong one of file and folder.
fn obstacle<'a>(dir: &Path, path: &'a str) -> Option<&'a str> {
    let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
    let mut existing = folders
        .chain([path])
        .map_while(|part| Some((part, dir.join(part).symlink_metadata().ok()?)));
    let wrong =
        existing.find(|(part, is)| if *part == path { !is.is_file() } else { !is.is_dir() });
    wrong.map(|(part, _)| part)
}
