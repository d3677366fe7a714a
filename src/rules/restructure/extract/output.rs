//! Writes the other module's files, and the call and `moved` blocks that take the place of what has gone.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Extraction;
use super::providers::Providers;
use crate::analysis::SymbolKind;
use crate::analysis::dialect::required_versions;
use crate::rules::restructure::{BY_HAND, as_source, history_file, label_of};
use crate::rules::{FileOperation, moved};
use crate::syntax::{Code, Edit, EditError, Entry, FileId, Node, Patch, Position};
use crate::workspace::relative_to;

impl<'a> Extraction<'_, '_, 'a> {
    pub(super) fn write(&mut self, providers: Providers) {
        if self.change.is_refused() {
            return;
        }
        let Some(code) = self.carried_code() else {
            return self.change.refuse("its references cannot be rewritten", label_of(self.cut.blocks[0]), BY_HAND);
        };
        self.add_to("main.tf", code);
        self.add_to("variables.tf", self.variables.all.iter().map(|(name, port)| port.variable(name)).collect());
        self.add_to("outputs.tf", self.outputs.all.iter().map(|(name, port)| port.output(name)).collect());
        self.write_versions(providers.required);
        self.write_call(providers.passed);
        if let Err(error) = self.remove_originals() {
            self.change.refuse(error.to_string(), error.place, BY_HAND);
        }
    }

    /// The blocks that leave whole: those asked for, and each `locals` that loses all its entries.
    fn leaving(&self) -> (Vec<Node<'a>>, Vec<Node<'a>>) {
        let cut = self.cut;
        let is_emptied = |local: &Node<'a>| local.owner().entries().all(|other| cut.holds(other));
        let (together, single): (Vec<Node>, Vec<Node>) = cut.locals.iter().copied().partition(is_emptied);
        let mut blocks: Vec<Node> =
            together.iter().map(|local| local.owner()).chain(cut.blocks.iter().copied()).collect();
        blocks.sort_by_key(|block| block.place());
        blocks.dedup();
        (blocks, single)
    }

    /// Takes out the edits that lie in the extracted code, and returns that code with them made.
    fn carried_code(&mut self) -> Option<Vec<Entry>> {
        let (cut, workspace) = (self.cut, self.cut.index.workspace);
        let is_inside = |(file, edit): &mut (FileId, Edit)| {
            let node = workspace.file(*file).tree().ok().and_then(|tree| tree.node_at(edit.span.start()));
            node.is_some_and(|node| cut.holds(node))
        };
        let mut edits: Vec<_> = self.change.edits.extract_if(.., is_inside).collect();
        edits.extend(std::mem::take(&mut self.inner).finish().ok()?.edits);

        let mut copies = FxHashMap::default();
        for file in cut.members().map(Node::file).collect::<FxHashSet<_>>() {
            let own = edits.iter().filter(|(edited, _)| *edited == file).map(|(_, edit)| edit);
            let (text, patch) = Patch::apply(workspace.file(file).text(), own)?;
            copies.insert(file, (workspace.file(file).parse(text.into()).ok()?, patch));
        }
        let copy = |member: Node| {
            let (tree, patch) = copies.get(&member.file())?;
            let key = tree.node_at(patch.forward(member.span().first_byte()).start())?;
            key.ancestors().find(|node| node.is_entry()).map(Entry::of)
        };
        let (blocks, locals) = self.leaving();
        let locals: Vec<Entry> = locals.into_iter().map(copy).collect::<Option<_>>()?;
        let locals = (!locals.is_empty()).then(|| Some(Entry::block("locals", &[], locals)));
        locals.into_iter().chain(blocks.into_iter().map(copy)).collect()
    }

    /// Appends to a file of the other module, or makes that file.
    fn add_to(&mut self, name: &str, entries: Vec<Entry>) {
        let (cut, path) = (self.cut, self.cut.into.join(name));
        match cut.index.workspace.file_at(&path).and_then(|file| file.tree().ok()) {
            Some(tree) => {
                entries.into_iter().for_each(|entry| self.change.editor.insert(tree.root(), Position::Last, entry))
            }
            None if entries.is_empty() => {}
            None => {
                let text = cut.blocks[0].tree().style().apply(&Entry::file(entries), "");
                self.operations.push(FileOperation::Create { path, text });
            }
        }
    }

    fn write_versions(&mut self, required: Vec<Entry>) {
        let (cut, index) = (self.cut, self.cut.index);
        let settings = cut.existing.map_or(&[][..], |existing| index.scope(existing.module).settings());
        if let Some(listing) = settings.iter().find_map(|block| block.entry("required_providers")) {
            return required.into_iter().for_each(|entry| self.change.editor.insert(listing, Position::Last, entry));
        }
        let listing = (!required.is_empty()).then(|| Entry::block("required_providers", &[], required));
        if let Some(&block) = settings.first() {
            return listing.into_iter().for_each(|listing| self.change.editor.insert(block, Position::Last, listing));
        }
        let version = required_versions(index, cut.module).next().filter(|_| cut.existing.is_none());
        let version = version.map(|(constraint, _)| Entry::argument("required_version", Code::of(constraint)));
        let entries: Vec<Entry> = version.into_iter().chain(listing).collect();
        if !entries.is_empty() {
            self.add_to("versions.tf", vec![Entry::block("terraform", &[], entries)]);
        }
    }

    fn write_call(&mut self, providers: Option<Code>) {
        let (cut, editor) = (self.cut, &mut self.change.editor);
        let mut arguments: Vec<Entry> =
            self.variables.all.iter().map(|(name, port)| Entry::argument(name, port.code())).collect();
        let anchor = cut.existing.map_or(cut.blocks[0], |existing| existing.call);
        if cut.existing.is_some() {
            arguments.into_iter().for_each(|argument| editor.insert(anchor, Position::Usual, argument));
        } else {
            let mut entries =
                vec![Entry::argument("source", Code::string(&as_source(relative_to(cut.dir(), &cut.into))))];
            entries.extend(providers.map(|map| Entry::argument("providers", map).set_apart()));
            entries.extend((!arguments.is_empty()).then(|| arguments.remove(0).set_apart()));
            entries.extend(arguments);
            if !self.awaited.is_empty() {
                let list = Code::tuple(self.awaited.iter().map(|address| Code::name(address)));
                entries.push(Entry::argument("depends_on", list).set_apart());
            }
            editor.insert(anchor.parent(), Position::After(anchor), Entry::block("module", &[&cut.name], entries));
        }
        let (file, position) = match history_file(cut.index, cut.module) {
            Some(file) => (file, Position::Last),
            None => (anchor.parent(), Position::After(anchor)),
        };
        for symbol in cut.symbols.iter().filter(|symbol| symbol.kind != SymbolKind::Data) {
            editor.insert(file, position, moved::block(&symbol.to_string(), &format!("{}.{symbol}", cut.call())));
        }
    }

    /// A file that is left with nothing in it goes too.
    fn remove_originals(&mut self) -> Result<(), EditError> {
        let (blocks, locals) = self.leaving();
        for &member in blocks.iter().chain(&locals) {
            self.change.editor.take(member)?;
        }
        self.change.edits.extend(std::mem::take(&mut self.change.editor).finish()?.edits);
        for blocks in blocks.chunk_by(|a, b| a.file() == b.file()) {
            let file = self.cut.index.workspace.file(blocks[0].file());
            let edits = self.change.edits.iter().filter(|(edited, _)| *edited == file.id).map(|(_, edit)| edit);
            if Patch::apply(file.text(), edits).is_some_and(|(text, _)| text.trim().is_empty()) {
                self.operations.push(FileOperation::Delete { path: file.path.clone() });
            }
        }
        Ok(())
    }
}
