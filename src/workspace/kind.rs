//! What a file is for, by its name.

use std::path::Path;

use crate::syntax::Grammar;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileKind {
    /// What Terraform loads as a module: `.tf`, `.tofu` and `.tfquery.hcl` files, and their JSON forms.
    Config,
    /// A `.tfvars` file, or an example of one.
    Values,
    /// A test, or mock data for one.
    Test,
    Migration,
    /// Terragrunt's files, a Terraform stack's, partial backend settings, and any other `.hcl`.
    Settings,
    /// YAML or JSON that Atmos or Terragrunt takes values from.
    Data,
    /// `.terraform-version` or `.tool-versions`.
    VersionPin,
    Template,
    /// Markdown, a script or a CI definition.
    Prose,
    /// Anything else. Its use, if any, shows only from what refers to it.
    Other,
}

impl FileKind {
    pub fn of(path: &Path) -> (Self, Grammar) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let ends = |suffixes: &[&str]| suffixes.iter().any(|suffix| name.ends_with(suffix));
        let kind = match &*name {
            ".terraform-version" | ".tool-versions" => Self::VersionPin,
            ".gitlab-ci.yml" | ".travis.yml" | ".envrc" | ".env" | super::JOURNAL => Self::Prose,
            "Makefile" | "GNUmakefile" | "makefile" | "Jenkinsfile" | "justfile" | "Dockerfile" => Self::Prose,
            _ if ends(&[".tfvars", ".tfvars.example", ".tfvars.sample", ".tfvars.dist"]) => Self::Values,
            _ if ends(&[".tfvars.json"]) => return (Self::Values, Grammar::JsonValues),
            // Terraform loads no hidden file but a var file.
            _ if name.starts_with('.') => Self::Other,
            _ if ends(&[".tf", ".tofu", ".tfquery.hcl"]) => Self::Config,
            _ if ends(&[".tf.json", ".tofu.json", ".tfquery.json"]) => return (Self::Config, Grammar::JsonBlocks),
            _ if ends(&[".tftest.hcl", ".tofutest.hcl", ".tfmock.hcl"]) => Self::Test,
            _ if ends(&[".tftest.json", ".tofutest.json", ".tfmock.json"]) => return (Self::Test, Grammar::JsonBlocks),
            _ if ends(&[".migration.hcl"]) && path.parent().is_some_and(|dir| dir.ends_with("migrations")) => {
                Self::Migration
            }
            _ if ends(&[".hcl", ".backend", ".tfbackend"]) => Self::Settings,
            _ if ends(&[".hcl.json", ".tfcomponent.json", ".tfstack.json"]) => {
                return (Self::Settings, Grammar::JsonTemplates);
            }
            _ if ends(&[".md", ".sh", ".bash", ".ps1", ".mk", ".py", ".env"]) => Self::Prose,
            _ if ends(&[".yml", ".yaml"]) && defines_a_pipeline(path) => Self::Prose,
            _ => Self::Other,
        };
        (kind, Grammar::Hcl)
    }

    /// Whether a file of this kind has a syntax tree. The others are read only by the commands that need them.
    pub fn is_parsed(self) -> bool {
        !matches!(self, Self::Prose | Self::Other)
    }
}

fn defines_a_pipeline(path: &Path) -> bool {
    let words = ["workflows", ".circleci", ".buildkite", "pipeline", "buildspec", "cloudbuild", "atlantis", "Taskfile"];
    let mut parts = path.iter().rev().filter_map(|part| part.to_str());
    // Atmos keeps the settings of components that happen to have such names under `stacks`.
    parts.clone().take(2).any(|part| words.iter().any(|word| part.contains(word)) || part == ".gitlab-ci")
        && !parts.any(|part| part == "stacks")
}
