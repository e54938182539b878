#![doc = include_str!("../README.md")]
// Names, signatures and values are C's, and deprecated items refer to each other.
#![allow(deprecated, non_camel_case_types, non_snake_case, non_upper_case_globals)]
#![allow(clippy::style, clippy::complexity, clippy::approx_constant)]
// A link from a header's comment must mean the same in `per_thread` as at the root.
#![allow(rustdoc::redundant_explicit_links)]

// The modules reach ctk-core through this name, so that they also work outside a crate of their own.
use ::ctk_core;
#[doc(inline)]
pub use ctk_core::{before, requires, since};

include!("root.rs");
