//! A finding as text: at length with its source line, or on one line.

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};

use super::severity_name;
use crate::cli::terminal::{BOLD, DIM, ERROR, NOTE, Terminal, inline, printable};
use crate::{Diagnostic, Location, Severity};

/// How many places of one finding are shown, unless all are asked for.
const MAX_PLACES: usize = 12;
/// A longer line is generated code, which no one reads, and quoting it for each of its findings would take quadratic time.
const MAX_QUOTED_LINE: usize = 2000;

fn place(terminal: &Terminal, location: &Location) -> String {
    format!("{}:{}", terminal.path(location.path), location.line)
}

/// The message with its evidence: "`port` is number: terraform.tfvars:17, used as count at main.tf:55".
pub fn sentence(terminal: &Terminal, diagnostic: &Diagnostic) -> String {
    let cite = |&(phrase, ref location): &(&str, Location)| match phrase {
        "" => place(terminal, location),
        _ => format!("{phrase} at {}", place(terminal, location)),
    };
    let shown = if terminal.is_verbose { usize::MAX } else { MAX_PLACES };
    let mut evidence: Vec<String> = diagnostic.related.iter().take(shown).map(cite).collect();
    evidence.extend(
        diagnostic.related.len().checked_sub(shown).filter(|&more| more > 0).map(|more| format!("and {more} more")),
    );
    if evidence.is_empty() {
        diagnostic.message.to_owned()
    } else {
        format!("{}: {}", diagnostic.message, evidence.join(", "))
    }
}

/// One line, then any next step.
pub fn brief(terminal: &Terminal, diagnostic: &Diagnostic) -> String {
    let label = match diagnostic.severity {
        Severity::Error => format!("{ERROR}error{ERROR:#}: "),
        Severity::Note => format!("{NOTE}note{NOTE:#}: "),
        Severity::Change => String::new(),
    };
    let help = match (diagnostic.caveat, diagnostic.help) {
        (Some(caveat), _) => format!(" {DIM}({}){DIM:#}", inline(caveat)),
        (None, Some(help)) => format!("\n  {}", printable(help).replace('\n', "\n  ")),
        (None, None) => String::new(),
    };
    let text = format!(
        "{label}{}: {}{help}\n",
        inline(&place(terminal, &diagnostic.location)),
        inline(&sentence(terminal, diagnostic))
    );
    // Paths stay whole, so that they can be clicked.
    let on_screen = |columns| {
        textwrap::Options::new(columns)
            .subsequent_indent("  ")
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
    };
    match terminal.columns() {
        Some(columns) => text.lines().map(|line| textwrap::fill(line, on_screen(columns)) + "\n").collect(),
        None => text,
    }
}

/// Exactly one line, in the form that editors and `grep` take.
pub fn concise(terminal: &Terminal, diagnostic: &Diagnostic) -> String {
    let style = match diagnostic.severity {
        Severity::Error => ERROR,
        Severity::Change => BOLD,
        Severity::Note => NOTE,
    };
    format!(
        "{}:{}: {style}{}[{}]{style:#} {}\n",
        inline(&place(terminal, &diagnostic.location)),
        diagnostic.location.column,
        severity_name(diagnostic.severity),
        inline(diagnostic.name),
        inline(&sentence(terminal, diagnostic))
    )
}

/// As rustc prints it.
pub fn with_source(terminal: &Terminal, width: usize, diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Change => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let lists_places = diagnostic.severity == Severity::Error;
    let title = if lists_places { diagnostic.message.to_owned() } else { sentence(terminal, diagnostic) };
    let mut group = level.primary_title(inline(&title)).id(inline(diagnostic.name)).element(excerpt(
        terminal,
        &diagnostic.location,
        AnnotationKind::Primary,
        "",
    ));
    if lists_places {
        let shown = if terminal.is_verbose { usize::MAX } else { MAX_PLACES };
        for (phrase, location) in diagnostic.related.iter().take(shown) {
            let is_repeat = (location.path, location.line) == (diagnostic.location.path, diagnostic.location.line);
            group = group.elements((!is_repeat).then(|| excerpt(terminal, location, AnnotationKind::Context, phrase)));
            if (is_repeat || is_whole_file(location) || quotable(location).is_none()) && !phrase.is_empty() {
                group = group.element(Level::NOTE.message(inline(phrase)));
            }
        }
        if let Some(more) = diagnostic.related.len().checked_sub(shown).filter(|&more| more > 0) {
            group = group.element(Level::NOTE.message(format!("and {more} more places; `--verbose` shows them")));
        }
    }
    let group = group.elements(diagnostic.help.map(|help| Level::HELP.message(printable(help))));
    Renderer::styled().term_width(width).render(&[group]) + "\n\n"
}

fn is_whole_file(location: &Location) -> bool {
    (location.line, location.column, location.end_line, location.end_column) == (1, 1, 1, 1)
}

fn quotable<'a>(location: &Location<'a>) -> Option<&'a str> {
    location.source.filter(|line| line.len() <= MAX_QUOTED_LINE)
}

fn excerpt<'a>(terminal: &Terminal, location: &Location<'a>, kind: AnnotationKind, label: &str) -> Element<'a> {
    let path = inline(&terminal.path(location.path));
    let is_whole_file = is_whole_file(location);
    let Some(line) = quotable(location).filter(|_| !is_whole_file) else {
        let origin = Origin::path(path);
        return if is_whole_file { origin } else { origin.line(location.line).char_column(location.column) }.into();
    };
    let offset = |column: usize| line.char_indices().nth(column - 1).map_or(line.len(), |(offset, _)| offset);
    let end = if location.end_line == location.line { offset(location.end_column) } else { line.len() };
    let annotation = kind.span(offset(location.column)..end).label((!label.is_empty()).then(|| inline(label)));
    Snippet::source(line).line_start(location.line).path(path).annotation(annotation).into()
}
