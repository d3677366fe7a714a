//! The commands that describe tfmigrate itself.

use std::path::PathBuf;

use clap::CommandFactory;

use crate::cli::args::CommandLine;
use crate::cli::terminal::{BOLD, Terminal, print_raw};
use crate::cli::{Exit, Failure};
use crate::rules::{self, Group, Rule, suggestion};
use crate::{Error, schema};

/// List the rules, or explain one
#[derive(clap::Args)]
pub struct RulesArgs {
    /// The rule to explain
    rule: Option<String>,
    /// Print all of them as the manual's page
    #[arg(long, hide = true)]
    markdown: bool,
}

pub fn rules(terminal: &Terminal, args: &RulesArgs) -> Result<Exit, Failure> {
    let text = match &args.rule {
        None if args.markdown => page(),
        Some(name) if Group::SELECTABLE.iter().all(|group| group.name() != name) => {
            let names: Vec<&str> = rules::all().map(|rule| rule.name).collect();
            let rule = rules::all()
                .find(|rule| rule.name == name)
                .ok_or_else(|| Error::UnknownRule(name.clone(), suggestion(name, names)))?;
            explanation(rule)
        }
        group => Group::SELECTABLE
            .into_iter()
            .filter(|own| group.as_ref().is_none_or(|name| name == own.name()))
            .map(listing)
            .collect(),
    };
    terminal.print(&text)?;
    Ok(Exit::Clean)
}

fn listing(group: Group) -> String {
    let lines: String = rules::all()
        .filter(|rule| rule.group == group)
        .map(|rule| format!("  {:<20} {}\n", rule.name, rule.summary.replace('`', "")))
        .collect();
    format!("{BOLD}{}{BOLD:#}\n{lines}", group.name())
}

fn explanation(rule: &Rule) -> String {
    let indented = |code| textwrap::indent(code, "    ");
    let (name, group, text) = (rule.name, rule.group.name(), textwrap::fill(rule.explanation, 78));
    format!(
        "{BOLD}{name}{BOLD:#} ({group}): {}\n\n{text}\n\nBefore:\n\n{}\nAfter `{}`:\n\n{}",
        rule.summary,
        indented(rule.before),
        command(rule),
        indented(rule.after)
    )
}

fn command(rule: &Rule) -> String {
    format!("tfmigrate apply --only {} {}", rule.name, rule.flags).trim_end().to_owned()
}

/// `docs/rules.md`
fn page() -> String {
    let rows: String = rules::all()
        .map(|rule| format!("| [`{0}`](#{0}) | {1} | {2} |\n", rule.name, rule.group.name(), rule.summary))
        .collect();
    let section = |rule: &Rule| {
        let text = textwrap::fill(
            &format!("{}. {}", rule.summary, rule.explanation),
            textwrap::Options::new(100).word_splitter(textwrap::WordSplitter::NoHyphenation),
        );
        format!(
            "\n## {}\n\n{text}\n\n```hcl\n{}```\n\nAfter `{}`:\n\n```hcl\n{}```\n",
            rule.name,
            rule.before,
            command(rule),
            rule.after
        )
    };
    let head = "# Rules\n\n<!-- Written by `tfmigrate rules --markdown` from the rules' own text. -->\n\nRules run in this order. `--only` and `--skip` take rules or groups.\n\n| Rule | Group | What it does |\n|---|---|---|\n";
    format!("{head}{rows}{}", rules::all().map(section).collect::<String>())
}

pub fn completions(shell: clap_complete::Shell) -> Result<Exit, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CommandLine::command(), "tfmigrate", &mut script);
    print_raw(&script)?;
    Ok(Exit::Clean)
}

/// One page, with a section for each command.
pub fn man() -> Result<Exit, Failure> {
    let (mut command, mut page) = (CommandLine::command().disable_help_subcommand(true), Vec::new());
    command.build();
    clap_mangen::Man::new(command.clone()).render(&mut page)?;
    for subcommand in command.get_subcommands().filter(|subcommand| !subcommand.is_hide_set()) {
        let (man, mut section) = (clap_mangen::Man::new(subcommand.clone()), Vec::new());
        man.render_synopsis_section(&mut section)?;
        man.render_options_section(&mut section)?;
        let section = String::from_utf8_lossy(&section).replace(".SH ", ".SS ");
        page.extend(format!(".SH \"TFMIGRATE {}\"\n{section}", subcommand.get_name().to_uppercase()).bytes());
    }
    print_raw(&page)?;
    Ok(Exit::Clean)
}

pub fn schema_digest(files: &[PathBuf], are_releases: bool) -> Result<Exit, Failure> {
    let digest = if are_releases { schema::digest_of_releases(files) } else { schema::digest_of(files) };
    print_raw(digest.map_err(Error::from)?.as_bytes())?;
    Ok(Exit::Clean)
}
