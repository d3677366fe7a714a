//! An old output kept beside the new one, for the readers of a state that is not yet applied.

use rustc_hash::FxHashMap;

use super::change::Change;
use super::{RULE, Rename};
use crate::analysis::dialect::required_versions;
use crate::analysis::{Index, Scope, Symbol};
use crate::rules::{Finding, Severity};
use crate::syntax::{Code, Edit, Entry, FileId, Grammar, Node, Position};
use crate::workspace::version::Version;

/// What becomes of an output's old name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Alias {
    /// It stays as an alias if another stack reads it through state.
    #[default]
    WhereRead,
    /// It stays as an alias.
    Keep,
    /// It goes, and so does an alias that an earlier rename left.
    Drop,
}

fn notice(rename: &Rename) -> String {
    format!("Deprecated: renamed to {}.", rename.to)
}

/// Whether the old output only repeats the new one. Unless `is_expected`, it must also say so.
pub fn exists(scope: &Scope, rename: &Rename, is_expected: bool) -> bool {
    let value = |symbol: Symbol| {
        scope.argument(symbol, "value").map(|value| value.peel().text().split_whitespace().collect::<String>())
    };
    let is_marked =
        scope.argument(rename.old(), "description").and_then(Node::string).is_some_and(|text| text == notice(rename));
    is_marked || is_expected && value(rename.old()).is_some() && value(rename.old()) == value(rename.renamed())
}

/// Writes the aliases. It comes last, since an alias repeats a value that other renames may edit.
pub fn add(change: &mut Change) {
    let index = change.index;
    let mut words: FxHashMap<FileId, Vec<Edit>> = FxHashMap::default();
    change
        .word_edits()
        .filter(|_| !change.aliases.is_empty())
        .for_each(|(file, edit)| words.entry(file).or_default().push(edit));
    words.values_mut().for_each(|edits| edits.sort_by_key(|edit| edit.span));
    for rename in &std::mem::take(&mut change.aliases) {
        let declarations = index.declarations(rename.module, rename.old());
        for &block in declarations.iter().filter(|block| !index.workspace.is_override(rename.module, block.file())) {
            let is_overridden =
                declarations.iter().any(|other| index.workspace.is_override(rename.module, other.file()));
            if is_overridden || index.workspace.file(block.file()).grammar != Grammar::Hcl {
                change.refuse(
                    "no alias can be written for an output in JSON or with an override",
                    block.place(),
                    "add the alias by hand, or pass `--drop-alias` to do without",
                );
                continue;
            }
            let edited = |value: Node| {
                let in_file = words.get(&value.file()).map_or(&[][..], Vec::as_slice);
                let inside = &in_file[in_file.partition_point(|edit| edit.span.start() < value.span().start())..];
                Code::edited(value, inside.iter().take_while(|edit| edit.span.end() <= value.span().end()))
            };
            let mut entries = vec![Entry::argument("description", Code::string(&notice(rename)))];
            if may_deprecate(index, rename) {
                entries.push(Entry::argument("deprecated", Code::string(&format!("Use {} instead.", rename.to))));
            }
            let copied = block
                .entries()
                .filter(|entry| matches!(entry.name(), "type" | "value" | "sensitive" | "ephemeral" | "depends_on"));
            entries.extend(copied.map(|entry| Entry::argument(entry.name(), edited(entry.value()))));
            change.editor.insert(
                block.parent(),
                Position::After(block),
                Entry::block("output", &[&rename.from], entries),
            );
        }
    }
}

/// `deprecated` needs Terraform 1.15, which refuses it wherever the module is run as a root.
fn may_deprecate(index: &Index, rename: &Rename) -> bool {
    required_versions(index, rename.module).any(|(_, range)| range.lowest >= Version::new(1, 15, 0))
        && !index.is_root(rename.module)
        && index.tests().blocks(rename.module).is_empty()
}

/// Removes the alias, unless one of the words from `first_word` on still reads it.
pub fn remove<'a>(change: &mut Change<'_, '_, 'a>, rename: &Rename, first_word: usize) {
    for (word, _) in change.words.split_off(first_word) {
        change.refuse(
            "the old name is still read",
            word.place(),
            "run the rename again without `--drop-alias`, and apply those stacks",
        );
    }
    let blocks = change.index.declarations(rename.module, rename.old());
    blocks.iter().for_each(|&block| change.editor.remove(block));
}

/// The order in which to apply the stacks.
pub fn rollout(index: &Index, rename: &Rename, mut readers: Vec<String>, alias: Alias) -> Option<Finding> {
    readers.sort();
    readers.dedup();
    readers.first()?;
    let (producer, block) =
        (index.workspace.name_of(rename.module), *index.declarations(rename.module, rename.old()).first()?);
    // With Terragrunt it is the units that have state.
    let units: Vec<String> =
        index.units().running(rename.module).map(|unit| index.workspace.relative(unit.file.dir())).collect();
    let stacks = if units.is_empty() { producer.clone() } else { units.join(", ") };
    let mut steps = format!(
        "1. apply {stacks}, so that its state holds `{}`\n2. apply, in any order:\n     {}",
        rename.to,
        readers.join("\n     ")
    );
    if alias != Alias::Drop {
        steps += &format!(
            "\n3. run `tfmigrate rename output {producer} {} {} --drop-alias`\n4. apply {stacks} again",
            rename.from, rename.to
        );
    }
    let kept = if alias == Alias::Drop { "" } else { ", so the old name stays as an alias" };
    Some(
        Finding::new(
            &RULE,
            Severity::Note,
            block.label(0)?.place(),
            format!("other stacks read `{}` through state{kept}", rename.from),
        )
        .help(steps),
    )
}
