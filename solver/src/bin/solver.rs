//! The `solver` program.

fn main() -> std::process::ExitCode {
    pionki_cli::solver_main()
}
