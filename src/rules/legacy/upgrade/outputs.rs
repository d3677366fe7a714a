//! Outputs.

use rustc_hash::FxHashSet;

use super::configuration::Legacy;
use super::expression::expression;
use super::sets;
use crate::analysis::{Index, Reference, Site, SymbolKind, Upstream};
use crate::rules::legacy::draft::Draft;
use crate::rules::legacy::structure::maps;
use crate::rules::legacy::want::Want;
use crate::syntax::{Code, Entry, Kind, Node, Position};
use crate::workspace::ModuleId;

pub fn output<'a>(draft: &mut Draft<'_, 'a>, block: Node<'a>, sensitive: &FxHashSet<Node<'a>>) {
    let entries: Vec<Node> = block.entries_named("value").collect();
    value(draft, block, &entries);
    let flag = block.value_of("sensitive");
    match entries.first().filter(|entry| sensitive.contains(&entry.value())) {
        Some(&entry) if flag.and_then(Node::boolean) != Some(true) => mark_as_sensitive(draft, block, entry),
        _ => flag.into_iter().for_each(|flag| expression(draft, flag, Want::CONDITION)),
    }
}

fn value<'a>(draft: &mut Draft<'_, 'a>, block: Node<'a>, entries: &[Node<'a>]) {
    let Some(value) = entries.first().map(|entry| entry.value()) else { return };
    // Other stacks and scripts read a root's outputs, and may be out of sight.
    let is_in_state = draft.index.is_in_root(block);
    maps::assignment::<Legacy>(draft, entries, if is_in_state { Want::Stored } else { Want::Anything });
    if is_in_state {
        sets::check_order(draft, value);
    }
    let is_nested_map =
        |node: &Node| matches!(node.kind(), Kind::Object | Kind::Body) && *node != value && node.parent().is_entry();
    for map in value.descendants().filter(is_nested_map) {
        draft.differs(map, "0.11 put a map that is nested in an output into a list");
        let message = "0.11 put a map that is nested in an output into a list; that is kept";
        draft.note(map.parent().key(), message, "remove the brackets once nothing reads it that way");
        if entries.len() == 1 && map.parent().label(0).is_none() {
            draft.surround(draft.mark(), map.span(), "[", "]");
        }
    }
}

fn mark_as_sensitive<'a>(draft: &mut Draft<'_, 'a>, block: Node<'a>, value: Node<'a>) {
    draft.out.evidence.is_outdated = true;
    let message = "this output holds a sensitive value, so today it must be marked `sensitive`";
    draft.note(block.label(0).unwrap_or(block), message, "read it with `terraform output -raw`");
    match block.value_of("sensitive") {
        Some(flag) => draft.replace(flag.span(), "true"),
        None => draft.editor.insert(block, Position::After(value), Entry::argument("sensitive", Code::name("true"))),
    }
}

/// The values of the outputs of roots among `modules` that are made from something sensitive.
pub fn sensitive_values<'a>(index: &Index<'a>, modules: &[ModuleId]) -> FxHashSet<Node<'a>> {
    let mut starts = Vec::new();
    for &root in modules.iter().filter(|&&module| index.is_root(module)) {
        let values = index.workspace.blocks(root, "output").filter_map(|output| output.value_of("value"));
        starts.extend(values.map(|value| Site::new(root, value)));
    }
    let tainted = Upstream::of(index, starts.iter().copied())
        .dependents_of(|module, reference| is_sensitive(index, module, reference));
    starts.into_iter().filter(|start| tainted.contains(start)).map(|start| start.node).collect()
}

fn is_sensitive<'a>(index: &Index<'a>, module: ModuleId, reference: Reference<'a>) -> bool {
    if reference.symbol.kind == SymbolKind::Module {
        let output = index.output_read_by(module, reference);
        let flag = output.and_then(|(callee, output)| index.scope(callee).argument(output, "sensitive"));
        return flag.and_then(Node::boolean) == Some(true);
    }
    let block = index.declarations(module, reference.symbol).first().filter(|_| reference.symbol.kind.has_type());
    let Some(&block) = block else { return false };
    index.records(Site::new(module, block)).any(|mut record| {
        for key in reference.step.later_siblings().filter_map(Node::step_key) {
            let Some(field) = record.field(key.name()) else { break };
            match field.nested() {
                _ if field.is_sensitive() => return true,
                Some(nested) => record = nested,
                None => break,
            }
        }
        false
    })
}
