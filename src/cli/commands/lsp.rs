//! `tfmigrate lsp`

use crate::cli::{Exit, Failure};

/// Run as a language server, for an editor: rename, find references, findings and their fixes
#[derive(clap::Args)]
pub struct Args {
    /// Talk on standard input and output, as it always does; some editors pass this
    #[arg(long)]
    stdio: bool,
}

pub fn run(_: Args) -> Result<Exit, Failure> {
    // The protocol asks for status 1 if the editor leaves without a shutdown.
    Ok(Exit::of(!crate::lsp::serve()?))
}
