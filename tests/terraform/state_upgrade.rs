//! Code and state that 0.11 left behind, taken to current Terraform without touching a resource.

use crate::support::{Tree, project_path};
use crate::tools::{Tool, installed};

#[test]
#[ignore = "needs scripts/install-tools"]
fn current_terraform_plans_no_change_to_a_0_11_state() {
    let tree = Tree::copy_of(&project_path("tests/terraform/fixtures/0.11"));
    let init = ["init", &format!("-plugin-dir={}", installed("providers").display())];

    let old = Tool::Terraform011.at(&tree, ".");
    old.run(&init).exits(0);
    old.apply();
    assert_eq!(old.run(&["state", "list"]).exits(0).stdout.lines().count(), 11);

    tree.tfmigrate(&["apply", "--yes", "--from", "0.11"]).exits(0);

    // Applying with 0.12 rewrites the state in the format that later releases read.
    let step = Tool::Terraform012.at(&tree, ".");
    step.run(&init).exits(0);
    step.assert_empty_plan();
    step.apply();

    // Such a state names its providers without a namespace.
    let current = Tool::Terraform.at(&tree, ".");
    for provider in ["local", "null", "random", "template"] {
        let [from, to] = ["-", "hashicorp"].map(|namespace| format!("{namespace}/{provider}"));
        current.run(&["state", "replace-provider", "-auto-approve", "--", &from, &to]).exits(0);
    }
    current.assert_empty_plan();
    Tool::OpenTofu.at(&tree, ".").run(&["validate"]).exits(0);
}
