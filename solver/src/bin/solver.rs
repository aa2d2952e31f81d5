//! The `solver` program.

fn main() -> std::process::ExitCode {
    pionki::internal::solver_main()
}
