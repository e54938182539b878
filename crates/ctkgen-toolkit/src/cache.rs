//! The cache of fetched releases.
//!
//! A release's `include` and `lib` folders each appear by one rename, so one that exists is whole.
//! The release's folder is named after its pinned hashes, so a changed pin is fetched afresh.

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ctkgen_spec::pins::{Package, Pin};

use crate::{Error, archive, pip};

/// Whether a release that the cache lacks may be fetched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Network {
    /// It may.
    Allowed,
    /// It may not.
    Offline,
}

/// What to take from a release's packages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parts {
    /// `include`.
    Headers,
    /// `include`, and the x86-64 Linux libraries in `lib`.
    HeadersAndLibraries,
}

impl Parts {
    fn folders(self) -> &'static [&'static str] {
        match self {
            Parts::Headers => &["include"],
            Parts::HeadersAndLibraries => &["include", "lib"],
        }
    }
}

/// The folder that fetched releases are kept in.
#[derive(Clone, Debug)]
pub struct Cache(PathBuf);

impl Cache {
    /// `CTKGEN_CACHE`, or else `ctkgen` in the user's cache folder.
    pub fn from_env() -> Result<Cache, Error> {
        let var = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let user = || {
            let system = var(if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" });
            Some(system.or_else(|| Some(env::home_dir()?.join(".cache")))?.join("ctkgen"))
        };
        let dir = var("CTKGEN_CACHE").or_else(user).ok_or(Error::NoCache)?;
        std::path::absolute(&dir).map(Cache).map_err(Error::io("locate", &dir))
    }

    /// Where the cache is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The folder that holds `parts` of the pinned release, fetched first if need be.
    pub fn fetch(
        &self,
        pin: &Pin,
        platforms: &[String],
        parts: Parts,
        network: Network,
    ) -> Result<PathBuf, Error> {
        let hash = |package: &Package| {
            let unpinned =
                || Error::Unpinned { package: pip::requirement(package), release: pin.release };
            package.sha256.as_ref().map(|hex| hex.to_lowercase()).ok_or_else(unpinned)
        };
        let hashes = pin.packages.iter().map(hash).collect::<Result<Vec<_>, _>>()?;
        let name = format!("{}-{}", pin.release, &pip::hash(hashes.concat().as_bytes())[..8]);
        let dir = self.0.join(&name);
        let missing = || parts.folders().iter().filter(|folder| !dir.join(folder).is_dir());
        if missing().next().is_none() {
            return Ok(dir);
        }
        if network == Network::Offline {
            return Err(Error::Offline(pin.release));
        }

        fs::create_dir_all(&self.0)
            .map_err(Error::io("create the cache (CTKGEN_CACHE moves it)", &self.0))?;
        let lock_path = self.0.join(format!(".{name}.lock"));
        let lock = File::create(&lock_path).and_then(|file| file.lock().map(|()| file));
        let _lock =
            lock.map_err(Error::io("lock the cache (CTKGEN_CACHE moves it)", &lock_path))?;
        // Another run may have fetched the release while this one waited.
        if missing().next().is_none() {
            return Ok(dir);
        }

        // The lock makes this folder ours, so whatever is in it is what a killed run left.
        let stage = self.0.join(format!(".{name}.partial"));
        let _ = fs::remove_dir_all(&stage);
        let _ = writeln!(io::stderr(), "Fetching CUDA {} into {}", pin.release, dir.display());
        let fetched = stage_release(pin, &hashes, platforms, parts, &stage).and_then(|()| {
            fs::create_dir_all(&dir).map_err(Error::io("create", &dir))?;
            missing().try_for_each(|folder| {
                fs::rename(stage.join(folder), dir.join(folder)).map_err(Error::io("fill", &dir))
            })
        });
        let _ = fs::remove_dir_all(&stage);
        fetched.map(|()| dir)
    }
}

fn stage_release(
    pin: &Pin,
    hashes: &[String],
    platforms: &[String],
    parts: Parts,
    stage: &Path,
) -> Result<(), Error> {
    let wheels = pip::download(&pin.packages, platforms, &stage.join("wheels"))?;
    for ((package, pinned), wheel) in pin.packages.iter().zip(hashes).zip(&wheels) {
        let found = pip::hash_file(wheel)?;
        if found != *pinned {
            return Err(Error::Hash {
                package: pip::requirement(package),
                found,
                pinned: pinned.clone(),
            });
        }
    }
    wheels
        .iter()
        .try_for_each(|wheel| archive::unpack(wheel, stage, parts == Parts::HeadersAndLibraries))
}
