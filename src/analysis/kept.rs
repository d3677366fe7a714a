//! What follows from a module's own files. It is kept from stage to stage, and worked out again only
//! when one of them changes or the tree gets a new module.

use std::sync::OnceLock;

use super::configuration::OwnCall;
use super::declarations::OwnedDeclarations;
use crate::workspace::{ModuleId, Workspace};

#[derive(Default)]
pub(super) struct Kept {
    pub declarations: OnceLock<OwnedDeclarations>,
    pub calls: OnceLock<Vec<OwnCall>>,
}

impl Kept {
    pub fn of(workspace: &Workspace, module: ModuleId) -> &Self {
        workspace.module(module).remember(Self::default)
    }
}
