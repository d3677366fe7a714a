//! The places that set a variable.

use rustc_hash::FxHashSet;

use super::change::Change;
use super::{RULE, Rename, terragrunt};
use crate::analysis::{Index, Origin};
use crate::rules::{Finding, Severity};
use crate::syntax::Node;
use crate::workspace::FileKind;

pub fn rename<'a>(change: &mut Change<'_, '_, 'a>, rename: &Rename) {
    let (index, module) = (change.index, rename.module);
    let is_entry = |origin| !matches!(origin, Origin::Default | Origin::Terragrunt);
    let setters = |name| index.sources(module, name).iter().filter(|source| is_entry(source.origin));
    for source in setters(&rename.from) {
        let entry = source.entry.node;
        change.word(source.entry.at(entry.key()), &rename.to);
        if source.origin == Origin::Test
            && entry.owner().is_top_level()
            && is_passed_to_another_module(index, rename, entry)
        {
            change.refuse_if_pending(
                "this test passes it to another module too",
                entry.key().place(),
                "move it into the `variables` of each run",
            );
        }
    }
    let stale: FxHashSet<Node> = setters(&rename.from).map(|source| source.entry.node.parent()).collect();
    for taken in setters(&rename.to).map(|source| source.entry.node) {
        match stale.contains(&taken.parent()) {
            true => change.refuse(
                format!("`{}` is already set", rename.to),
                taken.key().place(),
                "remove one of the two entries",
            ),
            false => change.refuse_if_pending(
                format!("`{}` is already set, and would start to take effect", rename.to),
                taken.key().place(),
                "remove it first",
            ),
        }
    }
    terragrunt::inputs(change, &|unit| unit.module == Some(module), &rename.from, &rename.to);

    if let Some(label) = index
        .declarations(module, rename.old())
        .first()
        .and_then(|block| block.label(0))
        .filter(|_| index.is_root(module))
    {
        let (from, to) = (&rename.from, &rename.to);
        let finding = Finding::new(
            &RULE,
            Severity::Note,
            label.place(),
            format!("Terraform ignores a `TF_VAR_{from}` that is left behind"),
        );
        change
            .remarks
            .push(finding.help(format!("wherever this module is run, change it and `-var {from}=` to `{to}`")));
    }

    let strays = index
        .workspace
        .files_of(FileKind::Values)
        .filter(|file| change.is_pending && file.modules.is_empty() && file.mentions(&rename.from));
    let bodies = strays
        .filter_map(|file| file.tree().ok())
        .map(|tree| tree.root())
        .filter(|&body| index.fits(module, body) && !index.var_files(module).any(|own| own == body));
    let places: Vec<_> = bodies.filter_map(|body| Some(("".into(), body.entry(&rename.from)?.key().place()))).collect();
    if let Some(&(_, place)) = places.first() {
        let message = format!(
            "`{}` is set in var files that fit this module and others, and that are left as they are",
            rename.from
        );
        let finding = Finding::new(&RULE, Severity::Note, place, message)
            .help("rename it in those that are for this module, or its default will be used");
        change.remarks.push(Finding { related: places, ..finding });
    }
}

/// A test file's own variables go to every module that it runs.
fn is_passed_to_another_module<'a>(index: &Index<'a>, rename: &Rename, entry: Node<'a>) -> bool {
    let runs = entry.tree().root().entries_named("run");
    let mut tested =
        runs.flat_map(|run| index.sharers(run).iter().filter_map(move |&owner| index.tested_by(owner, run)));
    tested.any(|module| module != rename.module && index.scope(module).declares(rename.old()))
}
