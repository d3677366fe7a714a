//! After a resource or a module is renamed, the plan holds only moves.

use crate::support::Tree;
use crate::tools::{Stack, Tool};

const RESOURCE: [&str; 4] = ["resource", ".", "terraform_data.old", "new"];
const RESOURCE_BACK: [&str; 4] = ["resource", ".", "terraform_data.new", "old"];
const MODULE: [&str; 4] = ["module", ".", "old", "new"];
const MODULE_BACK: [&str; 4] = ["module", ".", "new", "old"];
const IN_CHILD: [&str; 4] = ["resource", "child", "terraform_data.item", "entry"];

const CHILD: &str = r#"resource "terraform_data" "item" {}

output "id" {
  value = terraform_data.item.id
}
"#;

fn resource(name: &str, repetition: &str) -> String {
    format!("resource \"terraform_data\" \"{name}\" {{\n  {repetition}\n}}\n")
}

fn module(name: &str, repetition: &str) -> String {
    format!("module \"{name}\" {{\n  source = \"./child\"\n  {repetition}\n}}\n")
}

/// A resource that is replaced if the reference comes to mean something else.
fn reader(reference: &str) -> String {
    resource("reader", &format!("triggers_replace = {reference}"))
}

fn moved(from: &str, to: &str) -> String {
    format!("moved {{\n  from = {from}\n  to   = {to}\n}}\n")
}

fn removed(from: &str) -> String {
    format!("removed {{\n  from = {from}\n  lifecycle {{\n    destroy = false\n  }}\n}}\n")
}

fn import(to: &str) -> String {
    format!("import {{\n  to = {to}\n  id = \"existing\"\n}}\n")
}

struct Deployment {
    tree: Tree,
    stack: Stack,
}

impl Deployment {
    fn of(blocks: &[String]) -> Self {
        let tree = Tree::new(&[("child/main.tf", CHILD)]);
        let deployment = Self { stack: Tool::Terraform.at(&tree, "."), tree };
        deployment.edit(blocks).apply();
        deployment
    }

    /// Replaces the root module's code, leaving the state as it is.
    fn edit(&self, blocks: &[String]) -> &Self {
        self.tree.write("main.tf", blocks.join("\n"));
        self
    }

    #[track_caller]
    fn rename(&self, arguments: [&str; 4]) -> &Self {
        self.tree.tfmigrate(&[&["rename", "--yes"], &arguments[..]].concat()).exits(0);
        self
    }

    #[track_caller]
    fn apply(&self) -> &Self {
        self.stack.run(&["get"]).exits(0);
        self.stack.apply();
        self
    }

    /// Checks all that the plan does, with `terraform_data.` left out of the addresses.
    #[track_caller]
    fn plans(&self, expected: &[&str]) -> &Self {
        self.stack.run(&["get"]).exits(0);
        self.stack.run(&["plan", "-out=plan"]).exits(0);
        let mut steps = Vec::new();
        for resource in self.stack.json(&["show", "-json", "plan"])["resource_changes"].as_array().unwrap() {
            let (address, change) = (resource["address"].as_str().unwrap(), &resource["change"]);
            steps.extend(resource["previous_address"].as_str().map(|previous| format!("{previous} -> {address}")));
            steps.extend(change.get("importing").map(|_| format!("import {address}")));
            let actions = change["actions"].as_array().unwrap().iter().filter(|action| *action != "no-op");
            steps.extend(actions.map(|action| format!("{} {address}", action.as_str().unwrap())));
        }
        let mut steps: Vec<_> = steps.iter().map(|step| step.replace("terraform_data.", "")).collect();
        steps.sort();
        assert_eq!(steps, expected, "\n{}", self.tree.read("main.tf"));
        self
    }
}

#[test]
#[ignore = "needs scripts/install-tools"]
fn every_instance_moves() {
    for (repetition, key) in [("", ""), ("count = 1", "[0]"), (r#"for_each = toset(["old"])"#, r#"["old"]"#)] {
        let references = format!("[terraform_data.old{key}.id, module.old{key}.id]");
        Deployment::of(&[resource("old", repetition), module("old", repetition), reader(&references)])
            .rename(RESOURCE)
            .rename(MODULE)
            .rename(IN_CHILD)
            .plans(&[&format!("module.old{key}.item -> module.new{key}.entry"), &format!("old{key} -> new{key}")]);
    }
}

#[test]
#[ignore = "needs scripts/install-tools"]
fn a_chain_of_moves_is_extended() {
    let history = [
        resource("old", ""),
        moved("terraform_data.first", "terraform_data.second"),
        moved("terraform_data.second", "terraform_data.old"),
        module("old", ""),
        moved("module.first", "module.old"),
    ];
    // Each state is as far behind as some user's may be.
    Deployment::of(&[resource("first", ""), module("first", "")])
        .edit(&history)
        .rename(RESOURCE)
        .rename(MODULE)
        .plans(&["first -> new", "module.first.item -> module.new.item"]);
    Deployment::of(&history)
        .rename(RESOURCE)
        .rename(MODULE)
        .plans(&["module.old.item -> module.new.item", "old -> new"]);
}

#[test]
#[ignore = "needs scripts/install-tools"]
fn a_move_between_instances_still_happens() {
    let keyed = r#"for_each = toset(["a"])"#;
    let history = [
        resource("old", keyed),
        moved("terraform_data.old[0]", r#"terraform_data.old["a"]"#),
        module("old", keyed),
        moved("module.old[0]", r#"module.old["a"]"#),
    ];
    Deployment::of(&[resource("old", "count = 1"), module("old", "count = 1")])
        .edit(&history)
        .rename(RESOURCE)
        .rename(MODULE)
        .plans(&[r#"module.old[0].item -> module.new["a"].item"#, r#"old[0] -> new["a"]"#]);
    Deployment::of(&history)
        .rename(RESOURCE)
        .rename(MODULE)
        .plans(&[r#"module.old["a"].item -> module.new["a"].item"#, r#"old["a"] -> new["a"]"#]);
}

#[test]
#[ignore = "needs scripts/install-tools"]
fn a_move_that_added_a_key_still_happens() {
    let history =
        [resource("old", r#"for_each = toset(["a"])"#), moved("terraform_data.old", r#"terraform_data.old["a"]"#)];
    Deployment::of(&[resource("old", "")]).edit(&history).rename(RESOURCE).plans(&[r#"old -> new["a"]"#]);
    Deployment::of(&history).rename(RESOURCE).plans(&[r#"old["a"] -> new["a"]"#]);
}

#[test]
#[ignore = "needs scripts/install-tools"]
fn a_move_into_a_module_follows_its_renames() {
    let history = [module("old", ""), moved("terraform_data.loose", "module.old.terraform_data.item")];
    let behind = || {
        let deployment = Deployment::of(&[resource("loose", "")]);
        deployment.edit(&history);
        deployment
    };
    behind().rename(MODULE).plans(&["loose -> module.new.item"]);
    behind().rename(IN_CHILD).plans(&["loose -> module.old.entry"]);
    Deployment::of(&history).rename(MODULE).rename(IN_CHILD).plans(&["module.old.item -> module.new.entry"]);
}

#[test]
#[ignore = "needs scripts/install-tools"]
fn a_move_out_of_a_module_still_happens() {
    let deployment = Deployment::of(&[module("old", "")]);
    deployment.tree.write("child/main.tf", "");
    deployment
        .edit(&[
            module("old", ""),
            resource("loose", ""),
            moved("module.old.terraform_data.item", "terraform_data.loose"),
        ])
        .rename(MODULE)
        .plans(&["module.old.item -> loose"]);
}

#[test]
#[ignore = "needs scripts/install-tools"]
fn an_import_follows_its_target() {
    let imports = [
        resource("old", ""),
        import("terraform_data.old"),
        module("old", ""),
        import("module.old.terraform_data.item"),
    ];
    Deployment::of(&[resource("other", "")])
        .edit(&[&imports[..], &[resource("other", "")]].concat())
        .rename(RESOURCE)
        .rename(MODULE)
        .rename(IN_CHILD)
        .plans(&["import module.new.entry", "import new"]);
    Deployment::of(&imports)
        .rename(RESOURCE)
        .rename(MODULE)
        .plans(&["module.old.item -> module.new.item", "old -> new"]);
}

#[test]
#[ignore = "needs scripts/install-tools"]
fn a_removed_resource_is_still_forgotten_and_not_destroyed() {
    let deployment = Deployment::of(&[module("old", "")]);
    deployment.tree.write("child/main.tf", "");
    deployment
        .edit(&[module("old", ""), removed("module.old.terraform_data.item")])
        .rename(MODULE)
        .plans(&["forget module.new.item", "module.old.item -> module.new.item"]);
}

#[test]
#[ignore = "needs scripts/install-tools"]
fn renaming_back_is_safe_whether_or_not_the_rename_was_applied() {
    let deployment = Deployment::of(&[resource("old", "count = 1"), module("old", "")]);
    deployment.rename(RESOURCE).rename(MODULE).rename(RESOURCE_BACK).rename(MODULE_BACK).plans(&[]);
    deployment.rename(RESOURCE).rename(MODULE).apply();
    deployment
        .rename(RESOURCE_BACK)
        .rename(MODULE_BACK)
        .plans(&["module.new.item -> module.old.item", "new[0] -> old[0]"]);
}
