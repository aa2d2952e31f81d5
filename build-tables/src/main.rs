//! The `build-tables` program.

fn main() -> std::process::ExitCode {
    pionki_build_tables::cli::main()
}
