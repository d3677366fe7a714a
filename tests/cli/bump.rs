//! `bump` with a clone of the module. The cases without one are golden.

use crate::common::assert_contains;
use crate::interface::{RENAMES, queue_after};
use crate::support::{Run, Tree};

/// A consumer of `v1.0.0` that passes `arguments` and reads `output`.
fn consumer(arguments: &str, output: &str) -> String {
    let call = format!("module \"q\" {{\n  source = \"github.com/acme/queue?ref=v1.0.0\"\n\n  {arguments}\n}}\n");
    format!("{call}\nlocals {{\n  a = module.q.{output}\n}}\n")
}

fn released(replacements: &[(&str, &str)]) -> Tree {
    let clone = queue_after(replacements);
    clone.commit("v2.0.0");
    clone
}

fn bump(tree: &Tree, clone: &Tree) -> Run {
    let clone = clone.root().to_str().unwrap();
    tree.tfmigrate(&["bump", "github.com/acme/queue", "--to", "2.0.0", "--module-repo", clone, "--yes"])
}

#[test]
fn saved_renames_reach_the_consumer() {
    let clone = queue_after(&RENAMES);
    clone.run("interface --since v1.0.0 --save").exits(0);
    clone.commit("v2.0.0");
    let tree = Tree::new(&[("main.tf", &consumer("name = \"a\"", "id"))]);
    bump(&tree, &clone).exits(0).says("may change the plan");
    assert_eq!(tree.read("main.tf"), consumer("queue_name = \"a\"", "queue_id").replace("v1", "v2"));
}

#[test]
fn a_call_that_would_break_stays_and_its_neighbour_moves() {
    let legacy = "variable \"legacy\" {\n  type    = bool\n  default = false\n}\n";
    let fine = consumer("name = \"a\"\n  delay = 1", "id");
    for (change, broken, culprit) in [
        ((legacy, ""), consumer("name = \"a\"\n  legacy = true", "id"), "`legacy`"),
        (("output \"size\" {\n  value = 1\n}\n", ""), consumer("name = \"a\"", "size"), "`size`"),
        (("  default = 0\n", ""), consumer("name = \"a\"", "id"), "`delay`"),
    ] {
        let tree = Tree::new(&[("broken/main.tf", &broken), ("fine/main.tf", &fine)]);
        bump(&tree, &released(&[change])).exits(1).says("is left at v1.0.0").says(culprit).says("broken/main.tf");
        assert_eq!(tree.read("broken/main.tf"), broken);
        assert_eq!(tree.read("fine/main.tf"), fine.replace("v1", "v2"));
    }
}

#[test]
fn a_changed_default_is_listed_only_if_a_call_relies_on_it() {
    let clone = released(&[("default = 0", "default = 5")]);
    for (arguments, relies) in [("name = \"a\"", true), ("name = \"a\"\n  delay = 1", false)] {
        let tree = Tree::new(&[("main.tf", &consumer(arguments, "id"))]);
        let run = bump(&tree, &clone).exits(0);
        assert_eq!(run.stderr.contains("`delay`"), relies, "{}", run.stderr);
        assert_contains(&tree.read("main.tf"), "ref=v2.0.0");
    }
}

#[test]
fn a_version_that_the_clone_lacks_stops_the_run() {
    let text = consumer("name = \"a\"", "id");
    let tree = Tree::new(&[("main.tf", &text)]);
    bump(&tree, &queue_after(&[])).exits(2).says("2.0.0");
    assert_eq!(tree.read("main.tf"), text);
}
