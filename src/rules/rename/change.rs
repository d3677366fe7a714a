//! Gathers the edits of a rename, and the reasons against it.

use rustc_hash::FxHashMap;

use crate::analysis::{Index, Site, Values};
use crate::rules::{Edits, Finding, Rule, Severity, Text};
use crate::syntax::{Edit, Place};
use crate::workspace::ModuleId;

pub struct Change<'c, 'i, 'a> {
    pub values: &'c Values<'i, 'a>,
    pub index: &'i Index<'a>,
    /// False while only stale references are repaired, when there is nothing left to refuse.
    pub is_pending: bool,
    /// Each name to replace, with its new text.
    pub words: Vec<(Site<'a>, String)>,
    pub edits: Edits,
    pub remarks: Vec<Finding>,
    /// The outputs that keep their old name as well.
    pub aliases: Vec<super::Rename>,
    refusal: Refusal,
}

#[derive(Default)]
pub struct Refusal {
    reasons: Vec<(Text, Place)>,
    helps: Vec<Text>,
}

impl Refusal {
    pub fn into_finding(mut self, rule: &'static Rule, place: Place, message: String) -> Finding {
        self.reasons.sort_by_key(|(_, place)| *place);
        self.reasons.dedup_by_key(|(_, place)| *place);
        Finding { related: self.reasons, ..Finding::new(rule, Severity::Error, place, message) }
            .help(self.helps.join("\n"))
    }
}

impl<'c, 'i, 'a> Change<'c, 'i, 'a> {
    pub fn new(values: &'c Values<'i, 'a>) -> Self {
        let (words, edits, remarks, aliases, refusal) = Default::default();
        Self { values, index: values.index, is_pending: true, words, edits, remarks, aliases, refusal }
    }

    pub fn word(&mut self, word: Site<'a>, to: &str) {
        self.words.push((word, to.to_owned()));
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

    pub fn finish(mut self) -> Result<(Edits, Vec<Finding>), Refusal> {
        // An edit to a linked file must be right for every module that includes it.
        let mut asked_by: FxHashMap<Place, Vec<ModuleId>> = FxHashMap::default();
        for (word, _) in self.words.iter().filter(|(word, _)| self.index.sharers(word.node).len() > 1) {
            asked_by.entry(word.place()).or_default().push(word.module);
        }
        for (place, modules) in asked_by {
            if let Some(&other) =
                self.index.workspace.file(place.file).modules.iter().find(|module| !modules.contains(module))
            {
                let reason = format!(
                    "{} shares the file, and there the name means something else",
                    self.index.workspace.describe(other)
                );
                self.refuse(reason, place, "replace the link with a copy first");
            }
        }
        if !self.refusal.reasons.is_empty() {
            return Err(self.refusal);
        }
        let mut fix: Edits = self.word_edits().collect();
        fix.append(&mut self.edits);
        fix.sort_by_key(|(file, edit)| (*file, edit.span));
        fix.dedup();
        Ok((fix, self.remarks))
    }
}
