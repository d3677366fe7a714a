//! `tfmigrate.hcl`, and the flags that win over it.

use crate::common::{assert_contains, wrapped};
use crate::support::Tree;

fn with_settings(settings: &str, main: &str) -> Tree {
    Tree::new(&[("tfmigrate.hcl", settings), ("main.tf", main)])
}

#[test]
fn excludes_add_up() {
    let tree = wrapped(&["a/main.tf", "b/main.tf", "c/main.tf"]);
    tree.write("tfmigrate.hcl", "exclude = [\"a\"]\n");
    tree.run("apply --yes --exclude b").exits(0);
    assert_eq!(tree.unwrapped(), ["c/main.tf"]);
}

#[test]
fn only_on_the_command_line_wins_over_the_selection() {
    for settings in ["skip = [\"unwrap\"]\n", "only = [\"types\"]\n"] {
        let tree = wrapped(&["main.tf"]);
        tree.write("tfmigrate.hcl", settings);
        tree.run_unchanged("apply --yes").exits(0);
        tree.run("apply --yes --only unwrap").exits(0);
        assert_eq!(tree.unwrapped(), ["main.tf"]);
    }
}

#[test]
fn from_on_the_command_line_wins_over_the_dialect() {
    let tree = with_settings("from = \"0.11\"\n", "output \"a\" {\n  value = \"${7 / 2}\"\n}\n");
    tree.run("apply --dry-run").prints("+  value = tostring(floor(7 / 2))\n");
    tree.run("apply --dry-run --from 0.12").prints("+  value = 7 / 2\n");
}

#[test]
fn an_opt_in_rule_runs_only_when_enabled() {
    let tree = with_settings("", "variable \"db_password\" {\n  type = string\n}\n");
    tree.run("check").exits(0);
    tree.run("check --enable sensitive-variables").exits(1);
    tree.write("tfmigrate.hcl", "enable = [\"sensitive-variables\"]\n");
    tree.run("check").exits(1);
    tree.run("check --skip sensitive-variables").exits(0);
}

#[test]
fn a_schema_describes_another_provider() {
    let schema = r#"{ "format_version": "1.0", "provider_schemas": { "registry.terraform.io/initech/initech": {
        "resource_schemas": { "initech_widget": { "block": { "attributes": { "teeth": { "type": "number" } } } } } } } }"#;
    let main = "variable \"x\" {}\n\nresource \"initech_widget\" \"w\" {\n  teeth = var.x\n}\n";
    let tree = with_settings("", main);
    tree.write("initech.json", schema);
    tree.run_unchanged("apply --yes --only types").exits(0);
    tree.run("apply --dry-run --only types --schema initech.json").prints("+  type = number");
    tree.write("tfmigrate.hcl", "schemas = [\"initech.json\"]\n");
    tree.run("apply --yes --only types").exits(0);
    assert_contains(&tree.read("main.tf"), "type = number");
}

#[test]
fn a_mistake_stops_the_run_at_its_line() {
    for (settings, message) in [
        ("exlude = []", "did you mean `exclude`?"),
        ("skip = [\"unwarp\"]", "did you mean `unwrap`?"),
        ("from = \"0.10\"", "\"0.11\" or \"0.12\""),
        ("dialect { paths = [\"a\"] }", "`from` is missing"),
        ("remote_state { producer = \"nowhere\" }", "there is no such folder"),
        ("exclude = [", "never closed"),
    ] {
        let tree = wrapped(&["main.tf"]);
        tree.write("tfmigrate.hcl", format!("# Settings\n{settings}\n"));
        tree.run_unchanged("apply --yes").exits(2).says("tfmigrate.hcl:2").says(message);
    }
}
