//! What a file is for, by its name.

use std::path::Path;

use crate::syntax::Grammar;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Config,
    /// A `.tfvars` file, or an example of one.
    Values,
    Test,
    Migration,
    /// Terragrunt's files, partial backend settings, and any other `.hcl`.
    Settings,
    /// `.terraform-version` or `.tool-versions`.
    VersionPin,
    Template,
    /// Markdown, a script or a CI definition.
    Prose,
}

impl FileKind {
    pub(super) fn of(path: &Path) -> Option<(Self, Grammar)> {
        let name = path.file_name()?.to_string_lossy();
        let ends = |suffixes: &[&str]| suffixes.iter().any(|suffix| name.ends_with(suffix));
        let kind = match &*name {
            ".terraform-version" | ".tool-versions" => Self::VersionPin,
            ".gitlab-ci.yml" | ".travis.yml" | ".envrc" | ".env" | "Makefile" | "Jenkinsfile" | "justfile" => {
                Self::Prose
            }
            super::JOURNAL => Self::Prose,
            // Terraform does not load hidden files.
            _ if name.starts_with('.') && !ends(&[".auto.tfvars"]) => return None,
            _ if ends(&[".tf", ".tofu"]) => Self::Config,
            _ if ends(&[".tf.json", ".tofu.json"]) => return Some((Self::Config, Grammar::JsonBlocks)),
            _ if ends(&[".tfvars", ".tfvars.example", ".tfvars.sample", ".tfvars.dist"]) => Self::Values,
            _ if ends(&[".tfvars.json"]) => return Some((Self::Values, Grammar::JsonValues)),
            _ if ends(&[".tftest.hcl", ".tofutest.hcl"]) => Self::Test,
            _ if ends(&[".migration.hcl"]) && path.parent()?.ends_with("migrations") => Self::Migration,
            _ if ends(&[".hcl", ".backend", ".tfbackend"]) => Self::Settings,
            _ if ends(&[".md", ".sh", ".bash", ".ps1", ".mk", ".py"]) => Self::Prose,
            _ if ends(&[".yml", ".yaml"]) && defines_a_pipeline(path) => Self::Prose,
            _ => return None,
        };
        Some((kind, Grammar::Hcl))
    }
}

fn defines_a_pipeline(path: &Path) -> bool {
    let words = ["workflows", ".circleci", ".buildkite", "pipeline", "buildspec", "cloudbuild", "atlantis", "Taskfile"];
    path.iter().rev().take(2).filter_map(|part| part.to_str()).any(|part| words.iter().any(|word| part.contains(word)))
}
