//! Gathers the edits of a rename, and the reasons against it.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::residue::{MARKER, Word};
use crate::analysis::{Edge, Index, Site, Symbol, SymbolKind, Values};
use crate::rules::{Edits, Finding, Rule, Severity, Text};
use crate::syntax::{Edit, Editor, Place};
use crate::workspace::{FileKind, ModuleId};

pub const SHARED: &str = "rename it in all of those modules at once, with a glob such as 'modules/*' for MODULE_DIR; or give each module its own copy";

pub struct Change<'c, 'i, 'a> {
    pub values: &'c Values<'i, 'a>,
    pub index: &'i Index<'a>,
    /// False while only stale references are repaired, when there is nothing left to refuse.
    pub is_pending: bool,
    /// Each name to replace, with its new text.
    pub words: Vec<(Site<'a>, String)>,
    pub edits: Edits,
    pub editor: Editor<'a>,
    pub remarks: Vec<Finding>,
    /// The outputs that keep their old name as well.
    pub aliases: Vec<super::Rename>,
    /// By old name: the modules in which this change renames it.
    pub together: FxHashMap<String, Rc<FxHashSet<ModuleId>>>,
    refusal: Refusal,
}

#[derive(Default)]
pub struct Refusal {
    reasons: Vec<(Text, Place)>,
    helps: Vec<Text>,
}

impl Refusal {
    /// Whether all that stands in the way is that other modules keep the old name.
    pub fn is_only_for_sharing(&self) -> bool {
        self.helps.iter().all(|help| help == SHARED)
    }

    pub fn into_finding(mut self, rule: &'static Rule, place: Place, message: String) -> Finding {
        self.reasons.sort_by_key(|(_, place)| *place);
        self.reasons.dedup_by_key(|(_, place)| *place);
        Finding { related: self.reasons, ..Finding::new(rule, Severity::Error, place, message) }
            .help(self.helps.join("\n"))
    }
}

impl<'c, 'i, 'a> Change<'c, 'i, 'a> {
    pub fn new(values: &'c Values<'i, 'a>) -> Self {
        let (words, edits, editor, remarks, aliases, together, refusal) = Default::default();
        Self {
            values,
            index: values.index,
            is_pending: true,
            words,
            edits,
            editor,
            remarks,
            aliases,
            together,
            refusal,
        }
    }

    pub fn word(&mut self, word: Site<'a>, to: &str) {
        self.words.push((word, to.to_owned()));
    }

    /// Replaces a name that is only part of a string, or is in a file with no syntax tree.
    pub fn text(&mut self, place: Place, to: &str) {
        self.edits.push((place.file, Edit::replace(place.span, to.to_owned())));
    }

    pub fn renamed_together(&self, from: &str) -> Rc<FxHashSet<ModuleId>> {
        self.together.get(from).cloned().unwrap_or_default()
    }

    /// Whether a module at the end of `edge` would notice that a value now comes as `to` and not as `from`.
    pub fn is_taken_by(&self, edge: &Edge, from: &str, to: &str) -> bool {
        let notices = |&module: &ModuleId| {
            let declares = |name| self.index.scope(module).declares(Symbol::new(SymbolKind::Variable, name));
            let is_renamed = self.together.get(from).is_some_and(|modules| modules.contains(&module));
            !is_renamed && !self.index.workspace.module(module).is_fragment && (declares(from) || declares(to))
        };
        edge.known().is_none_or(|module| notices(&module))
    }

    /// Refuses for something that is not understood, unless a comment says that it does not matter.
    pub fn refuse_unless_unrelated(&mut self, reason: &'static str, place: Place, otherwise: &str) {
        if !Word::at(self.index.workspace, place).is_marked(MARKER) {
            self.refuse_if_pending(
                reason,
                place,
                format!("{otherwise}; if it is unrelated, put `# {MARKER}` on its line"),
            );
        }
    }

    pub fn is_refused(&self) -> bool {
        !self.refusal.reasons.is_empty()
    }

    pub fn refuse(&mut self, reason: impl Into<Text>, place: Place, help: impl Into<Text>) {
        let help = help.into();
        self.refusal.reasons.push((reason.into(), place));
        if !self.refusal.helps.contains(&help) && self.refusal.helps.len() < 4 {
            self.refusal.helps.push(help);
        }
    }

    pub fn refuse_if_pending(&mut self, reason: impl Into<Text>, place: Place, help: impl Into<Text>) {
        if self.is_pending {
            self.refuse(reason, place, help);
        }
    }

    /// Renames the key of an entry, unless a sibling has the new name already.
    pub fn key(&mut self, entry: Site<'a>, to: &str) {
        match entry.node.parent().entry(to) {
            Some(taken) => {
                self.refuse(format!("`{to}` is already set"), taken.key().place(), "remove one of the two entries")
            }
            None => self.word(entry.at(entry.node.key()), to),
        }
    }

    pub fn word_edits(&self) -> impl Iterator<Item = (crate::syntax::FileId, Edit)> {
        self.words.iter().map(|(word, to)| (word.node.file(), Edit::replace(word.node.name_span(), to.clone())))
    }

    pub fn edited_places(&self) -> FxHashSet<Place> {
        let words = self.words.iter().map(|(word, _)| Place { span: word.node.name_span(), ..word.place() });
        words.chain(self.edits.iter().map(|(file, edit)| Place { file: *file, span: edit.span })).collect()
    }

    pub fn finish(mut self) -> Result<(Edits, Vec<Finding>), Refusal> {
        // An edit to a linked file must be right for every module that includes it.
        let mut asked_by: FxHashMap<Place, FxHashSet<ModuleId>> = FxHashMap::default();
        for (word, _) in &self.words {
            let file = self.index.workspace.file(word.node.file());
            if file.kind == FileKind::Config && file.modules.len() > 1 {
                asked_by.entry(word.place()).or_default().insert(word.module);
            }
        }
        for (place, modules) in asked_by {
            let (workspace, file) = (self.index.workspace, self.index.workspace.file(place.file));
            let loads_it = |&module: &ModuleId| !modules.contains(&module) && !self.index.only_keeps(module, file);
            if let Some(other) = file.modules.iter().copied().find(loads_it) {
                let reason = format!("{} has this code too, and there the name stays", workspace.describe(other));
                self.refuse(reason, place, SHARED);
            }
        }
        match std::mem::take(&mut self.editor).finish() {
            Ok(edited) => self.edits.extend(edited.edits),
            Err(error) => self.refuse(error.to_string(), error.place, "make this part of the change by hand first"),
        }
        if self.is_refused() {
            return Err(self.refusal);
        }
        let mut fix: Edits = self.word_edits().collect();
        fix.append(&mut self.edits);
        fix.sort_by_key(|(file, edit)| (*file, edit.span));
        fix.dedup();
        Ok((fix, self.remarks))
    }
}
