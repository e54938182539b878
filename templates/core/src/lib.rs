#![doc = include_str!("../README.md")]
// Names, signatures and values are C's, and deprecated items refer to each other.
#![allow(deprecated, non_camel_case_types, non_snake_case, non_upper_case_globals)]
#![allow(clippy::style, clippy::complexity, clippy::approx_constant)]

mod error;
mod layout;
mod loader;
mod macros;
mod os;
mod release;
mod search;
#[macro_use]
mod support;

pub use error::LoadError;
pub use release::Release;

/// The CUDA release that this build is for.
pub const RELEASE: Release = include!(concat!(env!("OUT_DIR"), "/release.rs"));

/// For the sys crates of the same version only.
#[doc(hidden)]
pub mod __private {
    pub use crate::loader::{Library, Missing, Slot, Symbol};
    pub use crate::search::Search;
}

#[allow(unused_imports)]
use core::ffi::*;
#[allow(unused_imports)]
use core::fmt;

include!("api.rs");
