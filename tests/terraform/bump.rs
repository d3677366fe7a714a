//! A module renames part of its interface between two tags, and a consumer follows with an empty plan.

use crate::support::Tree;
use crate::tools::Tool;

const MODULE: &str = r#"variable "queue_name" {
  description = "What to call the queue."
  type        = string
  default     = "default"
}

resource "terraform_data" "queue" {
  input = var.queue_name
}

output "queue_url" {
  description = "Where to send messages."
  value       = "queue://${terraform_data.queue.output}"
}
"#;

/// With `try`, a stale reference is no error: only the plan shows it.
const CONSUMER: &str = r#"module "orders" {
  source     = "SOURCE?ref=v1.0.0"
  queue_name = "orders"
}

resource "terraform_data" "worker" {
  triggers_replace = try(module.orders.queue_url, "none")
}
"#;

#[test]
#[ignore = "needs scripts/install-tools"]
fn a_bumped_consumer_has_an_empty_plan() {
    let module = Tree::new(&[("main.tf", MODULE)]);
    let release = |tag| {
        module.git(&["add", "."]);
        module.git(&["commit", "--message", tag]);
        module.git(&["tag", tag]);
    };
    module.git(&["init"]);
    release("v1.0.0");

    let clone = module.root().to_str().unwrap();
    let source = format!("git::file://{clone}");
    let consumer = Tree::new(&[("main.tf", &CONSUMER.replace("SOURCE", &source))]);
    let stack = Tool::Terraform.at(&consumer, ".");
    stack.init().apply();

    module.write("main.tf", MODULE.replace("queue_name", "name").replace("queue_url", "url"));
    module.tfmigrate(&["interface", "--since", "v1.0.0"]).exits(1);
    module.tfmigrate(&["interface", "--since", "v1.0.0", "--save"]).exits(0);
    release("v2.0.0");

    consumer.tfmigrate(&["bump", &source, "--to", "2.0.0", "--module-repo", clone, "--yes"]).exits(0);
    stack.init().assert_empty_plan();
    assert_eq!(consumer.read(".terraform/modules/orders/main.tf"), module.read("main.tf"));
}
