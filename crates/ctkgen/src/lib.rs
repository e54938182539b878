//! Generates release-gated Rust bindings from the headers of a CUDA toolkit.

mod cli;
mod headers;
mod output;
mod pipeline;
mod specs;

#[doc(hidden)]
pub use cli::run_command_line;
