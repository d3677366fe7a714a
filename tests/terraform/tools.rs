//! The real programs that `scripts/install-tools` installs.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Map, Value};

use crate::support::{Run, Tree};

pub const APPLY: &[&str] = &["apply", "-auto-approve", "-input=false"];
/// Exits with 0 if the plan is empty, and with 2 if it is not.
pub const PLAN: &[&str] = &["plan", "-detailed-exitcode", "-input=false"];

#[derive(Clone, Copy)]
pub enum Tool {
    Terraform011,
    Terraform012,
    Terraform,
    OpenTofu,
    Terragrunt,
}

/// A file or folder of the installed tools.
pub fn installed(path: &str) -> PathBuf {
    let default = || env::home_dir().unwrap().join(".cache/tfmigrate-tools");
    let path = env::var_os("TEST_TOOLS").map_or_else(default, PathBuf::from).join(path);
    assert!(path.exists(), "{} is missing: run scripts/install-tools", path.display());
    path
}

impl Tool {
    fn program(self) -> PathBuf {
        installed(match self {
            Self::Terraform011 => "bin/terraform-0.11",
            Self::Terraform012 => "bin/terraform-0.12",
            Self::Terraform => "bin/terraform",
            Self::OpenTofu => "bin/tofu",
            Self::Terragrunt => "bin/terragrunt",
        })
    }

    /// The tool, to be run in `folder` of the tree, untouched by the user's own settings.
    pub fn at(self, tree: &Tree, folder: &str) -> Stack {
        Stack { tool: self, folder: tree.root().join(folder) }
    }
}

/// A root module, and the tool that runs it.
pub struct Stack {
    tool: Tool,
    folder: PathBuf,
}

impl Stack {
    pub fn run(&self, arguments: &[&str]) -> Run {
        // The older releases do not know `dev_overrides`, and take `-plugin-dir` instead.
        let configuration = match self.tool {
            Tool::Terraform011 | Tool::Terraform012 => "/dev/null".into(),
            _ => installed("providers/terraformrc"),
        };
        let mut command = Command::new(self.tool.program());
        command.current_dir(&self.folder).env_clear().envs(env::var_os("PATH").map(|path| ("PATH", path)));
        command.env("HOME", env::temp_dir()).env("CHECKPOINT_DISABLE", "1").env("TF_CLI_CONFIG_FILE", configuration);
        command
            .env("TG_TF_PATH", Tool::Terraform.program())
            .env("TG_NON_INTERACTIVE", "true")
            .env("TG_NO_COLOR", "true");
        Run::of(command.env("TF_CLI_ARGS", "-no-color").args(arguments))
    }

    /// Only for code that needs no provider but the built-in one.
    #[track_caller]
    pub fn init(&self) -> &Self {
        self.run(&["init", "-input=false"]).exits(0);
        self
    }

    /// Installs the modules, which is all that code with local state and no provider needs.
    #[track_caller]
    pub fn get(&self) -> &Self {
        self.run(&["get"]).exits(0);
        self
    }

    #[track_caller]
    pub fn apply(&self) {
        self.run(APPLY).exits(0);
    }

    #[track_caller]
    pub fn assert_empty_plan(&self) {
        self.run(PLAN).exits(0);
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Map<String, Value> {
        serde_json::from_str(&self.run(arguments).exits(0).stdout).unwrap()
    }

    /// The value, type and sensitivity of each output in the state.
    #[track_caller]
    pub fn outputs(&self) -> Map<String, Value> {
        self.json(&["output", "-json"])
    }
}
