//! The places that set a variable.

use super::change::Change;
use super::{RULE, Rename, terragrunt};
use crate::analysis::{Origin, SymbolKind};
use crate::rules::{Finding, Severity};
use crate::workspace::FileKind;

pub fn rename<'a>(change: &mut Change<'_, '_, 'a>, rename: &Rename) {
    let (index, module) = (change.index, rename.module);
    let is_entry = |origin| !matches!(origin, Origin::Default | Origin::Terragrunt);
    for source in index.sources(module, &rename.from).iter().filter(|source| is_entry(source.origin)) {
        change.key(source.entry, &rename.to);
        // A test file's own variables go to every module that it runs.
        let entry = source.entry.node;
        let others = entry.tree().root().entries_named("run").filter(|run| {
            source.origin == Origin::Test && entry.owner().is_top_level() && !index.runs(module).contains(run)
        });
        let tested = others.filter_map(|run| {
            let owner = *index.sharers(run).first()?;
            run.entry("module").map_or(Some(owner), |block| index.workspace.callee(owner, block))
        });
        if tested.into_iter().any(|other| index.scope(other).find(SymbolKind::Variable, &rename.from).is_some()) {
            change.refuse_if_pending(
                "this test passes it to another module too",
                entry.key().place(),
                "move it into the `variables` of each run",
            );
        }
    }
    for taken in index.sources(module, &rename.to).iter().filter(|source| is_entry(source.origin)) {
        change.refuse_if_pending(
            format!("`{}` is already set, and would start to take effect", rename.to),
            taken.entry.node.key().place(),
            "remove it first",
        );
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
