//! Where output goes, and how users' text is kept from being taken for control codes.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use dialoguer::console::Term;

use super::args::Output;
use super::pager::Pager;
use super::unless_pipe_closed;
use crate::workspace::{real_path, relative_to};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
pub const NOTE: Style = AnsiColor::BrightCyan.on_default().bold();

pub struct Terminal {
    pub is_quiet: bool,
    pub is_verbose: bool,
    may_page: bool,
    current_dir: PathBuf,
    columns: Option<usize>,
}

impl Terminal {
    pub fn new(output: &Output) -> Self {
        let choice = match output.color {
            clap::ColorChoice::Auto => ColorChoice::Auto,
            clap::ColorChoice::Always => ColorChoice::Always,
            clap::ColorChoice::Never => ColorChoice::Never,
        };
        choice.write_global();
        Self {
            is_quiet: output.quiet,
            is_verbose: output.verbose,
            columns: Term::stderr().size_checked().map(|(_, columns)| columns.into()),
            current_dir: real_path(".").unwrap_or_default(),
            may_page: !output.no_pager,
        }
    }

    pub fn can_ask(&self) -> bool {
        io::stdin().is_terminal() && io::stderr().is_terminal()
    }

    /// Whether a person, and not a program, reads standard output.
    pub fn is_for_a_person(&self) -> bool {
        io::stdout().is_terminal() || AutoStream::choice(&io::stdout()) != ColorChoice::Never
    }

    /// The width of the screen, if standard error goes to one.
    pub fn columns(&self) -> Option<usize> {
        self.columns
    }

    pub fn width(&self) -> usize {
        self.columns.unwrap_or(140)
    }

    /// A path as the user would type it here.
    pub fn path(&self, path: &Path) -> String {
        let relative = relative_to(&self.current_dir, path);
        if relative.starts_with("../../../../") { path.to_string_lossy().into_owned() } else { relative }
    }

    /// Prints styled text on standard output.
    pub fn print(&self, text: &str) -> io::Result<()> {
        unless_pipe_closed(anstream::stdout().lock().write_all(text.as_bytes()))
    }

    /// The same for a diff or report. If that is longer than the screen, it is paged, under `overview`.
    pub fn page(&self, text: &str, overview: impl FnOnce() -> String) -> io::Result<()> {
        let rows = Term::stdout().size_checked().map(|(rows, _)| usize::from(rows));
        if rows.is_none_or(|rows| text.lines().nth(rows).is_none()) {
            return self.print(text);
        }
        let text = if self.is_quiet { text.to_owned() } else { overview() + text };
        match self.may_page.then(Pager::start).flatten() {
            None => self.print(&text),
            Some(pager) if AutoStream::choice(&io::stdout()) == ColorChoice::Never => {
                pager.show(&anstream::adapter::strip_str(&text).to_string())
            }
            Some(pager) => pager.show(&text),
        }
    }

    /// Prints styled text on standard error. If that is gone there is no one to tell.
    pub fn tell(&self, text: &str) {
        let _ = anstream::stderr().lock().write_all(text.as_bytes());
    }

    pub fn error(&self, message: &str) {
        let here = format!("{}{MAIN_SEPARATOR}", self.current_dir.display());
        let message = if here.len() > 2 { message.replace(&here, "") } else { message.to_owned() };
        self.tell(&format!("{ERROR}error{ERROR:#}: {}\n", without_commands(&message)));
    }

    pub fn note(&self, message: &str) {
        if !self.is_quiet {
            self.tell(&format!("{NOTE}note{NOTE:#}: {}\n", without_commands(message)));
        }
    }
}

/// Prints bytes on standard output exactly as they are.
pub fn print_raw(bytes: &[u8]) -> io::Result<()> {
    print_all([bytes])
}

pub fn print_all(parts: impl IntoIterator<Item: AsRef<[u8]>>) -> io::Result<()> {
    let mut stdout = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let written = parts.into_iter().try_for_each(|part| stdout.write_all(part.as_ref()));
    unless_pipe_closed(written.and_then(|()| stdout.flush()))
}

/// `text` with control characters, other than tabs and line breaks, made visible.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_hidden = |c: char| {
        c.is_control() && !matches!(c, '\n' | '\t') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(is_hidden) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|c| if is_hidden(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// The same, with any line that a CI runner would take for a command joined to the line before.
fn without_commands(text: &str) -> String {
    let mut safe = String::new();
    for (number, line) in printable(text).split('\n').enumerate() {
        let is_command = line.trim_start().starts_with([':', '#']);
        safe.extend([
            if number == 0 {
                ""
            } else if is_command {
                "\\n"
            } else {
                "\n"
            },
            line,
        ]);
    }
    safe
}

/// The same, for text that must stay on one line.
pub fn inline(text: &str) -> String {
    printable(text).replace('\n', "\\n")
}

/// A path as git and URIs spell it, with `/` between its parts on every system.
pub fn portable_bytes(path: &Path) -> Vec<u8> {
    let slash = |&byte: &u8| if std::path::is_separator(char::from(byte)) { b'/' } else { byte };
    path.as_os_str().as_encoded_bytes().iter().map(slash).collect()
}

pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
