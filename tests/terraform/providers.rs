//! Provider upgrades against a mock of AWS: apply with the old provider, bump, and plan with the new.
//!
//! Each test has a mock of its own, in a network namespace that has nothing but loopback.

use std::env;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::support::{Run, Tree, project_path};
use crate::tools::{APPLY, installed};

const SERVICES: [&str; 12] = [
    "apigateway",
    "autoscaling",
    "cloudwatchevents",
    "cloudwatchlogs",
    "ec2",
    "ecs",
    "iam",
    "kms",
    "s3",
    "s3control",
    "ssm",
    "sts",
];

/// A fixture, and the mock that it is applied to.
struct Account {
    tree: Tree,
    mock: Child,
}

impl Account {
    fn new(fixture: &str) -> Self {
        let tree = Tree::copy_of(&project_path(fixture));
        let endpoints = SERVICES.map(|service| format!("    {service} = \"http://localhost:5000\"\n")).concat();
        let settings = format!(
            "  region = \"us-east-1\"\n  access_key = \"mock\"\n  secret_key = \"mock\"\n  max_retries = 1\n  \
             s3_force_path_style = true\n  skip_metadata_api_check = true\n  skip_credentials_validation = true\n  \
             endpoints {{\n{endpoints}  }}\n"
        );
        let version = if fixture.ends_with("0.11") { "  version = \"~> 2.70\"\n" } else { "" };
        tree.write("mock.tf", format!("provider \"aws\" {{\n{version}{settings}}}\n"));
        if tree.read("main.tf").contains("aws.other") {
            tree.write("other.tf", format!("provider \"aws\" {{\n  alias = \"other\"\n{settings}}}\n"));
        }

        let mut command = Command::new("unshare");
        command.args(["--map-root-user", "--net", "--mount"]).arg(installed("env/python/bin/python"));
        command.arg(project_path("tests/terraform/mock_aws.py")).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut mock = command.spawn().unwrap();
        let mut line = String::new();
        BufReader::new(mock.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let account = Self { tree, mock };
        assert_eq!(line, "ready\n", "the mock did not start");
        account
    }

    /// Runs a release of Terraform beside the mock. `providers` names the folder of its `terraformrc`, if it has one.
    #[track_caller]
    fn run(&self, program: &str, providers: Option<&str>, arguments: &[&str]) -> Run {
        let mut command = Command::new("nsenter");
        command.args(["--user", "--net", "--mount", "--preserve-credentials", "--target", &self.mock.id().to_string()]);
        command.args(["env", "-C"]).arg(self.tree.root()).arg(installed("bin").join(program)).args(arguments);
        command.env_clear().envs(env::var_os("PATH").map(|path| ("PATH", path))).env("HOME", env::temp_dir());
        command.env("TF_CLI_CONFIG_FILE", providers.map_or("/dev/null".into(), |it| installed(it).join("terraformrc")));
        command.env("CHECKPOINT_DISABLE", "1").env("AWS_EC2_METADATA_DISABLED", "true");
        Run::of(&mut command).exits(0)
    }

    fn terraform(&self, providers: &str, arguments: &[&str]) -> Run {
        self.run("terraform", Some(providers), arguments)
    }

    fn apply_with_aws_4(&self) {
        self.terraform("aws-4", &["get"]);
        self.terraform("aws-4", APPLY);
    }

    /// Bumps, and runs the command for the state that this prints, if it does.
    fn bump(&self) {
        let run = self.tree.tfmigrate(&["bump", "--providers", "--yes"]).exits(0);
        if let Some(command) = run.stderr.lines().find(|line| line.contains("terraform state rm")) {
            let path =
                env::join_paths([installed("bin")].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())));
            let mut shell = self.tree.command("sh");
            Run::of(shell.args(["-c", command]).env("PATH", path.unwrap()).env("CHECKPOINT_DISABLE", "1")).exits(0);
        }
        assert_eq!(self.tree.tfmigrate(&["bump", "--providers", "--dry-run"]).exits(0).stdout, "");
    }

    /// Checks that the plan changes nothing and draws no warning of a deprecation. Returns the addresses that it imports.
    #[track_caller]
    fn assert_same_plan(&self, providers: &str) -> Vec<String> {
        let planned = self.terraform(providers, &["plan", "-no-color", "-input=false", "-out=plan"]).stdout;
        assert!(!planned.to_lowercase().contains("deprecated"), "{planned}");
        let plan: Value = serde_json::from_str(&self.terraform(providers, &["show", "-json", "plan"]).stdout).unwrap();
        let resources = plan["resource_changes"].as_array().unwrap();
        let outputs = plan["output_changes"].as_object().into_iter().flat_map(|outputs| outputs.values());
        for change in resources.iter().map(|resource| &resource["change"]).chain(outputs) {
            assert!(matches!(change["actions"][0].as_str(), Some("no-op" | "read" | "forget")), "{planned}");
        }
        let imported = resources.iter().filter(|resource| resource["change"]["importing"].is_object());
        imported.map(|resource| resource["address"].as_str().unwrap().to_owned()).collect()
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        drop(self.mock.stdin.take());
        self.mock.wait().unwrap();
    }
}

#[test]
#[ignore = "needs scripts/install-tools"]
fn arguments_attributes_types_and_templates_keep_the_plan() {
    let account = Account::new("golden/providers/operations/input");
    account.apply_with_aws_4();
    account.bump();
    assert_eq!(account.assert_same_plan("aws-6"), ["aws_s3_object.folder"]);
}

#[test]
#[ignore = "needs scripts/install-tools"]
fn the_parts_that_are_split_off_are_imported() {
    let account = Account::new("tests/terraform/fixtures/providers/splits");
    account.apply_with_aws_4();
    account.bump();
    let imported = account.assert_same_plan("aws-6");
    assert_eq!(imported.len(), 15, "{imported:#?}");
    assert!(imported.contains(&"module.team[\"red\"].aws_s3_bucket_versioning.this[0]".to_owned()), "{imported:#?}");
}

#[test]
#[ignore = "needs scripts/install-tools"]
fn what_0_11_applied_comes_through_a_real_init_to_aws_6() {
    let account = Account::new("tests/terraform/fixtures/providers/0.11");
    let init = ["init", &format!("-plugin-dir={}", installed("aws-2").display())];
    account.run("terraform-0.11", None, &init);
    account.run("terraform-0.11", None, APPLY);

    account.tree.tfmigrate(&["apply", "--yes", "--from", "0.11"]).exits(0);
    account.run("terraform-0.12", None, &init);
    account.run("terraform-0.12", None, APPLY);
    std::fs::remove_dir_all(account.tree.root().join(".terraform")).unwrap();
    for provider in ["aws", "template"] {
        let [from, to] = ["-", "hashicorp"].map(|namespace| format!("{namespace}/{provider}"));
        account.terraform("mirror", &["state", "replace-provider", "-auto-approve", "--", &from, &to]);
    }

    account.bump();
    account.terraform("mirror", &["init", "-upgrade", "-input=false"]);
    assert!(account.tree.read(".terraform.lock.hcl").contains("\"6.46.0\""));
    assert_eq!(account.assert_same_plan("mirror"), ["aws_s3_bucket_versioning.assets"]);
}
