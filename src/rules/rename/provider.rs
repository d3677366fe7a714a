//! The places that name a provider configuration by its alias, as `aws.east`.

use super::Rename;
use super::change::{Change, SHARED};
use crate::analysis::{Site, SymbolKind};
use crate::syntax::{Kind, Node, Place, Span};
use crate::workspace::FileKind;

pub fn rename<'a>(change: &mut Change<'_, '_, 'a>, rename: &Rename) {
    let (index, module) = (change.index, rename.module);
    let arguments = |block: Node<'a>| block.descendants().filter(|node| node.kind() == Kind::Attribute);
    for argument in index.workspace.trees(module, FileKind::Config).flat_map(|tree| arguments(tree.root())) {
        match (argument.owner().name(), argument.name()) {
            ("module", "providers") => {
                argument.entries().for_each(|item| respell(change, rename, Site::new(module, item.value())))
            }
            ("resource" | "data" | "ephemeral" | "import" | "list" | "action", "provider") => {
                respell(change, rename, Site::new(module, argument.value()));
            }
            _ => {}
        }
    }
    // Callers and tests name it on the left, if the module takes it from them.
    let calls = index.calls.to(module).iter().flat_map(|call| {
        let symbol = crate::analysis::Symbol::new(SymbolKind::Module, call.block.label_name(0));
        index.declarations(call.caller, symbol).iter().map(|&block| Site::new(call.caller, block))
    });
    let tests = index.tests().blocks(module).iter().map(|&block| Site::new(module, block));
    for block in calls.chain(tests) {
        let items = block.node.entry("providers").into_iter().flat_map(Node::entries);
        let stands_in =
            matches!(block.node.name(), "provider" | "mock_provider") && block.node.label_name(0) == rename.ty;
        let is_mocked = block.node.name() == "run";
        for item in items {
            respell(change, rename, block.at(item.key()));
            is_mocked.then(|| respell(change, rename, block.at(item.value())));
        }
        if let Some(alias) = block.node.value_of("alias").filter(|alias| stands_in && alias.name() == rename.from) {
            match is_for_other_runs(change, rename, block.node.parent()) {
                true => change.refuse_if_pending("this is for another module of the test too", alias.place(), SHARED),
                false => change.word(block.at(alias), &rename.to),
            }
        }
    }
}

/// Whether a run of a test file loads a module that keeps the old alias, or is given the provider by it.
fn is_for_other_runs<'a>(change: &Change<'_, '_, 'a>, rename: &Rename, file: Node<'a>) -> bool {
    let (index, together) = (change.index, change.renamed_together(&rename.from));
    file.entries_named("run").any(|run| {
        let (modules, mut given) =
            (index.tests().modules_of(run), run.entry("providers").into_iter().flat_map(Node::entries));
        !modules.iter().any(|module| together.contains(module))
            && (modules.iter().any(|&module| index.scope(module).declares(rename.old()))
                || given.any(|item| item.value().peel().name() == rename.old().to_string()))
    })
}

/// `aws.east` may be quoted, and under OpenTofu have an instance key.
fn respell<'a>(change: &mut Change<'_, '_, 'a>, rename: &Rename, address: Site<'a>) {
    let (node, old) = (address.node.peel(), format!("{}.{}", rename.ty, rename.from));
    match node.children().nth(1) {
        Some(alias) if node.children().take(2).map(Node::text).eq([&rename.ty, &rename.from]) => {
            change.word(address.at(alias), &rename.to);
        }
        None if node.name() == old => {
            let end = node.name_span().end();
            change.text(Place { file: node.file(), span: Span::new(end - rename.from.len(), end) }, &rename.to);
        }
        _ => {}
    }
}
