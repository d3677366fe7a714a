//! The rules. Each reads the workspace and proposes; none does I/O.

pub mod bump;
pub mod edit;
mod finding;
mod fix;
pub mod legacy;
mod moved;
mod names;
pub mod operations;
pub mod providers;
pub mod remove;
pub mod rename;
pub mod restructure;
pub mod rewrite;
pub mod snippet;
pub mod strict;
pub mod syntax;
pub mod types;

pub use finding::{Finding, Proposal, Retype, Severity, Text};
pub use fix::{Applicability, Edits, FileOperation, Fix};

/// Every rule, in the order in which they run.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    let syntax = syntax::CHECKS.into_iter().map(|check| &check.rule);
    [&legacy::UPGRADE, &legacy::LEFTOVERS].into_iter().chain(syntax).chain([&rename::RULE]).chain(types::RULES)
}

/// A family of rules that `--only` and `--skip` can name at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Legacy,
    Syntax,
    Migrations,
    Types,
    /// Findings that no rule owns, and that cannot be turned off.
    Other,
}

impl Group {
    pub const SELECTABLE: [Self; 4] = [Self::Legacy, Self::Syntax, Self::Migrations, Self::Types];

    pub fn name(self) -> &'static str {
        match self {
            Self::Legacy => "legacy",
            Self::Syntax => "syntax",
            Self::Migrations => "migrations",
            Self::Types => "types",
            Self::Other => "other",
        }
    }
}

/// A rule's name and its documentation, from which `tfmigrate rules` and the manual are made.
#[derive(Debug)]
pub struct Rule {
    pub name: &'static str,
    pub group: Group,
    pub summary: &'static str,
    pub explanation: &'static str,
    /// A `main.tf`, which a test runs the rule on.
    pub before: &'static str,
    pub after: &'static str,
    /// The flags that the example needs.
    pub flags: &'static str,
    /// It runs only when it is named.
    pub is_opt_in: bool,
    /// Its changes are small and many, so `-i` asks about those of a file together.
    pub is_minor: bool,
    /// One change of it covers many modules, so the summary counts those.
    pub counts_modules: bool,
    /// The rule of TFLint that finds the same, whose ignore comments hold for this one too.
    pub tflint_rule: Option<&'static str>,
}

/// A rule that a file defines. A built-in [`Rule`] runs it, and gives it its group.
#[derive(Debug, PartialEq, Eq)]
pub struct LoadedRule {
    pub name: String,
    pub summary: String,
}

impl Rule {
    pub const DEFAULT: Self = Self {
        name: "",
        group: Group::Other,
        summary: "",
        explanation: "",
        before: "",
        after: "",
        flags: "",
        is_opt_in: false,
        is_minor: false,
        counts_modules: false,
        tflint_rule: None,
    };

    pub const SYNTAX: Self = Self { group: Group::Syntax, is_minor: true, ..Self::DEFAULT };

    /// Its place in the order in which rules run. That of a command comes last.
    pub fn position(&self) -> usize {
        all().take_while(|rule| *rule != self).count()
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

pub static UNREADABLE: Rule =
    Rule { name: "unreadable", summary: "A file that cannot be read or parsed", ..Rule::DEFAULT };
pub static DIALECT: Rule =
    Rule { name: "dialect", summary: "Code that means one thing in 0.11 and another today", ..Rule::DEFAULT };

/// The candidate that `name` is most likely a slip for.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let scored = candidates.into_iter().map(|candidate| {
        (strsim::normalized_damerau_levenshtein(name, candidate).max(strsim::jaro(name, candidate) - 0.25), candidate)
    });
    scored.filter(|(score, _)| *score >= 0.5).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate)
}

/// "did you mean `x`?", or else the list of all that would do.
pub fn suggestion<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str> + Clone) -> String {
    const SHOWN: usize = 8;
    let names: Vec<String> = candidates.clone().into_iter().take(SHOWN + 1).map(|name| format!("`{name}`")).collect();
    match nearest(name, candidates) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if names.is_empty() => "there are none".to_owned(),
        None if names.len() > SHOWN => format!("expected one of {}, and more", names[..SHOWN].join(", ")),
        None => format!("expected one of {}", names.join(", ")),
    }
}
