//! The command line: the only code that prints.

mod args;
mod commands;
mod diff;
mod pager;
mod progress;
mod prompt;
mod report;
mod signals;
mod terminal;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;

use args::CommandLine;
use terminal::Terminal;

/// How a command ended, short of failing to run.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Clean = 0,
    /// Something needs a person or, for `check`, a change is pending.
    Attention = 1,
}

impl Exit {
    fn of(needs_attention: bool) -> Self {
        if needs_attention { Self::Attention } else { Self::Clean }
    }
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Run(#[from] crate::Error),
    #[error("cannot print: {0}")]
    Output(#[from] io::Error),
    #[error(transparent)]
    Text(#[from] crate::rules::snippet::BadText),
    #[error("{0}")]
    Usage(String),
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    // This thread is one of the workers, which saves a heap. A pool that exists already will do too.
    let _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
    let args = CommandLine::parse();
    let terminal = Terminal::new(&args.output);
    match args.command.run(&terminal) {
        Ok(exit) => ExitCode::from(exit as u8),
        Err(failure) => {
            terminal.error(&failure.to_string());
            ExitCode::from(2)
        }
    }
}

/// A reader that has seen enough, as `head` soon has, is no failure.
fn unless_pipe_closed(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
