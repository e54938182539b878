//! The `ctkgen` command.

fn main() -> std::process::ExitCode {
    ctkgen::run_command_line()
}
