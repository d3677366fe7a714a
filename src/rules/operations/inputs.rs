//! The values that a Terragrunt unit passes, which other units and other code may have too.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Task;
use super::verdict::Verdict;
use crate::analysis::{Index, SymbolKind, Unit};
use crate::rules::Edits;
use crate::syntax::{FileId, Kind, Node, Place, Role};
use crate::workspace::FileKind;

/// The var files and objects that give a unit its values, those of its own file last.
pub fn holders<'a>(unit: &Unit<'a>) -> Vec<Node<'a>> {
    let written_out = unit.entries("inputs").map(|inputs| inputs.value().peel());
    let mut holders: Vec<Node> = unit.inputs().items.iter().map(|item| item.parent()).collect();
    holders.extend(written_out.filter(|value| value.kind() == Kind::Object).chain(unit.var_files.iter().copied()));
    holders.sort_by_key(|holder| (holder.file() == unit.file.id, Some(*holder) == last_word(unit), holder.place()));
    holders.dedup();
    holders
}

/// The object of a unit's own file that wins over all its other inputs, if one does.
fn last_word<'a>(unit: &Unit<'a>) -> Option<Node<'a>> {
    let inputs = unit.file.tree().ok()?.root().value_of("inputs")?.peel();
    let last = if inputs.calls("merge") { inputs.arguments().last()?.peel() } else { inputs };
    (last.kind() == Kind::Object).then_some(last)
}

/// Whether a value in `holder` gives way to one that is added to the unit's own file.
pub fn gives_way<'a>(unit: &Unit<'a>, holder: Node<'a>) -> bool {
    let is_included = unit.entries("inputs").any(|inputs| inputs.value().peel() == holder);
    holder.file() != unit.file.id && !unit.var_files.contains(&holder) && (is_included || last_word(unit).is_some())
}

/// What one unit's operations do to one of its holders.
pub struct Changed<'t, 'i, 'a> {
    pub holder: Node<'a>,
    pub task: &'t Task<'t, 'i, 'a>,
    pub edits: Edits,
}

/// The units that get each holder.
pub struct Takers<'i, 'a>(FxHashMap<Node<'a>, Vec<&'i Unit<'a>>>);

impl<'i, 'a> Takers<'i, 'a> {
    pub fn find(index: &'i Index<'a>) -> Self {
        let mut takers: FxHashMap<Node, Vec<&Unit>> = FxHashMap::default();
        for unit in &index.units().all {
            holders(unit).into_iter().for_each(|holder| takers.entry(holder).or_default().push(unit));
        }
        Self(takers)
    }

    /// A holder can change only if that is right for each unit that gets it, and nothing else reads it.
    pub fn check(&self, index: &Index<'a>, changes: &[Changed<'_, 'i, 'a>], verdict: &mut Verdict) {
        let mut by_holder: FxHashMap<Node, Vec<&Changed>> = FxHashMap::default();
        changes.iter().for_each(|change| by_holder.entry(change.holder).or_default().push(change));
        for (holder, changes) in by_holder {
            let Changed { task, edits, .. } = changes[0];
            let place = edits.first().map_or(holder.place(), |(file, edit)| Place { file: *file, span: edit.span });
            let paths = task.operations.iter().flat_map(|operation| [Some(&operation.path), operation.destination()]);
            let names: Vec<&str> = paths.flatten().map(|path| path.head()).collect();
            let takers = self.0.get(&holder).map_or(&[][..], Vec::as_slice);

            if holder.entry("sops").is_some() {
                verdict.refuse("this file is encrypted", place, "change it with `sops edit`");
            } else if index.workspace.file(holder.file()).kind == FileKind::Data {
                verdict.refuse(
                    "these inputs are in a data file, which other tools may read",
                    place,
                    "change it by hand",
                );
            } else if holder.kind() == Kind::Body && holder.role() != Role::Root {
                let reason = "this local becomes an input, and other files may read it by name";
                verdict.refuse(reason, place, "pass the variable by name in `inputs`");
            } else if let Some(read) = read_by_name(holder, takers, &names) {
                verdict.refuse("this may read an input that changes", read.place(), "change the two by hand");
            }

            let agreeing = changes.iter().filter(|change| change.edits == *edits);
            let agreeing: FxHashSet<FileId> = agreeing.map(|change| change.task.instance.block.file()).collect();
            let minds = |unit: &&&Unit<'a>| match unit.module {
                _ if agreeing.contains(&unit.file.id) => false,
                Some(module) => names.iter().any(|name| index.scope(module).find(SymbolKind::Variable, name).is_some()),
                // A file that others include, and that runs nothing itself.
                None => unit.edge.is_in_doubt() || unit.source().is_some(),
            };
            if let Some(other) = takers.iter().find(minds) {
                let reason =
                    format!("{} gets this input too, and stays as it is", index.workspace.relative(other.file.dir()));
                verdict.refuse(reason, place, "change all the units that share it at once, or move it into each unit");
            }
        }
    }
}

/// A step such as the last of `local.common.ttl` or `include.root.inputs.ttl`, in a file that can see `holder`.
fn read_by_name<'a>(holder: Node<'a>, takers: &[&Unit<'a>], names: &[&str]) -> Option<Node<'a>> {
    let is_local = holder.top_level().name() == "locals";
    let trees = takers.iter().filter_map(|unit| unit.file.tree().ok()).chain([holder.tree()]);
    let traversals = trees.flat_map(|tree| tree.root().descendants()).filter(|node| node.kind() == Kind::Traversal);
    traversals.into_iter().find_map(|traversal| {
        let keys: Vec<Node> = traversal.all(Role::Step).filter_map(Node::step_key).collect();
        let is_own = |name: &str| is_local && holder.ancestors().any(|outer| outer.is_entry() && outer.name() == name);
        let leads_to_it = |key: Node| is_own(key.name()) || key.name() == "inputs";
        keys.windows(2).find(|pair| leads_to_it(pair[0]) && names.contains(&pair[1].name())).map(|pair| pair[1])
    })
}
