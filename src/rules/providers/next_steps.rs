//! What is left to do after a bump, each thing said once.

use std::collections::BTreeMap;

use super::{Destination, note, usage};
use crate::analysis::Index;
use crate::rules::{Finding, Text};
use crate::syntax::Place;
use crate::workspace::{ModuleId, is_local};

fn next_step(place: Place, message: impl Into<Text>, help: impl Into<Text>) -> Finding {
    Finding { is_next_step: true, ..note(place, message).help(help) }
}

/// The calls of modules from elsewhere that `roots` load: one for each source.
fn remote_calls(index: &Index, roots: &[ModuleId]) -> BTreeMap<String, Place> {
    let mut sources = BTreeMap::new();
    for module in usage::with_callees(index, roots) {
        for source in index.workspace.blocks(module, "module").filter_map(|call| call.value_of("source")) {
            let address = source.string().unwrap_or(source.text().into());
            if !is_local(&address) {
                let name = address.split('?').next().unwrap_or_default();
                // An address may hold a password.
                let name = name.rsplit_once('@').map_or(name, |(_, rest)| rest);
                sources.entry(name.to_owned()).or_insert(source.place());
            }
        }
    }
    sources
}

pub fn remote_modules(index: &Index, roots: &[ModuleId]) -> Option<Finding> {
    let sources = remote_calls(index, roots);
    let place = *sources.values().next()?;
    let message = "a remote module may not work with the new provider version";
    let related = sources.into_iter().map(|(name, place)| (name.into(), place)).collect();
    Some(Finding {
        related,
        ..next_step(place, message, "move each to a release for the new version, with `tfmigrate bump`")
    })
}

pub fn unknown_providers(addresses: BTreeMap<String, Place>) -> Option<Finding> {
    let place = *addresses.values().next()?;
    let related = addresses.into_iter().map(|(name, place)| (name.into(), place)).collect();
    let help = "move one with `tfmigrate bump ADDRESS --to VERSION`";
    Some(Finding {
        related,
        ..next_step(place, "tfmigrate knows no changes for these providers, so they keep their versions", help)
    })
}

pub fn no_changes_known(place: Place, destination: &Destination) -> Finding {
    let help = "read its upgrade guide; `--schema` checks the code against the new version, and a migration file can hold its changes";
    next_step(
        place,
        format!("no changes are known for {} {}", destination.address, destination.describe_version()),
        help,
    )
}

/// `roots` is how many have moved, and `place` is in the first.
pub fn commands(place: Place, roots: usize, has_templates: bool, has_imports: bool) -> Finding {
    let message = match roots {
        0 | 1 => "the lock file and the state must be upgraded too".to_owned(),
        _ => format!("the lock files and the states of this root module and {} more must be upgraded too", roots - 1),
    };
    let mut help = String::from("run in each root module:");
    if has_templates {
        help += "\n# A state that holds a template keeps asking for the archived provider.";
        help += "\nterraform state list | grep -E '(^|\\.)template_(file|cloudinit_config)\\.' | tr '\\n' '\\0' | xargs -0r terraform state rm";
    }
    help += "\nterraform init -upgrade\nterraform plan";
    if has_imports {
        help += "\nterraform apply  # in every workspace; then delete the `import` blocks, which fail where nothing exists yet";
    }
    next_step(place, message, help)
}
