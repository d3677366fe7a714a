//! The `tfmigrate` command.

/// Parsing allocates a great deal from several threads, which the system allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    tfmigrate::run_command_line()
}
