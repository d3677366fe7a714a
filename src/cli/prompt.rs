//! Asks about each change, with the keys of `git add -p`.

use dialoguer::Input;

use super::terminal::{BOLD, DIM, Terminal, inline, plural};
use super::{diff, report};
use crate::analysis::Ty;
use crate::engine::{Answer, Question, Reviewer};
use crate::rules::Severity;

const KEYS: &str = "y - make this change
n - leave it
a - make this and the rest of this rule's changes
d - leave this and the rest of this rule's changes
q - stop, and write what was accepted
";

pub struct Prompt<'t>(pub &'t Terminal);

fn read_line(prompt: &str) -> Option<String> {
    Input::<String>::new().with_prompt(prompt).allow_empty(true).interact().ok().map(|line| line.trim().to_owned())
}

/// Asks a question whose answer is no unless it is yes.
pub fn confirm(question: &str) -> bool {
    read_line(&format!("{question} [y/N]")).is_some_and(|answer| matches!(&*answer.to_lowercase(), "y" | "yes"))
}

impl Prompt<'_> {
    fn show(&self, question: &Question) {
        let (terminal, first) = (self.0, &question.diagnostics[0]);
        terminal.tell(&format!("\n{}", diff::coloured(terminal, &question.previews)));
        report::name_private_files(terminal, &question.previews);
        let (changes, remarks): (Vec<_>, Vec<_>) =
            question.diagnostics[1..].iter().partition(|other| other.severity == Severity::Change);
        remarks.into_iter().for_each(|remark| terminal.tell(&report::brief(terminal, remark)));
        let what = match changes.len() {
            0 => report::sentence(terminal, first),
            more => format!("{} ({})", first.summary, plural(more + 1, "place")),
        };
        terminal.tell(&format!("{BOLD}[{}]{BOLD:#} {}\n", inline(first.name), inline(&what)));
        if question.is_guess {
            terminal.tell(&format!("{DIM}This type is a guess: the code does not prove it.{DIM:#}\n"));
        }
    }

    fn another_type(&self) -> Option<Answer> {
        let ty = read_line("Type (nothing to go back)").filter(|ty| !ty.is_empty())?;
        if !Ty::is_valid(&ty) {
            self.0.error("that is not a type; write one such as `string` or `list(number)`");
            return None;
        }
        Some(Answer::Type(ty))
    }
}

impl Reviewer for Prompt<'_> {
    fn asks(&self) -> bool {
        true
    }

    fn review(&self, question: &Question) -> Answer {
        self.show(question);
        let (number, total) = question.progress;
        let (key, help) = if question.offers_choice { ("t,", "t - give another type\n") } else { ("", "") };
        loop {
            let Some(line) = read_line(&format!("({number}/{total}) Apply [y,n,a,d,{key}q,?]")) else {
                return Answer::Abort;
            };
            match &*line.to_lowercase() {
                "y" | "yes" => return Answer::Yes,
                "n" | "no" => return Answer::No,
                "a" => return Answer::All,
                "d" => return Answer::None,
                "q" => return Answer::Quit,
                "t" if question.offers_choice => match self.another_type() {
                    Some(answer) => return answer,
                    None => continue,
                },
                _ => self.0.tell(&format!("{KEYS}{help}Ctrl-C - stop, and write nothing\n")),
            }
        }
    }
}
