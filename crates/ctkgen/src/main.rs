//! The `ctkgen` command.

/// Reading headers and printing Rust are mostly small allocations. This also serves libclang's.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    ctkgen::run_command_line()
}
