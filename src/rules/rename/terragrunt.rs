//! Terragrunt's `dependency` outputs and `inputs`.

use rustc_hash::FxHashMap;

use super::Rename;
use super::change::Change;
use super::keys::{Key, first_read};
use crate::analysis::{Flow, Goal, Index, Site, Use, targets_in};
use crate::syntax::literal::continues_identifier;
use crate::syntax::{Kind, Node, Place};
use crate::workspace::Unit;

const SHARED: &str = "split the included file, so that each module has its own";

/// Terragrunt's files belong to no module, but a site needs one. Any will do.
fn site<'a>(index: &Index<'a>, node: Node<'a>) -> Site<'a> {
    Site::new(index.sharers(node).first().copied().unwrap_or_default(), node)
}

/// The uses that a unit makes of the outputs of one of its `dependency` blocks.
pub fn reads<'a>(index: &Index<'a>, unit: &Unit<'a>, dependency: Node<'a>) -> Vec<Use<'a>> {
    let name = dependency.label_name(0);
    let references = unit.bodies.iter().flat_map(|&body| targets_in(body)).filter_map(|(_, target)| target.reference());
    let steps = references.filter(|reference| (reference.symbol.ty, reference.symbol.name) == ("dependency", name));
    let outputs =
        steps.filter_map(|reference| reference.step.later_siblings().next().filter(|step| step.text() == "outputs"));
    Flow::new(index, Goal::Keys).uses_after_steps(outputs.map(|step| site(index, step)))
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
            let name = dependency.label_name(0);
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
    let named = |unit: &Unit<'a>, name: &str| {
        unit.inputs().items.into_iter().filter(|item| item.name() == name).collect::<Vec<_>>()
    };
    let (ours, others): (Vec<&Unit>, Vec<&Unit>) = index.units().all.iter().partition(|unit| is_ours(unit));
    let mut items: Vec<Node> = ours.iter().flat_map(|unit| named(unit, from)).collect();
    items.sort_by_key(|item| item.place());
    items.dedup();
    for &item in &items {
        match item.kind() {
            Kind::Item => change.word(site(index, item.key()), to),
            _ => change.refuse(
                "this local becomes an input, and other files may read it by name",
                item.key().place(),
                "pass the variable by name in `inputs`",
            ),
        }
    }
    for unit in &ours {
        for taken in named(unit, to) {
            change.refuse_if_pending(
                format!("`{to}` is already an input, and would start to take effect"),
                taken.key().place(),
                "remove it first",
            );
        }
        for opaque in unit.inputs().opaque {
            change.refuse_if_pending(
                "these inputs are computed, and may set it",
                opaque.place(),
                "pass the variables by name in `inputs`",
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

/// Terragrunt's `generate` blocks add code to a module, as text that cannot be followed.
pub fn refuse_if_generated(change: &mut Change, rename: &Rename) {
    let name = rename.old().to_string();
    let units = change.index.units().running(rename.module);
    for contents in units.flat_map(|unit| unit.entries("generate")).filter_map(|block| block.value_of("contents")) {
        let pieces = contents.descendants().filter(|part| {
            part.children().next().is_none() && matches!(part.kind(), Kind::Text | Kind::Heredoc | Kind::String)
        });
        let mentions = |piece: &Node| {
            piece
                .text()
                .match_indices(&name)
                .any(|(at, _)| !piece.text()[at + name.len()..].starts_with(continues_identifier))
        };
        for piece in pieces.filter(mentions) {
            change.refuse_if_pending(
                format!("Terragrunt generates code that uses `{name}`"),
                piece.place(),
                "move that code into the module",
            );
        }
    }
}
