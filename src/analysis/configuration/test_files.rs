//! Which modules each part of a test file is about.

use rustc_hash::FxHashMap;

use crate::analysis::{Index, Site, Symbol, SymbolKind, targets_in};
use crate::syntax::{FileId, Node};
use crate::workspace::{File, FileKind, ModuleId, normalize};

#[derive(Default)]
pub struct Tests<'a> {
    /// By module: the runs that load it, and the other blocks of their files.
    blocks: FxHashMap<ModuleId, Vec<Node<'a>>>,
    /// By file: the modules that its runs load.
    tested: FxHashMap<FileId, Vec<ModuleId>>,
    /// By run.
    loaded: FxHashMap<Node<'a>, ModuleId>,
}

impl<'a> Tests<'a> {
    pub(in crate::analysis) fn find(index: &Index<'a>) -> Self {
        let mut tests = Self::default();
        let (mocks, files): (Vec<&File>, Vec<&File>) =
            index.workspace.files_of(FileKind::Test).partition(|file| file.path.to_string_lossy().contains(".tfmock."));
        for root in files.iter().filter_map(|file| file.tree().ok()).map(|tree| tree.root()) {
            for owner in owners(index, root) {
                let dir = &index.workspace.module(owner).dir;
                let sources = root.entries_named("mock_provider").filter_map(|provider| provider.string_of("source"));
                let folders: Vec<_> = sources.map(|source| normalize(&dir.join(&*source))).collect();
                let mocks = mocks.iter().filter(|mock| folders.iter().any(|folder| folder == mock.dir()));
                tests.add(index, owner, root, mocks.filter_map(|mock| mock.tree().ok()).map(|tree| tree.root()));
            }
        }
        tests
    }

    fn add(&mut self, index: &Index<'a>, owner: ModuleId, root: Node<'a>, mocks: impl Iterator<Item = Node<'a>>) {
        let mut tested = Vec::new();
        for run in root.entries_named("run") {
            if let Some(module) = loaded_by(index, owner, run) {
                self.loaded.insert(run, module);
                self.blocks.entry(module).or_default().push(run);
                tested.extend((!tested.contains(&module)).then_some(module));
            }
        }
        tested.extend(root.entry("run").is_none().then_some(owner));
        for body in [root].into_iter().chain(mocks) {
            for &module in &tested {
                self.blocks.entry(module).or_default().extend(body.entries().filter(|block| block.name() != "run"));
            }
            self.tested.entry(body.file()).or_default().extend(&tested);
        }
    }

    /// The blocks that are about `module`: runs, variables, mocks and overrides.
    pub fn blocks(&self, module: ModuleId) -> &[Node<'a>] {
        self.blocks.get(&module).map_or(&[], Vec::as_slice)
    }

    /// The modules that a part of a test file is about: that of its run, or else those of all runs.
    pub fn modules_of(&self, node: Node<'a>) -> &[ModuleId] {
        match node.top_level() {
            run if run.name() == "run" => self.loaded.get(&run).map_or(&[], std::slice::from_ref),
            _ => self.tested.get(&node.file()).map_or(&[], Vec::as_slice),
        }
    }

    /// Every module that some test loads.
    pub fn modules(&self) -> impl Iterator<Item = ModuleId> {
        self.blocks.keys().copied()
    }
}

fn loaded_by<'a>(index: &Index<'a>, owner: ModuleId, run: Node<'a>) -> Option<ModuleId> {
    let Some(block) = run.entry("module") else { return Some(owner) };
    index.edge_of_call(Site::new(owner, block), block.value_of("source")?).known()
}

/// The modules in which `terraform test` is run to load a file.
///
/// A `tests` folder that holds `.tf` files may be such a module itself, or only a helper for the one
/// above. It is whichever has more of what the file names.
fn owners<'a>(index: &Index<'a>, root: Node<'a>) -> Vec<ModuleId> {
    let (workspace, file) = (index.workspace, index.workspace.file(root.file()));
    let is_beside_code = file.dir().ends_with("tests") && workspace.module_in(file.dir()).is_some();
    let above = file.dir().parent().filter(|_| is_beside_code).and_then(|dir| workspace.module_in(dir));
    let (Some(above), &[own]) = (above, &file.modules[..]) else { return file.modules.clone() };
    let fit = |owner: ModuleId| {
        let mut found = 0;
        for run in root.entries_named("run") {
            let Some(module) = loaded_by(index, owner, run) else { continue };
            let bodies = [root, run].into_iter().flat_map(|body| body.entries_named("variables"));
            let set = bodies.flat_map(Node::entries).map(|entry| Symbol::new(SymbolKind::Variable, entry.name()));
            let read = targets_in(run).filter_map(|(_, target)| Some(target.reference()?.symbol));
            found += 1 + set.chain(read).filter(|&symbol| index.scope(module).declares(symbol)).count();
        }
        found
    };
    let (fit_above, fit_own) = (fit(above), fit(own));
    [(above, fit_above >= fit_own), (own, fit_own >= fit_above)]
        .into_iter()
        .filter_map(|(module, is_best)| is_best.then_some(module))
        .collect()
}
