//! Shows long text in the user's pager, as git does.

use std::env;
use std::io::{self, Write};
use std::process::{Child, Command, Stdio};

use super::signals::uninterrupted;
use super::unless_pipe_closed;

pub struct Pager(Child);

impl Pager {
    /// Starts `$PAGER`, or `less`. `None` if that is empty or does not start.
    pub fn start() -> Option<Self> {
        let words = shell_words::split(&env::var("PAGER").unwrap_or_else(|_| "less".to_owned())).ok()?;
        let (program, arguments) = words.split_first()?;
        // Quit if it fits after all, pass colours on, and leave the text on the screen.
        let less_flags = env::var_os("LESS").unwrap_or_else(|| "FRX".into());
        Command::new(program).args(arguments).env("LESS", less_flags).stdin(Stdio::piped()).spawn().ok().map(Self)
    }

    /// Returns once the user has left the pager. Until then, Ctrl-C is the pager's to handle.
    pub fn show(mut self, text: &str) -> io::Result<()> {
        uninterrupted(|| {
            let written = self.0.stdin.take().map_or(Ok(()), |mut input| input.write_all(text.as_bytes()));
            self.0.wait()?;
            unless_pipe_closed(written)
        })?
    }
}
