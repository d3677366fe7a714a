//! Things that have an address in the state: resources, data sources and module calls.

use rustc_hash::{FxHashMap, FxHashSet};

use super::change::Change;
use super::{RULE, Rename, Status};
use crate::analysis::dialect::required_versions;
use crate::analysis::{Index, Site, Symbol, SymbolKind};
use crate::rules::{Finding, Severity};
use crate::syntax::{Grammar, Kind, Node, layout};
use crate::workspace::version::{self, Version};
use crate::workspace::{FileKind, ModuleId};

const FIRST_WITH_MOVED: Version = Version::new(1, 1, 0);

/// Each thing that an address such as `module.a[0].aws_vpc.b` passes through, with its module and word.
pub fn resolve<'a>(
    index: &Index<'a>,
    mut module: ModuleId,
    address: Node<'a>,
) -> Vec<(ModuleId, Symbol<'a>, Node<'a>)> {
    let mut words = address.peel().children().filter(|part| matches!(part.kind(), Kind::Name | Kind::Field));
    let mut path = Vec::new();
    while let Some(first) = words.next() {
        let (kind, ty) = match first.text() {
            "module" => (SymbolKind::Module, ""),
            "data" => (SymbolKind::Data, words.next().map_or("", Node::text)),
            ty => (SymbolKind::Resource, ty),
        };
        let Some(word) = words.next() else { break };
        path.push((module, Symbol { kind, ty, name: word.text() }, word));
        match index.callee(module, word.text()).filter(|_| kind == SymbolKind::Module) {
            Some(callee) => module = callee,
            None => break,
        }
    }
    path
}

pub fn rename<'a>(change: &mut Change<'_, '_, 'a>, rename: &Rename, status: Status) {
    let index = change.index;
    // The modules above this one can name what is in it. Their `moved` blocks chain with the new one.
    let mut above: Vec<ModuleId> = index.calls.to(rename.module).iter().map(|call| call.caller).collect();
    let mut seen = FxHashSet::default();
    while let Some(module) = above.pop() {
        if !seen.insert(module) {
            continue;
        }
        above.extend(index.calls.to(module).iter().map(|call| call.caller));
        let blocks = [("import", "to"), ("removed", "from")].into_iter().flat_map(|(block, name)| {
            index.workspace.blocks(module, block).filter_map(move |block| block.value_of(name))
        });
        let targets = index
            .runs(module)
            .iter()
            .flat_map(|block| block.descendants())
            .filter(|node| node.is_entry() && node.name() == "target")
            .map(Node::value);
        for (owner, symbol, word) in blocks.chain(targets).flat_map(|address| resolve(index, module, address)) {
            if (owner, symbol) == (rename.module, rename.old()) {
                change.word(Site::new(module, word), &rename.to);
            }
        }
    }
    if status == Status::Pending && rename.kind != SymbolKind::Data {
        record_move(change, rename);
    }
}

fn record_move<'a>(change: &mut Change<'_, '_, 'a>, rename: &Rename) {
    let (index, workspace, module) = (change.index, change.index.workspace, rename.module);
    let (old, new) = (rename.old().to_string(), rename.renamed().to_string());
    let too_old = required_versions(index, module)
        .find(|(_, range)| range.is_below(&FIRST_WITH_MOVED))
        .map(|(constraint, _)| constraint.place());
    let pin = workspace
        .module(module)
        .version_pin
        .filter(|&file| version::pinned(workspace.file(file).text()).is_some_and(|version| version < FIRST_WITH_MOVED));
    if let Some(place) = too_old.or(pin.map(crate::syntax::Place::start_of)) {
        change.refuse("a `moved` block needs Terraform 1.1, which is ruled out", place, "allow a later version first");
    }
    let address = |block: Node<'a>, name| block.value_of(name).map_or("", |address| address.peel().text());
    let names_new =
        |text: &str| text.strip_prefix(&new).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']));
    let moves: FxHashMap<&str, &str> =
        workspace.blocks(module, "moved").map(|block| (address(block, "from"), address(block, "to"))).collect();
    for block in workspace
        .blocks(module, "moved")
        .chain(workspace.blocks(module, "removed"))
        .filter(|&block| names_new(address(block, "from")))
    {
        // Going back to an earlier name undoes the move away from it.
        let mut later_names = std::iter::successors(Some(&*new), |name| moves.get(name).copied()).take(moves.len() + 1);
        if block.name() == "moved"
            && address(block, "from") == new
            && later_names.any(|name| name == old)
            && workspace.file(block.file()).grammar == Grammar::Hcl
        {
            change.edits.push((block.file(), layout::delete_block(block)));
        } else {
            change.refuse(
                format!("`{new}` was the address of something else"),
                block.key().place(),
                "choose another name, or remove that block once every state has seen it",
            );
        }
    }

    let is_native = |file| workspace.file(file).grammar == Grammar::Hcl && !workspace.is_override(module, file);
    let declarations = index.declarations(module, rename.old());
    let mut homes: Vec<Node> = declarations.iter().copied().filter(|block| is_native(block.file())).collect();
    if homes.is_empty() {
        homes.extend(
            workspace
                .trees(module, FileKind::Config)
                .filter(|tree| is_native(tree.file()) && workspace.file(tree.file()).modules.len() == 1)
                .map(|tree| tree.root())
                .next(),
        );
    }
    if homes.is_empty() {
        change.refuse("the module has no `.tf` file to hold a `moved` block", declarations[0].place(), "add one");
    }
    for home in homes {
        let moved = format!("moved {{\n  from = {old}\n  to   = {new}\n}}");
        change.edits.push((
            home.file(),
            layout::insert_block(home.tree().text(), home.span().start() + home.text().trim_end().len(), &moved),
        ));
    }
    if let (SymbolKind::Module, Some(label)) = (rename.kind, declarations[0].label(0)) {
        change.remarks.push(
            Finding::new(&RULE, Severity::Note, label.place(), "Terraform installs modules by name")
                .help("run `terraform init` before the next plan"),
        );
    }
}
