//! The `einstein` command.

fn main() -> std::process::ExitCode {
    tatung_einstein::cli::main()
}
