//! Changes to where things are that leave the infrastructure alone: `extract`, `for-each` and `move`.

pub mod extract;
pub mod folder;
pub mod for_each;

use std::path::PathBuf;

use super::rename::address;
use super::rename::change::Change;
use super::{FileOperation, Fix, Proposal, Rule, moved};
use crate::analysis::functions::{Facts, is_call_with};
use crate::analysis::residue::Residue;
use crate::analysis::{Index, Symbol, Target, Unit};
use crate::syntax::{Kind, Node, Place, Role};
use crate::workspace::{FileKind, ModuleId, normalize};

const BY_HAND: &str = "change that place by hand first";

/// The one proposal that a command makes. `subject` can follow "cannot".
fn conclude(
    change: Change,
    rule: &'static Rule,
    place: Place,
    subject: String,
    operations: Vec<FileOperation>,
) -> Proposal {
    match change.finish() {
        Ok((edits, remarks)) => {
            Proposal { remarks, ..Proposal::new(rule, place, subject, Fix { operations, ..edits.into() }) }
        }
        Err(refusal) => refusal.into_finding(rule, place, format!("cannot {subject}")).into(),
    }
}

fn label_of(declaration: Node) -> Place {
    Symbol::declared_by(declaration).map_or(declaration.key(), |(_, word)| word).place()
}

/// Why a declaration cannot be rewritten as one piece of one module, if so.
fn entanglement<'a>(index: &Index<'a>, module: ModuleId, symbol: Symbol) -> Option<(&'static str, Node<'a>)> {
    let declarations = index.declarations(module, symbol);
    let &last = declarations.last()?;
    let file = index.workspace.file(last.file());
    let reason = match () {
        () if declarations.len() > 1 => "it is declared here too",
        () if last.tree().is_json() => "it is written in JSON",
        () if file.host.is_some() => "Terragrunt generates it",
        () if is_shared(index, module, last) => "other modules have this file too",
        () if last.top_level().name() == "check" => "it belongs to a `check` block",
        () => return None,
    };
    Some((reason, last))
}

/// Whether `node` is in a file that some other module loads, or keeps.
fn is_shared<'a>(index: &Index<'a>, module: ModuleId, node: Node<'a>) -> bool {
    let file = index.workspace.file(node.file());
    file.kind == FileKind::Config && file.modules.iter().any(|&other| other != module)
}

/// Refuses unless `symbols` can be given new addresses, and all that refers to them is in sight.
fn check_readdressing<'a>(change: &mut Change<'_, '_, 'a>, module: ModuleId, symbols: &[Symbol<'a>]) {
    let index = change.index;
    for holder in index.with_callers(module) {
        moved::require_support(change, holder);
    }
    for file in index.workspace.members(module, FileKind::Config) {
        if let Err(fault) = file.tree() {
            change.refuse("this file cannot be read", fault.place_in(file.id), fault.next_step());
        }
    }
    let residue = Residue::find(index, symbols.iter().map(|&symbol| (module, symbol)));
    let is_in_code = |place: Place| matches!(index.workspace.file(place.file).kind, FileKind::Config | FileKind::Test);
    for &symbol in symbols {
        if let Some((reason, node)) = entanglement(index, module, symbol) {
            change.refuse(reason, label_of(node), "make it one block in a `.tf` file of this module alone");
        }
        for reference in index.references(module, symbol) {
            if is_shared(index, module, reference.step) {
                let reason = "other modules have this file too";
                change.refuse(reason, reference.word().place(), "give this module its own copy");
            }
        }
        for place in residue.left_of(module, symbol, &is_in_code) {
            change.refuse_unless_unrelated(
                "this may refer to it, in a file that tfmigrate cannot read",
                place,
                BY_HAND,
            );
        }
    }
}

/// Refuses where a loop in or around the code has a variable with one of `names`, which new references start with.
fn check_loop_variables<'a>(change: &mut Change<'_, '_, 'a>, module: ModuleId, symbols: &[Symbol<'a>], names: &[&str]) {
    let index = change.index;
    for &symbol in symbols {
        let inside = index.declarations(module, symbol).iter().flat_map(|block| block.descendants());
        let around = index.references(module, symbol).iter().flat_map(|reference| reference.step.ancestors());
        let words = inside.chain(around.flat_map(|outer| outer.children().take(2)));
        for word in words.filter(|word| word.is_binder()) {
            if names.contains(&word.text()) {
                let reason = format!("this loop variable would hide the `{}` of the new code", word.text());
                change.refuse(reason, word.place(), "give it another name first");
            }
        }
    }
}

/// The argument that `traversal` is the value of, or an element of the value of.
fn listed_in(traversal: Node<'_>) -> Option<Node<'_>> {
    let is_wrapper = |node: &Node| matches!(node.kind(), Kind::Quoted | Kind::Paren | Kind::Tuple);
    traversal
        .ancestors()
        .skip(1)
        .find(|node| !is_wrapper(node) && node.wrapped().is_none())
        .filter(|node| node.is_entry())
}

/// What a reference is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Value,
    DependsOn,
    /// `replace_triggered_by`
    Trigger,
    /// `expect_failures`
    Failure,
    /// It is an address in the state, which [`addresses_of`] finds.
    Address,
}

impl Purpose {
    fn of(traversal: Node) -> Self {
        let Some(argument) = listed_in(traversal) else { return Self::Value };
        match (argument.owner().name(), argument.name()) {
            ("locals", _) => Self::Value,
            (_, "depends_on") if argument.owner().is_top_level() || argument.top_level().name() == "check" => {
                Self::DependsOn
            }
            ("lifecycle", "replace_triggered_by") => Self::Trigger,
            ("run", "expect_failures") => Self::Failure,
            ("import", "to") | ("removed", "from") => Self::Address,
            (owner, "target") if owner.starts_with("override_") => Self::Address,
            _ => Self::Value,
        }
    }
}

/// Where `import` and `removed` blocks and tests name something of `module`, from there or from above: its last word.
fn addresses_of<'a>(index: &Index<'a>, module: ModuleId) -> Vec<(Symbol<'a>, Node<'a>)> {
    let mut found = Vec::new();
    for holder in index.with_callers(module) {
        for written in address::all_in(index, holder) {
            let parts = address::resolve(index, holder, written).into_iter();
            found.extend(parts.filter(|&(owner, ..)| owner == module).map(|(_, symbol, word)| (symbol, word)));
        }
    }
    found
}

fn steps_after(step: Node<'_>) -> Vec<Node<'_>> {
    step.later_siblings().filter(|later| later.role() == Role::Step).collect()
}

/// The file that holds a module's `moved` blocks, if it has one for them.
fn history_file<'a>(index: &Index<'a>, module: ModuleId) -> Option<Node<'a>> {
    let mut files = index.workspace.members(module, FileKind::Config);
    Some(files.find(|file| file.is_named("moved.tf") && file.modules.len() == 1)?.tree().ok()?.root())
}

/// The `from` of each of a module's `moved` and `removed` blocks that is `address` or lies within it.
fn given_up<'a>(index: &Index<'a>, module: ModuleId, address: &str) -> Vec<Node<'a>> {
    let is_within = |from: &Node| {
        from.peel().text().strip_prefix(address).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    };
    index.scope(module).history().iter().filter_map(|block| block.value_of("from")).filter(is_within).collect()
}

/// The first of `wanted`, `wanted_2` and so on that is free.
fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{wanted}_{number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// Whether `node` is the path from which a function reads a file.
fn is_opened(node: Node) -> bool {
    let call = node.parent();
    (is_call_with(call, Facts::OPENS_FILE) || call.calls("templatefile")) && call.arguments().next() == Some(node)
}

/// The `NAME` of a traversal that is `path.NAME`.
fn path_attribute(node: Node<'_>) -> Option<&str> {
    let base = (node.kind() == Kind::Traversal).then(|| node.find(Role::Base))?.filter(|base| base.is_name("path"))?;
    let is_builtin = matches!(Target::of(base), Target::Builtin);
    Some(node.find(Role::Step).filter(|_| is_builtin)?.step_key()?.name())
}

/// A path as a `source` must spell it.
fn as_source(relative: String) -> String {
    match relative {
        dots if dots == "." || dots == ".." => format!("{dots}/"),
        up if up.starts_with("../") => up,
        down => format!("./{down}"),
    }
}

/// The folder that Terragrunt copies for a unit: its source, up to any `//`.
fn copied_folder(index: &Index, unit: &Unit) -> Option<PathBuf> {
    let module = &index.workspace.module(unit.module?).dir;
    match unit.address.as_deref()?.split_once("//") {
        Some((package, _)) => Some(normalize(&unit.config.dir.join(package))),
        None => Some(module.clone()),
    }
}
