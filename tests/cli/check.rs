//! `check` and its formats.

use serde_json::{Value, json};

use crate::common::{items, wrapped};
use crate::support::Tree;

#[test]
fn exits_with_1_until_the_changes_are_made() {
    let tree = wrapped(&["main.tf"]);
    for format in ["text", "json", "sarif", "github"] {
        tree.run_unchanged(&format!("check --format {format}")).exits(1);
    }
    tree.run("apply --yes").exits(0);
    assert_eq!(tree.run("check").exits(0).stdout, "");
    assert_eq!(tree.run("check --format json").exits(0).json()["findings"], json!([]));
    assert_eq!(tree.run("check --format sarif").exits(0).json()["runs"][0]["results"], json!([]));
}

#[test]
fn a_note_alone_does_not_fail() {
    Tree::new(&[("main.tf", "variable \"x\" {}\n")]).run("check").exits(0).says("`x` is left untyped");
}

#[test]
fn text_shows_the_line_and_a_caret() {
    let expected = r#"warning[unwrap]: this string is only an interpolation
 --> main.tf:2:7
  |
2 |   a = "${path.cwd}"
  |       ^^^^^^^^^^^^^

"#;
    assert_eq!(wrapped(&["main.tf"]).run("check").says("Would change 1 file").stdout, expected);
}

#[test]
fn json_is_versioned_and_holds_the_edits() {
    let at = |column, end| json!({ "path": "main.tf", "line": 2, "column": column, "end_line": 2, "end_column": end });
    let finding = json!({
        "rule": "unwrap",
        "severity": "change",
        "message": "this string is only an interpolation",
        "help": null,
        "location": at(7, 20),
        "related": [],
        "edits": [{ "location": at(7, 10), "text": "" }, { "location": at(18, 20), "text": "" }],
    });
    assert_eq!(wrapped(&["main.tf"]).run("check --format json").json(), json!({ "version": 1, "findings": [finding] }));
}

#[test]
fn sarif_describes_each_rule_that_it_cites() {
    let tree = wrapped(&["a b/main.tf"]);
    tree.write("broken/main.tf", "a = (\n");
    let sarif = tree.run("check --format sarif").json();
    assert_eq!(sarif["version"], "2.1.0");
    let run = &sarif["runs"][0];
    let mut found = Vec::new();
    for result in items(&run["results"]) {
        assert!(items(&run["tool"]["driver"]["rules"]).iter().any(|rule| rule["id"] == result["ruleId"]), "{result}");
        let uri = &result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"];
        found.push([uri, &result["level"]].map(|value| value.as_str().unwrap()));
    }
    found.sort_unstable();
    assert_eq!(found, [["a%20b/main.tf", "warning"], ["broken/main.tf", "error"]]);
}

#[test]
fn sarif_fixes_give_what_apply_gives() {
    // Columns count code points, and the later rules' places must still be those of the file on disk.
    let text = "locals {\n  é = [\"😀\", \"${var.a}\", var.b.0]\n}\n\nvariable \"a\" {\n  default = \"x\"\n}\n";
    let tree = Tree::new(&[("main.tf", text)]);
    let sarif = tree.run("check --from 0.12 --format sarif").json();
    let mut replacements: Vec<_> = items(&sarif["runs"][0]["results"])
        .iter()
        .flat_map(|result| items(&result["fixes"][0]["artifactChanges"][0]["replacements"]))
        .map(|replacement| {
            let region = &replacement["deletedRegion"];
            let start = offset(text, &region["startLine"], &region["startColumn"]);
            let end = offset(text, &region["endLine"], &region["endColumn"]);
            (start, end, replacement["insertedContent"]["text"].as_str().unwrap())
        })
        .collect();
    replacements.sort_by_key(|&(start, end, _)| (start, end));
    let mut fixed = text.to_owned();
    replacements.into_iter().rev().for_each(|(start, end, new)| fixed.replace_range(start..end, new));

    tree.run("apply --from 0.12 --yes").exits(0).says("unwrap").says("legacy-index").says("missing-type");
    assert_eq!(fixed, tree.read("main.tf"));
}

fn offset(text: &str, line: &Value, column: &Value) -> usize {
    let [lines, columns] = [line, column].map(|number| number.as_u64().unwrap() as usize - 1);
    let start: usize = text.split_inclusive('\n').take(lines).map(str::len).sum();
    start + text[start..].chars().take(columns).map(char::len_utf8).sum::<usize>()
}

#[test]
fn github_escapes_a_path() {
    assert_eq!(
        wrapped(&["a,b:c%d\ne/main.tf"]).run("check --format github").stdout,
        "::warning title=tfmigrate (unwrap),file=a%2Cb%3Ac%25d%0Ae/main.tf,line=2,endLine=2,col=7,endColumn=20\
         ::this string is only an interpolation\n"
    );
}

#[test]
fn github_escapes_a_message() {
    let migration = "rename \"local\" {\n  module = \"100%\"\n  from = \"a\"\n  to = \"b\"\n}\n";
    let run = Tree::new(&[("migrations/1.migration.hcl", migration)]).run("check --format github");
    assert_eq!(run.prints("::error ").prints("100%25").prints("%0Ahelp: ").stdout.lines().count(), 1);
}
