//! Renaming an output that another stack reads from state: the reader's plan is empty at every step.

use crate::support::Tree;
use crate::tools::Tool;

const DROP_ALIAS: &str = "rename output network subnet subnet_cidr --drop-alias";

const PRODUCER: &str = r#"output "subnet" {
  value = "10.0.1.0/24"
}
"#;

const REMOTE_STATE_READER: &str = r#"data "terraform_remote_state" "network" {
  backend = "local"
  config  = { path = "../network/terraform.tfstate" }

  # A stale name would fall back on this without an error.
  defaults = { subnet = "unknown" }
}

resource "terraform_data" "server" {
  triggers_replace = data.terraform_remote_state.network.outputs.subnet
}
"#;

const TERRAGRUNT_READER: &str = r#"dependency "network" {
  config_path = "../network"

  # A stale name would fall back on this without an error.
  mock_outputs                           = { subnet = "unknown" }
  mock_outputs_merge_strategy_with_state = "shallow"
}

inputs = {
  range = dependency.network.outputs.subnet
}
"#;

const SERVER: &str = r#"variable "range" {
  type = string
}

resource "terraform_data" "server" {
  triggers_replace = var.range
}
"#;

#[test]
#[ignore = "needs scripts/install-tools"]
fn through_remote_state() {
    roll_out(Tool::Terraform, &Tree::new(&[("network/main.tf", PRODUCER), ("app/main.tf", REMOTE_STATE_READER)]));
}

#[test]
#[ignore = "needs scripts/install-tools"]
fn through_terragrunt() {
    let tree = Tree::new(&[
        ("network/main.tf", PRODUCER),
        ("network/terragrunt.hcl", ""),
        ("app/main.tf", SERVER),
        ("app/terragrunt.hcl", TERRAGRUNT_READER),
    ]);
    roll_out(Tool::Terragrunt, &tree);
}

fn roll_out(tool: Tool, tree: &Tree) {
    let [network, app] = ["network", "app"].map(|folder| tool.at(tree, folder));
    network.init().apply();
    app.init().apply();
    let published = || network.outputs().keys().cloned().collect::<Vec<_>>();

    let run = tree.tfmigrate(&["rename", "output", "network", "subnet", "subnet_cidr", "--yes"]).exits(0);
    let printed = |step| run.stderr.find(step).unwrap_or_else(|| panic!("no {step:?} in:\n{}", run.stderr));
    assert!(["apply network", " app\n", DROP_ALIAS, "apply network again"].map(printed).is_sorted(), "{}", run.stderr);

    network.apply();
    assert_eq!(published(), ["subnet", "subnet_cidr"]);
    app.assert_empty_plan();
    app.apply();

    tree.tfmigrate(&DROP_ALIAS.split(' ').chain(["--yes"]).collect::<Vec<_>>()).exits(0);
    app.assert_empty_plan();
    network.apply();
    assert_eq!(published(), ["subnet_cidr"]);
    app.assert_empty_plan();
}
