//! The contest's program: `PIO.IN` to `PIO.OUT`.

fn main() -> std::process::ExitCode {
    pionki_cli::pio_main()
}
