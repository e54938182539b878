//! The `ctkgen` command, for the tests to run.

fn main() -> std::process::ExitCode {
    ctkgen::run_command_line()
}
