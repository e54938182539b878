//! Generates release-gated Rust bindings from the headers of a CUDA toolkit.
//!
//! Most projects want the `ctkgen` command, or the crates that it has generated. A crate that would
//! rather make its own bindings while it builds uses [`Builder`] in its build.rs:
//!
//! ```no_run
//! fn main() -> Result<(), ctkgen::Error> {
//!     ctkgen::Builder::new().release("12.2").from_spec().write_modules()
//! }
//! ```
//!
//! and includes the result:
//!
//! ```ignore
//! mod cuda {
//!     include!(concat!(env!("OUT_DIR"), "/ctkgen/modules.rs"));
//! }
//!
//! let status = unsafe { cuda::driver::cuInit(0) };
//! ```

mod audit;
mod builder;
mod cli;
mod headers;
mod output;
mod pipeline;
mod specs;
mod verify;

pub use builder::{Builder, Error};
#[doc(hidden)]
pub use cli::run_command_line;
