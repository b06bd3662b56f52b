//! The `typein` command, built again here because cargo gives tests only their own package's binaries.

fn main() -> std::process::ExitCode {
    typein::main()
}
