//! Findings for programs: JSON, SARIF and GitHub's annotations.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::{sentence, severity_name};
use crate::cli::terminal::{Terminal, portable_bytes};
use crate::rules::{self, DIALECT, UNREADABLE};
use crate::{Diagnostic, Location, Plan, Severity};

/// Raised when a field of the JSON is removed or changes its meaning.
const JSON_VERSION: u32 = 1;

#[derive(Serialize)]
struct Report {
    version: u32,
    findings: Vec<Box<RawValue>>,
}

#[derive(Serialize)]
struct SarifLog {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [SarifRun; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifRun {
    tool: Value,
    column_kind: &'static str,
    results: Vec<Box<RawValue>>,
}

fn relative(plan: &Plan, location: &Location) -> Vec<u8> {
    portable_bytes(location.path.strip_prefix(plan.workspace.top_level()).unwrap_or(location.path))
}

/// Each finding as JSON text, which is far smaller than its tree of values.
fn rendered(plan: &Plan, render: impl Fn(&Diagnostic, Vec<(Location, String)>) -> Value + Sync) -> Vec<Box<RawValue>> {
    let sources = plan.sources();
    let one = |record| {
        let diagnostic = sources.diagnostic(record);
        serde_json::value::to_raw_value(&render(&diagnostic, sources.edits(&diagnostic))).unwrap_or_default()
    };
    plan.records.par_iter().map(one).collect()
}

/// With each finding on a line of its own.
fn document(envelope: &impl Serialize) -> String {
    serde_json::to_string_pretty(envelope).unwrap_or_default() + "\n"
}

/// Every built-in rule, and any other that has a finding.
fn sarif_rules(plan: &Plan) -> Vec<Value> {
    let describe = |name: &str, summary: &str, explanation: &str| {
        let help = if explanation.is_empty() { summary } else { explanation };
        json!({ "id": name, "shortDescription": { "text": summary }, "help": { "text": help } })
    };
    let mut names = FxHashSet::default();
    let mut described = Vec::new();
    for rule in rules::all().chain([&DIALECT, &UNREADABLE]) {
        names.insert(rule.name);
        described.push(describe(rule.name, rule.summary, rule.explanation));
    }
    for finding in plan.records.iter().map(|record| &record.finding) {
        if names.insert(finding.rule_name()) {
            described.push(describe(finding.rule_name(), finding.rule_summary(), ""));
        }
    }
    described
}

pub fn json(plan: &Plan) -> String {
    let location = |at: &Location| json!({ "path": String::from_utf8_lossy(&relative(plan, at)), "line": at.line, "column": at.column, "end_line": at.end_line, "end_column": at.end_column });
    let findings = rendered(plan, |diagnostic, edits| {
        json!({
            "rule": diagnostic.name,
            "severity": severity_name(diagnostic.severity),
            "message": diagnostic.message,
            "help": diagnostic.help,
            "location": location(&diagnostic.location),
            "related": diagnostic.related.iter().map(|(phrase, at)| json!({ "message": phrase, "location": location(at) })).collect::<Value>(),
            "edits": edits.iter().map(|(at, text)| json!({ "location": location(at), "text": text })).collect::<Value>(),
        })
    });
    document(&Report { version: JSON_VERSION, findings })
}

pub fn sarif(terminal: &Terminal, plan: &Plan) -> String {
    let artifact = |at: &Location| {
        let uri = percent_encoding::percent_encode(&relative(plan, at), UNSAFE_IN_URI).to_string();
        json!({ "uri": uri, "uriBaseId": "%SRCROOT%" })
    };
    let region = |at: &Location| json!({ "startLine": at.line, "startColumn": at.column, "endLine": at.end_line, "endColumn": at.end_column });
    let physical = |at: &Location| json!({ "artifactLocation": artifact(at), "region": region(at) });
    let driver = json!({ "name": "tfmigrate", "version": env!("CARGO_PKG_VERSION"), "rules": sarif_rules(plan) });
    let results = rendered(plan, |diagnostic, edits| {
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
    });
    let run = SarifRun { tool: json!({ "driver": driver }), column_kind: "unicodeCodePoints", results };
    document(&SarifLog { schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] })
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
        let (level, file) =
            (level(diagnostic.severity, "notice"), property(&String::from_utf8_lossy(&relative(plan, at))));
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
