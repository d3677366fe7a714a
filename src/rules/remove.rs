//! Removes a declaration that nothing reads, with all that sets or documents it.

use std::rc::Rc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::rename::change::{Change, Refusal};
use super::rename::{self, Rename, RenameOptions, Renamer};
use super::{Finding, Fix, Proposal, Rule, Severity};
use crate::analysis::{Index, Origin, Symbol, SymbolKind, Values};
use crate::syntax::{Edit, Editor, Kind, Node, Place, Role};
use crate::workspace::ModuleId;

pub static RULE: Rule = Rule { name: "remove", summary: "A declaration that nothing uses", ..Rule::DEFAULT };

pub const KINDS: [SymbolKind; 4] = [SymbolKind::Variable, SymbolKind::Local, SymbolKind::Output, SymbolKind::Data];

const STOP_READING: &str = "remove or replace those references first";

/// All that goes with one declaration.
struct Removal<'a> {
    members: Vec<Node<'a>>,
    /// Rows of a README.
    rows: Vec<Place>,
    remarks: Vec<Finding>,
}

/// The declarations of a module that its own code does not read.
pub fn unread<'a>(index: &Index<'a>, module: ModuleId, kind: SymbolKind) -> Vec<Symbol<'a>> {
    // Anyone may read a root's outputs, and the same goes for a module that nothing here calls.
    if index.is_broken(module)
        || index.workspace.module(module).is_fragment
        || kind == SymbolKind::Output && index.is_root(module)
    {
        return Vec::new();
    }
    let is_unread = |&symbol: &Symbol<'a>| {
        reads(index, module, symbol).next().is_none()
            && !index.declarations(module, symbol).iter().any(|&block| has_effect_of_its_own(block))
    };
    index.scope(module).symbols(kind).filter(is_unread).collect()
}

/// Whether a block does something even if nothing reads it: it checks, runs or calls something, or writes a file.
fn has_effect_of_its_own(block: Node) -> bool {
    let is_effect = |entry: Node| match block.name() {
        "data" => {
            matches!(entry.name(), "lifecycle" | "program" | "input" | "method") || entry.name().starts_with("output_")
        }
        "output" => entry.name() == "precondition",
        _ => entry.name() == "validation",
    };
    match block.kind() {
        Kind::Block => !block.is_top_level() || block.entries().any(is_effect),
        _ => is_a_guard(block),
    }
}

/// Terraform evaluates every local, so before it had conditions one that fails on purpose served as an assertion.
fn is_a_guard(local: Node) -> bool {
    const WORDS: [&str; 7] = ["assert", "validat", "check", "guard", "ensure", "verify", "fail"];
    let is_message = |node: Node| matches!(node.kind(), Kind::String | Kind::Template | Kind::Heredoc);
    let fails = |branch: Node| {
        let takes_no_prose =
            ["tobool", "tonumber", "tolist", "toset", "tomap", "file", "jsondecode", "regex", "parseint"];
        let is_bad_call = takes_no_prose.iter().any(|name| branch.calls(name)) && branch.arguments().all(is_message);
        let is_bad_index = branch.find(Role::Base).is_some_and(|base| matches!(base.text(), "[]" | "{}"));
        is_bad_call || is_bad_index
    };
    let value = local.value().peel();
    local.name().split(['_', '-']).any(|part| WORDS.iter().any(|word| part.starts_with(word)))
        || value.calls("regex")
        || value.calls("index")
        || value.descendants().any(|node| node.role() == Role::Branch && fails(node.peel()))
}

fn reads<'a>(index: &Index<'a>, module: ModuleId, symbol: Symbol<'_>) -> impl Iterator<Item = Node<'a>> {
    let declarations = index.declarations(module, symbol);
    let words = index.references(module, symbol).iter().map(|reference| reference.word());
    words.filter(|word| !word.ancestors().any(|outer| declarations.contains(&outer))).collect::<Vec<_>>().into_iter()
}

/// One proposal for each module's `symbols`, and one refusal for each symbol that cannot go.
///
/// With `is_optional`, what cannot go is left in silence.
pub fn propose<'a>(index: &Index<'a>, wanted: &[(ModuleId, Vec<Symbol>)], is_optional: bool) -> Vec<Proposal> {
    let as_renames =
        |module, &symbol| rename::complete(index, vec![Rename::to_no_name(module, symbol)], RenameOptions::default());
    let mut seen = FxHashSet::default();
    let by_module: Vec<Vec<Vec<Rename>>> = wanted
        .iter()
        .map(|(module, symbols)| {
            let groups = symbols.iter().map(|symbol| as_renames(*module, symbol));
            groups
                .filter(|group| group.iter().filter(|&rename| seen.insert(rename.clone())).count() == group.len())
                .collect()
        })
        .collect();
    let renamer = Renamer::new(index, by_module.iter().flatten().flatten(), RenameOptions::default());
    let in_module = |groups: &Vec<Vec<Rename>>| {
        let values = Values::new(index);
        let (mut proposals, mut removals) = (Vec::new(), Vec::new());
        for group in groups {
            let (first, declarations) = (&group[0], index.declarations(group[0].module, group[0].old()));
            let Some((_, word)) = declarations.first().and_then(|&block| Symbol::declared_by(block)) else { continue };
            let subject = format!("{} `{}`", first.kind.keyword(), first.qualified(&first.from));
            match gather(&renamer, &values, group) {
                Ok(removal) => removals.push((subject, word.place(), removal)),
                Err(_) if is_optional => {}
                Err(refusal) => {
                    proposals.push(refusal.into_finding(&RULE, word.place(), format!("cannot remove {subject}")).into())
                }
            }
        }
        proposals.into_iter().chain(join(removals))
    };
    by_module.par_iter().flat_map_iter(in_module).collect()
}

fn gather<'a>(
    renamer: &Renamer<'_, '_, 'a>,
    values: &Values<'_, 'a>,
    group: &[Rename],
) -> Result<Removal<'a>, Refusal> {
    let index = values.index;
    let mut change = Change::new(values);
    change.together.insert(group[0].from.clone(), Rc::new(group.iter().map(|rename| rename.module).collect()));
    let (mut members, mut rows, mut left) = (Vec::new(), Vec::new(), Vec::new());
    for removal in group {
        let (module, symbol) = (removal.module, removal.old());
        renamer.refuse_for_unread_files(&mut change, removal);
        members.extend(index.declarations(module, symbol));
        rows.extend(rename::readme::rows(index, removal));
        for read in reads(index, module, symbol) {
            change.refuse("it is still used", read.place(), STOP_READING);
        }
        match symbol.kind {
            SymbolKind::Variable => setters(&mut change, removal, &mut members, &mut left),
            SymbolKind::Output => readers(&mut change, removal, &mut members),
            _ => {}
        }
    }
    let gone = || members.iter().map(|member: &Node| member.place()).chain(rows.iter().copied());
    let is_accounted_for = |place: Place| {
        gone().chain(left.iter().copied()).any(|outer| outer.file == place.file && outer.span.contains(place.span))
    };
    renamer.check_residue(&mut change, group, &is_accounted_for);
    renamer.list_mentions(&mut change, &group[0], &rows);
    let (_, remarks) = change.finish()?;
    Ok(Removal {
        members,
        rows,
        remarks: remarks.into_iter().map(|remark| Finding { rule: &RULE, ..remark }).collect(),
    })
}

/// An entry that other modules get too is `left`, since Terraform passes over a value that no variable takes.
fn setters<'a>(change: &mut Change<'_, '_, 'a>, removal: &Rename, members: &mut Vec<Node<'a>>, left: &mut Vec<Place>) {
    let (index, name) = (change.index, &*removal.from);
    for source in index.sources(removal.module, name).iter().filter(|source| source.origin != Origin::Default) {
        let entry = source.entry.node;
        let is_shared =
            rename::variable::recipients(index, source).iter().any(|other| change.is_taken_by(other, name, name));
        let is_read = source.origin == Origin::Terragrunt && index.units().reads(index).is_read(entry);
        match source.origin {
            Origin::Caller
                if index.sharers(entry).iter().any(|&other| {
                    let callee = index.callee(other, entry.top_level().label_name(0));
                    callee.is_some_and(|callee| !change.renamed_together(name).contains(&callee))
                }) =>
            {
                change.refuse(
                    "this file also calls another module with it",
                    entry.place(),
                    "give each folder its own copy",
                )
            }
            Origin::Atmos if !is_shared => {
                change.refuse("this stack sets it", entry.key().place(), "remove it there first")
            }
            _ if is_shared || is_read => left.push(entry.place()),
            _ => members.push(entry),
        }
    }
    for setting in index.command_line_values(removal.module, name) {
        // Only `-var` fails for a variable that is not declared. Scripts are listed.
        let is_in_unit = index.workspace.file(setting.place.file).kind.is_parsed();
        match setting.is_argument && is_in_unit {
            true => change.refuse("Terraform would reject this `-var`", setting.place, "remove it there first"),
            false => left.push(setting.place),
        }
    }
    rename::doubts::refuse_setters(change, removal);
}

/// Of the words that a rename would change, the keys of stand-in outputs go, and all others are reads.
fn readers<'a>(change: &mut Change<'_, '_, 'a>, removal: &Rename, members: &mut Vec<Node<'a>>) {
    rename::output::follow_readers(change, removal);
    let (keys, reads): (Vec<_>, Vec<_>) = change.words.drain(..).partition(|(word, _)| word.node.role() == Role::Key);
    members.extend(keys.into_iter().map(|(key, _)| key.node.parent()));
    let in_text = std::mem::take(&mut change.edits).into_iter().map(|(file, edit)| Place { file, span: edit.span });
    for place in reads.into_iter().map(|(word, _)| word.place()).chain(in_text) {
        change.refuse("it is still used", place, STOP_READING);
    }
}

/// Neighbours must be removed together, for the blank lines between them to come out right.
fn join(removals: Vec<(String, Place, Removal)>) -> Option<Proposal> {
    let (subject, place, _) = removals.first()?;
    let mut members: FxHashSet<Node> =
        removals.iter().flat_map(|(.., removal)| removal.members.iter().copied()).collect();
    // A `locals` block goes with its last entry.
    let holders: FxHashSet<Node> = members
        .iter()
        .map(|member| member.owner())
        .filter(|block| block.is_top_level() && block.name() == "locals")
        .collect();
    for block in holders {
        if block.entries().all(|local| members.contains(&local)) {
            block.entries().for_each(|local| _ = members.remove(&local));
            members.insert(block);
        }
    }
    let mut members = Vec::from_iter(members);
    members.sort_by_key(|member| member.place());
    let mut editor = Editor::new();
    members.into_iter().for_each(|member| editor.discard(member));
    let subject = match &removals[1..] {
        [] => subject.clone(),
        _ => removals.iter().map(|(subject, ..)| &**subject).collect::<Vec<_>>().join(", "),
    };
    Some(match editor.finish() {
        Ok(edited) => {
            let mut fix = Fix::from(edited);
            fix.edits.extend(
                removals.iter().flat_map(|(.., removal)| &removal.rows).map(|row| (row.file, Edit::delete(row.span))),
            );
            let remarks = removals.iter().flat_map(|(.., removal)| removal.remarks.iter().cloned()).collect();
            Proposal { remarks, ..Proposal::new(&RULE, *place, format!("remove {subject}"), fix) }
        }
        Err(error) => {
            Finding::new(&RULE, Severity::Error, error.place, format!("cannot remove {subject}: {error}")).into()
        }
    })
}
