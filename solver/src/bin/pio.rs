//! The contest's program: `PIO.IN` to `PIO.OUT`.

fn main() -> std::process::ExitCode {
    pionki::internal::pio_main()
}
