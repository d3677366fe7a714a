//! Findings for programs: JSON, SARIF and GitHub's annotations.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rayon::prelude::*;
use serde_json::{Value, json};

use super::sentence;
use crate::cli::terminal::Terminal;
use crate::rules::{self, DIALECT, UNREADABLE};
use crate::{Diagnostic, Location, Plan, Severity};

/// Raised when a field of the JSON is removed or changes its meaning.
const JSON_VERSION: u32 = 1;

fn relative<'a>(plan: &Plan, location: &Location<'a>) -> &'a Path {
    location.path.strip_prefix(plan.workspace.top_level()).unwrap_or(location.path)
}

/// Each finding on a line of its own, between `open` and `close`.
fn document(
    plan: &Plan,
    open: &str,
    close: &str,
    render: impl Fn(&Diagnostic, Vec<(Location, String)>) -> Value + Sync,
) -> String {
    let sources = plan.sources();
    let line = |record| {
        let diagnostic = sources.diagnostic(record);
        format!("\n{}", render(&diagnostic, sources.edits(&diagnostic)))
    };
    format!("{open}{}\n{close}\n", plan.records.par_iter().map(line).collect::<Vec<_>>().join(","))
}

pub fn json(plan: &Plan) -> String {
    let location = |at: &Location| json!({ "path": relative(plan, at).to_string_lossy(), "line": at.line, "column": at.column, "end_line": at.end_line, "end_column": at.end_column });
    document(plan, &format!("{{\"version\":{JSON_VERSION},\"findings\":["), "]}", |diagnostic, edits| {
        json!({
            "rule": diagnostic.name,
            "severity": match diagnostic.severity { Severity::Error => "error", Severity::Change => "change", Severity::Note => "note" },
            "message": diagnostic.message,
            "help": diagnostic.help,
            "location": location(&diagnostic.location),
            "related": diagnostic.related.iter().map(|(phrase, at)| json!({ "message": phrase, "location": location(at) })).collect::<Value>(),
            "edits": edits.iter().map(|(at, text)| json!({ "location": location(at), "text": text })).collect::<Value>(),
        })
    })
}

pub fn sarif(terminal: &Terminal, plan: &Plan) -> String {
    let artifact = |at: &Location| {
        let uri = percent_encoding::percent_encode(relative(plan, at).as_os_str().as_bytes(), UNSAFE_IN_URI);
        json!({ "uri": uri.to_string(), "uriBaseId": "%SRCROOT%" })
    };
    let region = |at: &Location| json!({ "startLine": at.line, "startColumn": at.column, "endLine": at.end_line, "endColumn": at.end_column });
    let physical = |at: &Location| json!({ "artifactLocation": artifact(at), "region": region(at) });
    let describe = |rule: &rules::Rule| json!({ "id": rule.name, "shortDescription": { "text": rule.summary }, "help": { "text": if rule.explanation.is_empty() { rule.summary } else { rule.explanation } } });
    let driver = json!({ "name": "tfmigrate", "version": env!("CARGO_PKG_VERSION"), "rules": rules::all().chain([&DIALECT, &UNREADABLE]).map(describe).collect::<Value>() });
    let open = format!(
        "{{\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\",\"version\":\"2.1.0\",\"runs\":[{{\"tool\":{{\"driver\":{driver}}},\"columnKind\":\"unicodeCodePoints\",\"results\":["
    );
    document(plan, &open, "]}]}", |diagnostic, edits| {
        let related = diagnostic.related.iter().enumerate().map(|(id, (phrase, at))| json!({ "id": id, "physicalLocation": physical(at), "message": { "text": if phrase.is_empty() { "evidence" } else { phrase } } }));
        let mut result = json!({
            "ruleId": diagnostic.name,
            "level": level(diagnostic.severity, "note"),
            "message": { "text": full_message(terminal, diagnostic) },
            "locations": [{ "physicalLocation": physical(&diagnostic.location) }],
            "relatedLocations": related.collect::<Value>(),
        });
        let change = |edits: &[(Location, String)]| {
            let replacements = edits
                .iter()
                .map(|(at, text)| json!({ "deletedRegion": region(at), "insertedContent": { "text": text } }));
            json!({ "artifactLocation": artifact(&edits[0].0), "replacements": replacements.collect::<Value>() })
        };
        if !edits.is_empty() {
            result["fixes"] = json!([{ "description": { "text": diagnostic.summary }, "artifactChanges": edits.chunk_by(|a, b| a.0.path == b.0.path).map(change).collect::<Value>() }]);
        }
        result
    })
}

const UNSAFE_IN_URI: &percent_encoding::AsciiSet =
    &percent_encoding::NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// Notes are left out: GitHub shows only a few annotations, and notes would crowd out the rest.
pub fn github(terminal: &Terminal, plan: &Plan) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let annotation = |diagnostic: &Diagnostic| {
        let at = &diagnostic.location;
        // GitHub refuses columns in an annotation of several lines.
        let columns = if at.line == at.end_line {
            format!(",col={},endColumn={}", at.column, at.end_column)
        } else {
            String::new()
        };
        let (level, file) = (level(diagnostic.severity, "notice"), property(&relative(plan, at).to_string_lossy()));
        format!(
            "::{level} title=tfmigrate ({}),file={file},line={},endLine={}{columns}::{}\n",
            property(diagnostic.name),
            at.line,
            at.end_line,
            data(&full_message(terminal, diagnostic))
        )
    };
    plan.diagnostics()
        .iter()
        .filter(|diagnostic| terminal.is_verbose || diagnostic.severity != Severity::Note)
        .map(annotation)
        .collect()
}

fn level(severity: Severity, note: &'static str) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Change => "warning",
        Severity::Note => note,
    }
}

fn full_message(terminal: &Terminal, diagnostic: &Diagnostic) -> String {
    let sentence = sentence(terminal, diagnostic);
    diagnostic.help.map_or_else(|| sentence.clone(), |help| format!("{sentence}\nhelp: {help}"))
}
