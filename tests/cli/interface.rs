//! `interface`: what a module offers, and what changed in it.

use serde_json::json;

use crate::common::items;
use crate::support::Tree;

pub const QUEUE: &str = r#"variable "name" {
  description = "Name of the queue"
  type        = string
}

variable "delay" {
  type    = number
  default = 0
}

variable "legacy" {
  type    = bool
  default = false
}

resource "terraform_data" "queue" {
  input = "${var.name}-${var.delay}"
}

output "id" {
  value = terraform_data.queue.id
}

output "size" {
  value = 1
}
"#;

pub const RENAMES: [(&str, &str); 3] =
    [("\"name\"", "\"queue_name\""), ("var.name", "var.queue_name"), ("\"id\"", "\"queue_id\"")];

/// A repository with the queue at `v1.0.0`, and these replacements made since.
pub fn queue_after(replacements: &[(&str, &str)]) -> Tree {
    let tree = Tree::new(&[("main.tf", QUEUE)]);
    tree.commit("v1.0.0");
    tree.write("main.tf", replacements.iter().fold(QUEUE.to_owned(), |text, (old, new)| text.replace(old, new)));
    tree
}

fn queue_with_a_caller() -> Tree {
    let caller = "module \"q\" {\n  source = \"../queue\"\n  name = \"a\"\n}\n\nlocals {\n  id = module.q.id\n}\n";
    Tree::new(&[("queue/main.tf", QUEUE), ("app/main.tf", caller)])
}

#[test]
fn the_table_says_who_uses_what() {
    let expected = "\
VARIABLE  TYPE    DEFAULT     SET BY
name      string  (required)  app
delay     number  0
legacy    bool    false       (unused)

OUTPUT  READ BY
id      app
size    (unused)
";
    assert_eq!(queue_with_a_caller().run("interface queue").exits(0).stdout, expected);
}

#[test]
fn json_says_the_same() {
    let interface = queue_with_a_caller().run("interface queue --format json").exits(0).json();
    assert_eq!(interface["version"], 1);
    let name = json!({
        "name": "name", "description": "Name of the queue", "type": "string", "default": null,
        "required": true, "sensitive": false, "unused": false, "used_by": ["app"],
    });
    assert_eq!(interface["variables"][0], name);
    let outputs: Vec<_> = items(&interface["outputs"]).iter().map(|o| json!([o["name"], o["unused"]])).collect();
    assert_eq!(outputs, [json!(["id", false]), json!(["size", true])]);
}

#[test]
fn each_change_calls_for_its_version_step() {
    for (old, new, step) in [
        ("output \"size\"", "output \"more\" {\n  value = 2\n}\n\noutput \"size\"", "minor"),
        ("output \"size\"", "variable \"more\" {\n  default = 2\n}\n\noutput \"size\"", "minor"),
        ("output \"size\"", "variable \"more\" {}\n\noutput \"size\"", "major"),
        ("output \"size\" {\n  value = 1\n}\n", "", "major"),
        ("  default = 0\n", "", "major"),
        ("default = 0", "default = 5", "major"),
        ("type        = string", "type        = list(string)", "major"),
        ("value = 1", "value = 1\n  sensitive = true", "major"),
    ] {
        let run = queue_after(&[(old, new)]).run("interface --since v1.0.0 --format json");
        let report = run.exits(i32::from(step == "major")).json();
        assert_eq!((report["step"].as_str(), items(&report["changes"]).len()), (Some(step), 1), "{new}: {report}");
    }
}

#[test]
fn layout_is_no_change() {
    let tree = queue_after(&[("default = 0", "default   =   0 # seconds")]);
    assert_eq!(tree.run("interface --since v1.0.0 --format json").exits(0).json()["changes"], json!([]));
}

#[test]
fn renames_fail_the_gate_until_they_are_saved() {
    let tree = queue_after(&RENAMES);
    tree.run_unchanged("interface --since v1.0.0")
        .exits(1)
        .prints("variable name renamed to queue_name (high confidence)")
        .prints("output id renamed to queue_id (high confidence)");
    tree.run("interface --since v1.0.0 --save").exits(0);
    let expected = r#"version = "2.0.0"

rename "variable" {
  from = "name"
  to   = "queue_name"
}

rename "output" {
  from = "id"
  to   = "queue_id"
}
"#;
    assert_eq!(tree.read("migrations/0001-v2.0.0.migration.hcl"), expected);
    tree.run_unchanged("interface --since v1.0.0 --save").exits(0).prints("in a migration file");
}

#[test]
fn markdown_is_an_upgrade_guide() {
    let tree = queue_after(&[RENAMES[2], ("default = 0", "default = 5")]);
    tree.run("interface --since v1.0.0 --format markdown")
        .prints("# Upgrading from v1.0.0\n")
        .prints("- output `id` renamed to `queue_id`")
        .prints("- variable `delay` changed default from `0` to `5`\n");
}

#[test]
fn an_unknown_revision_is_named() {
    queue_after(&[]).run("interface --since v9").exits(2).says("`v9` is not a revision");
}

#[test]
fn removals_defaults_and_moves_are_saved_too() {
    let object = "variable \"timing\" {\n  type    = object({ delay = number })\n  default = null\n}";
    let tree = queue_after(&[
        ("variable \"delay\" {\n  type    = number\n  default = 0\n}", object),
        ("var.delay", "var.timing.delay"),
        ("default = false", "default = true"),
        ("output \"size\" {\n  value = 1\n}\n", ""),
    ]);
    tree.run("interface --since v1.0.0 --save").exits(0);
    let expected = r#"version = "2.0.0"

module "." {
  rename "delay" {
    to = "timing.delay"
  }

  old_default "legacy" {
    value = false
  }

  output "size" {
    report = "the new version has no output `size`"
  }
}
"#;
    assert_eq!(tree.read("migrations/0001-v2.0.0.migration.hcl"), expected);
    tree.run_unchanged("interface --since v1.0.0").exits(0);
    tree.run_unchanged("apply --yes --only migrations").exits(0);
}
