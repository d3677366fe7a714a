//! Things that have an address in the state: resources, data sources and module calls.

use rustc_hash::FxHashMap;

use super::change::Change;
use super::{RULE, Rename, Status};
use crate::analysis::{Index, Site, Symbol, SymbolKind};
use crate::rules::{Finding, Severity, moved};
use crate::syntax::{Grammar, Kind, Node, Position};
use crate::workspace::{FileKind, ModuleId};

const FREE_IT: &str = "choose another name, or remove that block once it has been applied to every state";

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

/// The addresses in a module's `import` and `removed` blocks, and in the overrides of its tests.
pub fn all_in<'a>(index: &Index<'a>, module: ModuleId) -> Vec<Node<'a>> {
    let arguments = |block, name| index.workspace.blocks(module, block).filter_map(move |block| block.value_of(name));
    let tests = index.tests().blocks(module).iter().flat_map(|block| block.descendants());
    let targets = tests.filter(|node| node.is_entry() && node.name() == "target").map(Node::value);
    arguments("import", "to").chain(arguments("removed", "from")).chain(targets).collect()
}

pub fn rename<'a>(change: &mut Change<'_, '_, 'a>, rename: &Rename, status: Status) {
    let index = change.index;
    // The modules above this one can name what is in it. Their `moved` blocks chain with the new one.
    for module in index.with_callers(rename.module).into_iter().skip(1) {
        let arguments =
            |block, name| index.workspace.blocks(module, block).filter_map(move |block| block.value_of(name));
        for (owner, symbol, word) in
            all_in(index, module).into_iter().flat_map(|address| resolve(index, module, address))
        {
            if (owner, symbol) == (rename.module, rename.old()) {
                change.word(Site::new(module, word), &rename.to);
            }
        }
        let given_up = arguments("moved", "from").chain(arguments("removed", "from"));
        for (owner, symbol, word) in given_up.flat_map(|address| resolve(index, module, address)) {
            if (owner, symbol) == (rename.module, rename.renamed()) {
                change.refuse_if_pending(
                    format!("`{symbol}` is the old address in a `moved` or `removed` block"),
                    word.place(),
                    FREE_IT,
                );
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
    moved::require_support(change, module);
    let address = |block: Node<'a>, name| block.value_of(name).map_or("", |address| address.peel().text());
    let names_new =
        |text: &str| text.strip_prefix(&new).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']));
    let history = index.scope(module).history();
    let moves = || -> FxHashMap<&str, &str> {
        history
            .iter()
            .filter(|block| block.name() == "moved")
            .map(|&block| (address(block, "from"), address(block, "to")))
            .collect()
    };
    for &block in history.iter().filter(|&&block| names_new(address(block, "from"))) {
        let moves = moves();
        // Going back to an earlier name undoes the move away from it.
        let mut later_names = std::iter::successors(Some(&*new), |name| moves.get(name).copied()).take(moves.len() + 1);
        if block.name() == "moved"
            && address(block, "from") == new
            && later_names.any(|name| name == old)
            && workspace.file(block.file()).grammar == Grammar::Hcl
        {
            change.editor.remove(block);
        } else {
            change.refuse(
                format!("`{new}` is the old address in a `moved` or `removed` block"),
                block.key().place(),
                FREE_IT,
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
        let position = if home.is_top_level() { Position::After(home) } else { Position::Last };
        change.editor.insert(home.tree().root(), position, moved::block(&old, &new));
    }
    if let (SymbolKind::Module, Some(label)) = (rename.kind, declarations[0].label(0)) {
        change.remarks.push(
            Finding::new(&RULE, Severity::Note, label.place(), "Terraform must install the module under its new name")
                .help("run `terraform init` before the next plan"),
        );
    }
}
