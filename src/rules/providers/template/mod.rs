//! Replaces the archived template provider, and `null_data_source`, with what Terraform has built in.

mod local;
mod value;

use self::local::Replacement;
use super::{Obstacle, RULE, error, note, retype, usage};
use crate::analysis::{Index, Site};
use crate::rules::operations::{Handover, Subject, TypeChange};
use crate::rules::{Finding, Fix, Proposal};
use crate::syntax::{Editor, Node};
use crate::workspace::{File, FileKind, ModuleId, Source};

pub const ADDRESS: &str = "hashicorp/template";

/// False only if a file certainly has nothing to replace. It spares a look at its module.
pub fn may_be_in(file: &File) -> bool {
    const SIGNS: [&str; 6] =
        ["template_file", "template_cloudinit", "template_dir", "null_data_source", ADDRESS, "\"template\" {"];
    let is_listed = || file.mentions("required_providers") && file.mentions("template");
    file.kind == FileKind::Config && (SIGNS.iter().any(|sign| file.mentions(sign)) || is_listed())
}

/// The next changes for a module: its blocks of the provider, and once none is left the provider itself.
pub fn propose(index: &Index, module: ModuleId) -> Vec<Proposal> {
    let Some(provider) = Source::parse(ADDRESS) else { return Vec::new() };
    let mut blocks = usage::blocks_of(index, module, &provider);
    blocks.retain(|block| block.name() != "provider");
    let is_in_use = !blocks.is_empty();
    blocks.extend(index.workspace.blocks(module, "data").filter(|block| block.label_name(0) == "null_data_source"));
    let mut proposals = Vec::from_iter((!is_in_use).then(|| without_provider(index, module, &provider)).flatten());
    for block in blocks.into_iter().filter(|&block| index.sharers(block).first() == Some(&module)) {
        let Some(instance) = Subject::instance_of(index, block) else { continue };
        let result = match (block.name(), block.label_name(0)) {
            (_, "template_file") => {
                Replacement::new(index, module, block, &["rendered"]).propose(Replacement::rendering)
            }
            (_, "null_data_source") => {
                Replacement::new(index, module, block, &["outputs", "inputs"]).propose(Replacement::inputs)
            }
            ("data", "template_cloudinit_config") if block.entry("provider").is_none() => {
                let change =
                    TypeChange { to: "cloudinit_config".to_owned(), handover: Handover::None, operations: Vec::new() };
                retype::attempt(index, &instance, &change)
            }
            _ => Err(Obstacle::new("nothing that is built in does the same", instance.place())),
        };
        proposals.push(result.unwrap_or_else(|Obstacle { reason, place }| {
            let finding = match block.label_name(0) {
                "null_data_source" => {
                    note(instance.place(), format!("{} is deprecated, but still works and stays", instance.describe()))
                        .help("use `locals`")
                }
                _ => error(
                    instance.place(),
                    format!("{} still needs the archived template provider", instance.describe()),
                )
                .help("use `templatefile()`, `cloudinit_config` or `local_file` by hand"),
            };
            finding.because(reason, place).into()
        }));
    }
    proposals
}

/// Whether a module has a block that leaves an entry of the provider in the state.
pub fn is_in_state(index: &Index, module: ModuleId) -> bool {
    let blocks = Source::parse(ADDRESS).map(|provider| usage::blocks_of(index, module, &provider));
    blocks.into_iter().flatten().any(|block| block.name() != "provider")
}

/// The provider had the functions of Terraform 0.12, two of which are gone. The templates must have been read.
pub fn check(index: &Index, module: ModuleId) -> Vec<Finding> {
    let templates = index.workspace.template_calls(module).filter_map(|call| index.template(Site::new(module, call)));
    let calls = templates.flat_map(Node::descendants).filter(|node| node.calls("list") || node.calls("map"));
    let help = "write `[...]` for `list(...)`, and `{ key = value }` for `map(...)`";
    calls
        .map(|call| error(call.place(), format!("`templatefile` has no function `{}`", call.name())).help(help))
        .collect()
}

/// Removes what configures, requires or passes the provider, if no module below needs it either.
fn without_provider(index: &Index, module: ModuleId, provider: &Source) -> Option<Proposal> {
    let names = usage::local_names(index, module, provider);
    let mut entries = usage::blocks_of(index, module, provider);
    entries.extend(usage::listed(index, module).into_iter().filter(|entry| names.contains(&entry.name())));
    for call in index.workspace.blocks(module, "module") {
        let passed = call.value_of("providers").into_iter().flat_map(Node::entries);
        for item in passed
            .filter(|item| names.contains(&item.value().text().trim_matches('"').split('.').next().unwrap_or_default()))
        {
            index.callee(module, call.label_name(0))?;
            entries.push(item);
        }
    }
    let place = entries.first()?.key().place();
    let mut editor = Editor::new();
    for entry in entries {
        let is_only_one = |inner: &Node| {
            matches!(inner.owner().name(), "required_providers" | "terraform") && inner.parent().entries().count() == 1
        };
        let mut extent = entry;
        while !extent.is_top_level() && is_only_one(&extent) {
            extent = extent.owner();
        }
        editor.discard(extent);
    }
    Some(Proposal::new(&RULE, place, "drop the archived template provider", Fix::from(editor.finish().ok()?)))
}
