//! Terragrunt's `dependency` outputs and `inputs`.

use rustc_hash::FxHashMap;

use super::change::Change;
use super::keys::{Key, first_read};
use crate::analysis::{Flow, Goal, Index, Site, Use, targets_in};
use crate::syntax::{Node, Place};
use crate::workspace::{FileKind, Unit};

const SHARED: &str = "split the included file, so that each module has its own";

/// Terragrunt's files belong to no module, but a site needs one. Any will do.
fn site<'a>(index: &Index<'a>, node: Node<'a>) -> Site<'a> {
    Site::new(index.sharers(node).first().copied().unwrap_or_default(), node)
}

/// The uses that a unit makes of the outputs of one of its `dependency` blocks.
pub fn reads<'a>(index: &Index<'a>, unit: &Unit<'a>, dependency: Node<'a>) -> Vec<Use<'a>> {
    let name = dependency.label(0).map_or("", Node::name);
    let references = unit.bodies.iter().flat_map(|&body| targets_in(body)).filter_map(|(_, target)| target.reference());
    let steps = references.filter(|reference| (reference.symbol.ty, reference.symbol.name) == ("dependency", name));
    let outputs =
        steps.filter_map(|reference| reference.step.later_siblings().next().filter(|step| step.text() == "outputs"));
    Flow::new(index, Goal::Keys).from_steps(outputs.map(|step| site(index, step)))
}

/// Renames `key` where units read it from one that `is_producer`; returns their folders.
pub fn dependents<'a>(
    change: &mut Change<'_, '_, 'a>,
    is_producer: &dyn Fn(&Unit<'a>) -> bool,
    key: &Key<'_, 'a>,
) -> Vec<String> {
    let (index, units) = (change.index, change.index.units());
    let mut readers = Vec::new();
    // An included file is read once for each unit, and must mean the same for all.
    let mut verdicts: FxHashMap<Place, bool> = FxHashMap::default();
    for unit in &units.all {
        for dependency in unit.entries("dependency") {
            let name = dependency.label(0).map_or("", Node::name);
            let uses = reads(index, unit, dependency);
            // Another block of the same name may give the path.
            let target = unit
                .entries("dependency")
                .filter(|other| other.label(0).map(Node::name) == Some(name))
                .find_map(|other| units.target(unit, other));
            let (is_ours, read) = (target.is_some_and(is_producer), first_read(&uses, key.from));
            if let Some(read) = read {
                let is_computed = dependency.value_of("config_path").is_some_and(|path| unit.path(path).is_none());
                if target.map_or(is_computed, |target| target.is_opaque && target.module.is_none()) && !is_ours {
                    change.refuse_if_pending(
                        "it is read from a dependency that cannot be traced",
                        read.site.place(),
                        "write its `config_path` and `source` as constant paths",
                    );
                } else if *verdicts.entry(read.site.place()).or_insert(is_ours) != is_ours {
                    change.refuse_if_pending(
                        "other units read another module's output on this line",
                        read.site.place(),
                        SHARED,
                    );
                }
            }
            if is_ours {
                change.rename_key(&uses, &Key { is_the_object: &|_| true, ..*key });
                readers.extend(read.map(|_| index.workspace.relative(unit.file.dir())));
                if let Some(mocks) = dependency.value_of("mock_outputs") {
                    change.rename_item(site(index, Unit::local(mocks).unwrap_or(mocks)), key.from, key.to);
                }
            }
        }
    }
    readers
}

/// Renames an input of the units that `is_ours`.
pub fn inputs<'a>(change: &mut Change<'_, '_, 'a>, is_ours: &dyn Fn(&Unit<'a>) -> bool, from: &str, to: &str) {
    let index = change.index;
    let parts =
        |unit: &Unit<'a>| unit.entries("inputs").map(|inputs| Index::inputs(inputs.value())).collect::<Vec<_>>();
    let named = |unit: &Unit<'a>, name: &str| {
        parts(unit).into_iter().flat_map(|(items, _)| items).filter(|item| item.name() == name).collect::<Vec<_>>()
    };
    let (ours, others): (Vec<&Unit>, Vec<&Unit>) = index.units().all.iter().partition(|unit| is_ours(unit));
    let mut items: Vec<Node> = ours.iter().flat_map(|unit| named(unit, from)).collect();
    items.sort_by_key(|item| item.place());
    items.dedup();
    items.iter().for_each(|&item| change.word(site(index, item.key()), to));
    for unit in &ours {
        for taken in named(unit, to) {
            change.refuse_if_pending(
                format!("`{to}` is already an input, and would start to take effect"),
                taken.key().place(),
                "remove it first",
            );
        }
        // What is read from another file cannot be followed, but that file can be searched.
        let is_read_here = |file| unit.bodies.iter().any(|body| body.file() == file);
        let is_elsewhere = || {
            index
                .workspace
                .files_of(FileKind::Settings)
                .any(|file| !is_read_here(file.id) && !file.is_named("terragrunt.hcl") && file.mentions(from))
        };
        for opaque in parts(unit)
            .into_iter()
            .flat_map(|(_, opaque)| opaque)
            .filter(|part| part.text().contains("decode") || part.tree().text().contains("decode(") || is_elsewhere())
        {
            change.refuse_if_pending(
                "these inputs are computed, and may set it",
                opaque.place(),
                "pass the variable by name in `inputs`",
            );
        }
    }
    for unit in others {
        let may_declare = |name| {
            unit.module
                .is_none_or(|module| index.scope(module).find(crate::analysis::SymbolKind::Variable, name).is_some())
        };
        for item in named(unit, from) {
            if items.contains(&item) && (may_declare(from) || may_declare(to)) {
                change.refuse_if_pending("this input also goes to another module", item.key().place(), SHARED);
            } else if unit.is_opaque && unit.module.is_none() {
                change.refuse_if_pending(
                    "it is an input of a unit whose source cannot be traced",
                    item.key().place(),
                    "write its `source` and `include` as constant paths",
                );
            }
        }
    }
}
