//! `moved` blocks, which tell Terraform that an object has a new address.

use super::rename::change::Change;
use crate::analysis::dialect::required_versions;
use crate::syntax::{Code, Entry, Place};
use crate::workspace::ModuleId;
use crate::workspace::version::{self, Version};

const FIRST_WITH_MOVED: Version = Version::new(1, 1, 0);

pub fn block(from: &str, to: &str) -> Entry {
    Entry::block("moved", &[], [Entry::argument("from", Code::name(from)), Entry::argument("to", Code::name(to))])
}

/// Refuses if `module` is held to a Terraform that has no `moved` blocks.
pub fn require_support(change: &mut Change, module: ModuleId) {
    let (index, workspace) = (change.index, change.index.workspace);
    let constraint = required_versions(index, module).find(|(_, range)| range.is_below(&FIRST_WITH_MOVED));
    let is_too_old = |&file: &_| version::pinned(workspace.file(file).text()).is_some_and(|pin| pin < FIRST_WITH_MOVED);
    let pin = workspace.module(module).version_pin.filter(is_too_old);
    let help = "raise it to 1.1 or later first";
    if let Some((constraint, _)) = constraint {
        let reason = "a `moved` block needs Terraform 1.1, but the code is pinned to an older one";
        change.refuse(reason, constraint.place(), help);
    } else if let Some(file) = pin {
        change.refuse(
            "a `moved` block needs Terraform 1.1, and this file pins an older one",
            Place::start_of(file),
            help,
        );
    }
}
