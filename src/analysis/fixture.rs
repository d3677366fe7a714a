//! A tree to analyse, for tests.

use std::fs;

use super::{Index, Symbol, SymbolKind};
use crate::syntax::Node;
use crate::workspace::ModuleId;
use crate::{Options, Project};

pub struct Fixture {
    project: Project,
    dir: tempfile::TempDir,
}

impl Fixture {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let dir = tempfile::tempdir().unwrap();
        for (path, text) in files {
            let path = dir.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let project = Project::load(&Options { paths: vec![dir.path().to_owned()], ..Options::default() }).unwrap();
        Self { project, dir }
    }

    pub fn index(&self) -> Index<'_> {
        self.project.index()
    }

    /// An index that reads every module as 0.11.
    pub fn legacy_index(&self) -> Index<'_> {
        let mut index = self.index();
        index.workspace.modules().iter().for_each(|module| index.read_as_legacy(module.id, true));
        index
    }

    pub fn module(&self, dir: &str) -> ModuleId {
        self.project.module_at(&self.dir.path().join(dir)).unwrap()
    }
}

pub fn variable<'a>(index: &Index<'a>, module: ModuleId, name: &str) -> Node<'a> {
    index.declarations(module, Symbol::new(SymbolKind::Variable, name))[0]
}
