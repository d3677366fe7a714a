//! What `tfmigrate.hcl` says of the edges that the code alone does not settle.

use std::path::{Path, PathBuf};

use super::Edge;
use crate::workspace::{Globs, Workspace};

#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// Whose outputs a reader of state, or a Terragrunt `dependency`, reads.
    pub producers: Vec<Fact>,
    /// Which module a call or a unit runs.
    pub sources: Vec<Fact>,
    /// Which module a var file is for.
    pub var_files: Vec<Fact>,
}

#[derive(Clone, Debug)]
pub struct Fact {
    pub paths: Globs,
    /// The label of the block that it is about. `None` is any.
    pub name: Option<String>,
    /// `None` says that the module is not in this tree.
    pub module: Option<PathBuf>,
}

impl Fact {
    /// What the first of `facts` that is about the block `name` at `path` says.
    pub fn stated(facts: &[Self], workspace: &Workspace, path: &Path, name: &str) -> Option<Edge> {
        let is_about_it =
            |fact: &&Self| fact.name.as_ref().is_none_or(|own| own == name) && fact.paths.matches(path, true);
        let module = facts.iter().find(is_about_it)?.module.as_ref().and_then(|dir| workspace.module_at(dir));
        Some(module.map_or(Edge::Outside, Edge::Known))
    }
}
