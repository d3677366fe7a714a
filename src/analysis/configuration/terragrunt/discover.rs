//! Finds the units of a tree: the folders with a `terragrunt.hcl`, and those that stacks generate.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::analysis::Index;
use crate::analysis::resolve::{Config, Frame, labelled, pattern};
use crate::syntax::{FileId, Node};
use crate::workspace::FileKind;

const UNIT_FILES: &[&str] = &["terragrunt.hcl", "terragrunt.hcl.json"];
const STACK_FILES: &[&str] = &["terragrunt.stack.hcl"];

/// Stacks that include each other would generate units without end.
const MAX_STACKS: usize = 10_000;

type Configs<'a> = Vec<Arc<Config<'a>>>;

/// The configurations of the units, and of the stacks.
pub fn configurations<'a>(index: &Index<'a>) -> (Configs<'a>, Configs<'a>) {
    let written = |names: &[&str]| -> Configs<'a> {
        let files =
            index.workspace.files_of(FileKind::Settings).filter(|file| names.iter().any(|name| file.is_named(name)));
        files
            .filter_map(|file| {
                Some(index.possible().configuration(file.tree().ok()?.root(), file.dir().to_owned(), None))
            })
            .collect()
    };
    let (mut units, mut stacks) = (written(UNIT_FILES), written(STACK_FILES));

    // A file that is included, or that a stack copies, is not run where it stands.
    let nested = stacks.iter().flat_map(|stack| generated(index, stack, "stack", STACK_FILES));
    let mut templates: FxHashSet<FileId> = nested.map(|config| config.root.file()).collect();
    stacks.retain(|stack| !templates.contains(&stack.root.file()));
    let (mut next, mut copies) = (0, Vec::new());
    while let Some(stack) = stacks.get(next).filter(|_| next < MAX_STACKS).cloned() {
        stacks.extend(generated(index, &stack, "stack", STACK_FILES));
        copies.extend(generated(index, &stack, "unit", UNIT_FILES));
        next += 1;
    }
    templates.extend(copies.iter().map(|config| config.root.file()));
    let included = units.iter().chain(&copies).flat_map(|config| config.bodies().skip(1));
    templates.extend(
        included.map(Node::file).filter(|&file| index.workspace.module_in(index.workspace.file(file).dir()).is_none()),
    );
    units.retain(|unit| !templates.contains(&unit.root.file()));
    units.append(&mut copies);
    (units, stacks)
}

/// What the `unit` or `stack` blocks of a stack generate from the files of this tree.
fn generated<'a>(index: &Index<'a>, stack: &Arc<Config<'a>>, block_type: &str, names: &[&str]) -> Configs<'a> {
    let (resolver, frame) = (index.likely(), Frame::Terragrunt(stack.clone()));
    let mut configs = Vec::new();
    for (_, block) in labelled(stack.root, block_type) {
        let (Some(source), Some(path)) = (block.value_of("source"), block.value_of("path")) else { continue };
        let is_beside = block.value_of("no_dot_terragrunt_stack").is_some_and(|flag| flag.text() == "true");
        let base = if is_beside { stack.dir.clone() } else { stack.dir.join(".terragrunt-stack") };
        let values = block.value_of("values").map(|values| resolver.terms(&frame, values)).unwrap_or_default();
        for folder in resolver.paths(&frame, source, stack.home) {
            let file = names.iter().find_map(|name| index.workspace.file_at(&Path::new(&folder).join(name)));
            let Some(tree) = file.and_then(|file| file.tree().ok()) else { continue };
            for dir in resolver.texts(&frame, path).iter().map(|path| pattern::path_from(&base, &format!("./{path}"))) {
                configs.push(index.possible().configuration(tree.root(), dir.into(), Some(values.clone())));
            }
        }
    }
    configs
}
