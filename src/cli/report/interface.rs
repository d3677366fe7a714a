//! A module's interface, and the changes to it, as text and as Markdown.

use comfy_table::presets::NOTHING;
use comfy_table::{ContentArrangement, Table};

use crate::cli::terminal::{Terminal, inline};
use crate::interface::{Confidence, Difference, Entry, Interface, What, version_step};

fn users(entry: &Entry, limit: usize) -> String {
    let mut words: Vec<String> = entry.used_by.iter().take(limit).cloned().collect();
    words
        .extend(entry.used_by.len().checked_sub(limit).filter(|&more| more > 0).map(|more| format!("and {more} more")));
    words.extend(entry.unused.then(|| "(unused)".to_owned()));
    words.join(", ")
}

fn default(entry: &Entry) -> &str {
    entry.default.as_deref().unwrap_or("(required)")
}

pub fn tables(terminal: &Terminal, interface: &Interface) -> String {
    let limit = if terminal.is_verbose { usize::MAX } else { 3 };
    let table = |header: &[&str], rows: Vec<Vec<String>>| {
        let mut table = Table::new();
        table
            .load_style(NOTHING)
            .set_content_arrangement(ContentArrangement::Dynamic)
            .set_width(terminal.width().try_into().unwrap_or(u16::MAX))
            .set_header(header);
        for row in rows {
            let mut row = comfy_table::Row::from(row.iter().map(|cell| inline(cell)));
            if !terminal.is_verbose {
                row.max_height(3);
            }
            table.add_row(row);
        }
        for column in table.column_iter_mut() {
            column.set_padding((0, 2));
        }
        // A name is never broken, so that it can be copied and searched for.
        table.column_mut(0).map(|names| names.set_constraint(comfy_table::ColumnConstraint::ContentWidth));
        table.trim_fmt() + "\n"
    };
    let variable = |entry: &Entry| {
        vec![
            entry.name.clone(),
            entry.ty.clone().unwrap_or_else(|| "-".to_owned()),
            default(entry).to_owned(),
            users(entry, limit),
        ]
    };
    let output = |entry: &Entry| {
        vec![entry.name.clone() + if entry.sensitive { " (sensitive)" } else { "" }, users(entry, limit)]
    };
    let variables =
        table(&["VARIABLE", "TYPE", "DEFAULT", "SET BY"], interface.variables.iter().map(variable).collect());
    format!("{variables}\n{}", table(&["OUTPUT", "READ BY"], interface.outputs.iter().map(output).collect()))
}

/// Text for a cell of a Markdown table, in which nothing is markup.
fn cell(text: &str) -> String {
    inline(text).chars().flat_map(|c| "\\`*_[]<>|&~".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

fn code(text: &str) -> String {
    if text.contains(['`', '|']) { cell(text) } else { format!("`{}`", inline(text)) }
}

pub fn markdown_tables(interface: &Interface) -> String {
    let description = |entry: &Entry| cell(entry.description.as_deref().unwrap_or_default());
    let variable = |entry: &Entry| {
        format!(
            "| {} | {} | {} | {} |\n",
            code(&entry.name),
            description(entry),
            code(entry.ty.as_deref().unwrap_or("any")),
            code(default(entry))
        )
    };
    let output = |entry: &Entry| format!("| {} | {} |\n", code(&entry.name), description(entry));
    let (variables, outputs): (String, String) =
        (interface.variables.iter().map(variable).collect(), interface.outputs.iter().map(output).collect());
    format!(
        "## Inputs\n\n| Name | Description | Type | Default |\n|---|---|---|---|\n{variables}\n## Outputs\n\n| Name | Description |\n|---|---|\n{outputs}"
    )
}

/// What happened, with each name and expression passed through `quote`.
fn describe(change: &Difference, quote: fn(&str) -> String) -> String {
    let (kind, name) = (change.kind.keyword(), quote(&change.name));
    let shown = |text: &Option<String>| quote(text.as_deref().unwrap_or("any"));
    match &change.what {
        What::Renamed { from, confidence } => {
            let confidence = match confidence {
                Confidence::Recorded => "in a migration file",
                Confidence::High => "high confidence",
                Confidence::Low => "low confidence",
            };
            format!("{kind} {} renamed to {name} ({confidence})", quote(from))
        }
        What::Removed => format!("{kind} {name} removed"),
        What::Added => format!("{kind} {name} added"),
        What::NewlyRequired => format!("{kind} {name} is newly required"),
        What::NoLongerRequired => format!("{kind} {name} is no longer required"),
        What::Type { from, to } => format!("{kind} {name} changed type from {} to {}", shown(from), shown(to)),
        What::Default { from, to } => format!("{kind} {name} changed default from {} to {}", shown(from), shown(to)),
        What::Sensitivity { sensitive: true } => format!("{kind} {name} is now sensitive"),
        What::Sensitivity { sensitive: false } => format!("{kind} {name} is no longer sensitive"),
    }
}

pub fn changes(changes: &[Difference]) -> String {
    let shortened = |text: &str| {
        if text.chars().count() > 70 {
            inline(&text.chars().take(67).collect::<String>()) + "..."
        } else {
            inline(text)
        }
    };
    changes
        .iter()
        .map(|change| {
            format!(
                "{:<10} {}  {}\n",
                if change.breaking { "breaking" } else { "compatible" },
                change.step(),
                describe(change, shortened)
            )
        })
        .collect()
}

pub fn upgrade_guide(revision: &str, changes: &[Difference]) -> String {
    let is_rename = |change: &Difference| matches!(change.what, What::Renamed { .. });
    let section = |title: &str, advice: &str, wanted: &dyn Fn(&Difference) -> bool| {
        let items: String = changes
            .iter()
            .filter(|change| wanted(change))
            .map(|change| format!("- {}\n", describe(change, code)))
            .collect();
        if items.is_empty() { items } else { format!("\n## {title}\n\n{advice}{items}") }
    };
    [
        format!("# Upgrading from {}\n\nThis is a {} release.\n", cell(revision), version_step(changes)),
        section("Renames", "`tfmigrate bump` makes those that are in a migration file.\n\n", &is_rename),
        section("Other breaking changes", "Check each call against these.\n\n", &|change| {
            change.breaking && !is_rename(change)
        }),
        section("Compatible changes", "", &|change| !change.breaking),
    ]
    .concat()
}
