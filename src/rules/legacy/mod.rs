//! The way from Terraform 0.11.
//!
//! - [`upgrade`] walks a module that is read as 0.11, and keeps every value.
//! - [`leftovers`] walks one that already runs on a later release, and fixes only what is rejected.
//! - [`structure`] has the rewrites that both need, and a [`Draft`](draft::Draft) gathers their results.
//! - [`evidence`] is what a trial upgrade shows of a module whose dialect nothing else decides.

mod combine;
mod draft;
mod evidence;
mod leftovers;
pub mod next_steps;
mod structure;
pub mod terragrunt;
mod upgrade;
mod want;

use rustc_hash::FxHashMap;

use super::{Group, Rule};
use crate::syntax::FileId;
use crate::syntax::hcl1::Respelling;
pub use evidence::Difference;
pub use leftovers::leftovers;
pub use upgrade::upgrade;

pub static UPGRADE: Rule = Rule {
    name: "upgrade",
    group: Group::Legacy,
    summary: "Upgrade Terraform 0.11 code, keeping every value",
    explanation: "Rewrites all that 0.12 changed, the silent differences as well as the errors: lists that were spliced, \
        booleans that were \"1\" and \"0\", loose equality, integer division, escapes, maps written as blocks, remote \
        state, counted resources and version constraints. Modules that call each other run under one binary, so they \
        are upgraded together, as one change.",
    before: "variable \"public\" {\n  default = true\n}\n\nresource \"aws_eip\" \"web\" {\n  count = \"${var.public}\"\n\n  tags {\n    Name = \"web\"\n  }\n}\n",
    after: "variable \"public\" {\n  type    = bool\n  default = true\n}\n\nresource \"aws_eip\" \"web\" {\n  count = var.public ? 1 : 0\n\n  tags = {\n    Name = \"web\"\n  }\n}\n",
    flags: "--from 0.11",
    counts_modules: true,
    ..Rule::DEFAULT
};

pub static LEFTOVERS: Rule = Rule {
    name: "leftovers",
    group: Group::Legacy,
    summary: "Finish a half-done upgrade",
    explanation: "In code that already runs on 0.12 or later, fixes the 0.11 constructs that current Terraform rejects, \
        and moves `version` out of `provider` blocks. Anything that is valid today keeps today's meaning.",
    before: "data \"terraform_remote_state\" \"net\" {\n  backend = \"local\"\n}\n\noutput \"vpc\" {\n  value = data.terraform_remote_state.net.vpc_id\n}\n",
    after: "data \"terraform_remote_state\" \"net\" {\n  backend = \"local\"\n}\n\noutput \"vpc\" {\n  value = data.terraform_remote_state.net.outputs.vpc_id\n}\n",
    is_minor: true,
    ..Rule::DEFAULT
};

/// The files whose 0.11 spelling has been replaced, with what was done to each.
pub type Respelled = FxHashMap<FileId, Respelling>;

/// Modules that share one cache of values. It is fixed so that results never depend on the machine.
const CHUNK: usize = 16;
