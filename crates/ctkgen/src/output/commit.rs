//! Changes many files of a folder so that a failure or a kill leaves it whole, old or new.
//!
//! A twin of the folder in its new state is built beside it from hard links, and the two are
//! exchanged in one step. The original is then brought up to date out of sight and exchanged back,
//! so a shell that stands in it is not left in a deleted folder.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rayon::prelude::*;

use super::Changes;

const STAGE: &str = ".ctkgen-stage";

/// Keeps other runs away from `dir` until dropped. The lock is on the folder above it, since `dir`
/// itself is exchanged. A system that cannot lock a folder goes without.
pub fn lock(dir: &Path) -> Option<File> {
    let real = resolve(dir).ok()?;
    create_parent(&real).ok()?;
    let (above, file) = real.parent().and_then(|above| Some((above, File::open(above).ok()?)))?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        let _ = writeln!(io::stderr(), "Waiting for another program's lock on {}", above.display());
    }
    file.lock().ok().map(|()| file)
}

/// `dir` as an absolute path, without links if it exists.
pub fn resolve(dir: &Path) -> io::Result<PathBuf> {
    dir.canonicalize().or_else(|_| std::path::absolute(dir))
}

pub(super) fn commit(changes: &Changes) -> io::Result<()> {
    let dir = resolve(&changes.dir)?;
    let name =
        OsString::from_iter([".".as_ref(), dir.file_name().unwrap_or_default(), STAGE.as_ref()]);
    let (beside, inside) = (dir.with_file_name(name), dir.join(STAGE));
    let clear = || [&beside, &inside].map(fs::remove_dir_all);
    // What is there now is what a killed run left.
    let _ = clear();
    let outcome = if changes.count() == 0 {
        Ok(())
    } else if !dir.exists() {
        stage(changes, &beside).and_then(|()| fs::rename(&beside, &dir))
    } else {
        // A mount point, or a folder on a system without the exchange, gets one rename a file.
        // Those come after everything is written, so only a kill among them leaves a mixture, which
        // the next run completes.
        swap(changes, &dir, &beside).or_else(|_| {
            let _ = clear();
            let rename = |path: &str, _: &str| fs::rename(inside.join(path), dir.join(path));
            stage(changes, &inside).and_then(|()| update(changes, &dir, rename))
        })
    };
    let _ = clear();
    outcome
}

/// Fails only before anything has changed.
fn swap(changes: &Changes, dir: &Path, twin: &Path) -> io::Result<()> {
    mirror(dir, twin)?;
    // A file is unlinked before it is replaced, since the two folders share it.
    let vacant = |path: &str| match fs::remove_file(twin.join(path)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(twin.join(path)),
    };
    update(changes, twin, |path, text| fs::write(vacant(path)?, text))?;
    let mut known = HashSet::new();
    visit_files(twin, &mut |_, identity| known.extend([identity]));
    exchange(twin, dir)?;
    // The names have changed places. If this fails the twin stays in place, and it is whole.
    let link = |path: &str, _: &str| fs::hard_link(dir.join(path), vacant(path)?);
    let _ = update(changes, twin, link).and_then(|()| exchange(twin, dir));
    // What another program wrote meanwhile is in the folder that is about to be deleted.
    visit_files(twin, &mut |path, identity| {
        let relative = path.strip_prefix(twin).unwrap_or(path);
        let is_replaced = relative.to_str().is_some_and(|name| {
            changes.stale.contains_key(name) || changes.left_over.iter().any(|old| old == name)
        });
        if !known.contains(&identity) && !is_replaced {
            let _ = create_parent(&dir.join(relative))
                .and_then(|()| fs::rename(path, dir.join(relative)));
        }
    });
    Ok(())
}

/// Calls `visit` with each file below `dir`, and with its path and time, which tell it from a later one.
fn visit_files(dir: &Path, visit: &mut impl FnMut(&Path, (PathBuf, Option<SystemTime>))) {
    for entry in fs::read_dir(dir).into_iter().flatten().flatten() {
        match entry.metadata() {
            Ok(metadata) if metadata.is_dir() => visit_files(&entry.path(), visit),
            metadata => {
                visit(&entry.path(), (entry.path(), metadata.and_then(|m| m.modified()).ok()))
            }
        }
    }
}

fn written(changes: &Changes) -> impl ParallelIterator<Item = (&String, &String)> {
    changes.stale.par_iter().chain(&changes.missing)
}

/// Creates the folders below `dir` that the written files go in.
fn create_folders(changes: &Changes, dir: &Path) -> io::Result<()> {
    let paths = changes.stale.keys().chain(changes.missing.keys());
    let folders: BTreeSet<&str> = paths.filter_map(|path| Some(path.rsplit_once('/')?.0)).collect();
    folders.into_iter().try_for_each(|folder| fs::create_dir_all(dir.join(folder)))
}

fn create_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

fn stage(changes: &Changes, stage: &Path) -> io::Result<()> {
    fs::create_dir_all(stage)?;
    create_folders(changes, stage)?;
    written(changes).try_for_each(|(path, text)| fs::write(stage.join(path), text))
}

/// Removes the left-over files from `dir`, and has `place` put in each new one, given its path and text.
fn update(
    changes: &Changes,
    dir: &Path,
    place: impl Fn(&str, &str) -> io::Result<()> + Sync,
) -> io::Result<()> {
    create_folders(changes, dir)?;
    changes.left_over.iter().try_for_each(|path| fs::remove_file(dir.join(path)))?;
    written(changes).try_for_each(|(path, text)| place(path, text))?;
    for path in &changes.left_over {
        // This removes a folder only if it is empty.
        let mut folders = path.rmatch_indices('/').map(|(end, _)| dir.join(&path[..end]));
        let _ = folders.try_for_each(fs::remove_dir);
    }
    Ok(())
}

fn mirror(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            mirror(&entry.path(), &copy)?
        } else {
            fs::hard_link(entry.path(), copy)?
        }
    }
    fs::set_permissions(to, from.metadata()?.permissions())
}

#[cfg(target_os = "linux")]
fn exchange(a: &Path, b: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
}

#[cfg(not(target_os = "linux"))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
