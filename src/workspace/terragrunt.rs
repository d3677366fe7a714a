//! Terragrunt units: the module that each one runs, and the units that it depends on.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::pattern::{Evaluator, HOLE, Meaning, names};
use super::{File, FileKind, ModuleId, Source, Workspace, normalize, relative_to, top_level};
use crate::syntax::{Kind, Node};

const UNIT_FILE: &str = "terragrunt.hcl";

/// A folder with a `terragrunt.hcl`.
pub struct Unit<'a> {
    workspace: &'a Workspace,
    pub file: &'a File,
    /// The root of its own file, then of each that it includes.
    pub bodies: Vec<Node<'a>>,
    /// The module that it runs, if that is in this tree.
    pub module: Option<ModuleId>,
    /// Its source or an include is computed in a way that we cannot follow.
    pub is_opaque: bool,
}

/// What a unit passes to its module.
#[derive(Default)]
pub struct Inputs<'a> {
    /// The items of objects, and the `locals` of other files that are merged in whole.
    pub items: Vec<Node<'a>>,
    /// The parts that cannot be followed.
    pub opaque: Vec<Node<'a>>,
}

pub struct Units<'a> {
    pub all: Vec<Unit<'a>>,
    by_dir: FxHashMap<&'a Path, usize>,
    by_module: FxHashMap<ModuleId, Vec<usize>>,
}

impl<'a> Units<'a> {
    pub fn find(workspace: &'a Workspace) -> Self {
        let files = workspace.files_of(FileKind::Settings).filter(|file| file.is_named(UNIT_FILE));
        let all: Vec<Unit> = files.filter_map(|file| Unit::read(workspace, file)).collect();
        let by_dir = all.iter().enumerate().map(|(index, unit)| (unit.file.dir(), index)).collect();
        let mut by_module: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, unit) in all.iter().enumerate() {
            unit.module.into_iter().for_each(|module| by_module.entry(module).or_default().push(index));
        }
        Self { all, by_dir, by_module }
    }

    pub fn running(&self, module: ModuleId) -> impl Iterator<Item = &Unit<'a>> {
        self.by_module.get(&module).into_iter().flatten().map(|&index| &self.all[index])
    }

    /// The unit that a `dependency` block of `unit` points at.
    pub fn target(&self, unit: &Unit<'a>, dependency: Node<'a>) -> Option<&Unit<'a>> {
        let path = unit.path(dependency.value_of("config_path")?)?;
        let dir = if path.ends_with(UNIT_FILE) { path.parent()? } else { &path };
        self.by_dir.get(dir).map(|&index| &self.all[index])
    }
}

impl<'a> Unit<'a> {
    fn read(workspace: &'a Workspace, file: &'a File) -> Option<Self> {
        let own = file.tree().ok()?.root();
        let mut unit = Self { workspace, file, bodies: vec![own], module: None, is_opaque: false };
        for include in own.entries_named("include") {
            let included = include.value_of("path").and_then(|path| workspace.file_at(&unit.path(path)?)?.tree().ok());
            unit.is_opaque |= included.is_none();
            unit.bodies.extend(included.map(|tree| tree.root()));
        }
        unit.module = match unit.source() {
            None => workspace.module_at(file.dir()),
            Some(source) => {
                let text = unit.pattern(source);
                let is_remote = !text.starts_with(['/', HOLE.as_bytes()[0].into()])
                    && Source::parse(&text).is_some()
                    && text.contains([':', '?']);
                unit.is_opaque |= text.contains(HOLE) && !is_remote;
                unit.path(source).and_then(|dir| workspace.module_at(&dir))
            }
        };
        Some(unit)
    }

    pub fn source(&self) -> Option<Node<'a>> {
        self.entries("terraform").find_map(|block| block.value_of("source"))
    }

    /// The blocks or attributes called `name`, in its own file and then in those that it includes.
    pub fn entries<'s>(&'s self, name: &'s str) -> impl Iterator<Item = Node<'a>> + 's {
        self.bodies.iter().flat_map(move |body| body.entries_named(name))
    }

    pub fn inputs(&self) -> Inputs<'a> {
        const MAX_STEPS: usize = 1000;
        let mut inputs = Inputs::default();
        let mut pending: Vec<Node> = self.entries("inputs").map(Node::value).collect();
        for step in 0.. {
            let Some(node) = pending.pop().map(Node::peel) else { break };
            match Self::local(node).map(|definition| vec![definition]).or_else(|| self.read_from_other_file(node)) {
                _ if matches!(node.kind(), Kind::Object | Kind::Body) => inputs.items.extend(node.entries()),
                _ if node.calls("merge") => pending.extend(node.arguments()),
                Some(definitions) if step < MAX_STEPS => pending.extend(definitions),
                _ => inputs.opaque.push(node),
            }
        }
        inputs
    }

    /// What `local.x.locals` or `local.x.inputs` stands for, where `x` is a `read_terragrunt_config`.
    fn read_from_other_file(&self, reference: Node<'a>) -> Option<Vec<Node<'a>>> {
        let ["local", name, part @ ("locals" | "inputs")] = names(reference)[..] else { return None };
        let call = reference.tree().root().entries_named("locals").find_map(|locals| locals.value_of(name))?.peel();
        let path = self.path(call.arguments().next().filter(|_| call.calls("read_terragrunt_config"))?)?;
        Some(self.workspace.file_at(&path)?.tree().ok()?.root().entries_named(part).map(Node::value).collect())
    }

    /// The expression that a `local.x` in one of its files stands for.
    pub fn local(reference: Node<'a>) -> Option<Node<'a>> {
        match names(reference)[..] {
            ["local", name] if reference.children().count() == 2 => {
                reference.tree().root().entries_named("locals").find_map(|locals| locals.value_of(name))
            }
            _ => None,
        }
    }

    pub fn path(&self, node: Node<'a>) -> Option<PathBuf> {
        let path = self.pattern(node);
        (!path.contains(HOLE)).then(|| normalize(&self.file.dir().join(path)))
    }

    pub fn pattern(&self, node: Node<'a>) -> String {
        Evaluator::pattern(node, &|node, arguments| match node.is_call() {
            true => self.path_function(node, arguments).map(Meaning::Text),
            false => Self::local(node).or_else(|| self.exposed_local(node)).map(Meaning::Expression),
        })
    }

    fn exposed_local(&self, reference: Node<'a>) -> Option<Node<'a>> {
        let (["include", _, "locals", name] | ["include", "locals", name]) = names(reference)[..] else { return None };
        let mut definitions = self.bodies[1..]
            .iter()
            .flat_map(|body| body.entries_named("locals"))
            .filter_map(|locals| locals.value_of(name));
        definitions.next().filter(|_| definitions.next().is_none())
    }

    fn path_function(&self, call: Node<'a>, arguments: &[String]) -> Option<String> {
        let dir = self.file.dir();
        let written_in = self.workspace.file(call.file());
        let first_included = || self.bodies.get(1).map_or(dir, |body| self.workspace.file(body.file()).dir());
        let included = if written_in.id == self.file.id { first_included() } else { written_in.dir() };
        let repository = || top_level(dir).unwrap_or(self.workspace.root());
        let absolute = |path: &Path| path.to_str().map(str::to_owned);
        match call.name() {
            "get_terragrunt_dir" | "get_original_terragrunt_dir" => absolute(dir),
            "get_parent_terragrunt_dir" => absolute(included),
            "get_repo_root" => absolute(repository()),
            "get_path_to_repo_root" => Some(relative_to(dir, repository())),
            "get_path_from_repo_root" => Some(relative_to(repository(), dir)),
            "path_relative_to_include" => Some(relative_to(included, dir)),
            "path_relative_from_include" => Some(relative_to(dir, included)),
            "find_in_parent_folders" => {
                let name = arguments.first().map_or(UNIT_FILE, String::as_str);
                absolute(&dir.ancestors().skip(1).map(|parent| parent.join(name)).find(|path| path.exists())?)
            }
            _ => None,
        }
    }
}
