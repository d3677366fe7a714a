//! What Terragrunt's names and functions stand for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pattern::{self, overlap};
use super::{Frame, Resolver, Term};
use crate::syntax::{Grammar, Kind, Node, Role};
use crate::workspace::{FileKind, relative_to, top_level, with_slashes};

/// One of Terragrunt's files, as it is evaluated for one unit or stack.
#[derive(Clone)]
pub struct Config<'a> {
    pub root: Node<'a>,
    /// Where Terragrunt takes the file to be. For a unit of a stack, that is the folder it generates.
    pub dir: PathBuf,
    /// Where the file is.
    pub home: &'a Path,
    /// The folder of the unit for whose sake the file is read.
    unit_dir: PathBuf,
    /// What its stack passes as `values`. `None` if it is in no stack.
    values: Option<Vec<Term<'a>>>,
    includes: Vec<(&'a str, Node<'a>)>,
    /// The `include` blocks whose files cannot be found or read.
    pub unknown_includes: Vec<Node<'a>>,
}

/// What a reference has reached of a configuration.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part<'a> {
    /// All of it, as `read_terragrunt_config` gives it.
    Whole,
    /// `include`
    Includes,
    /// `include.NAME`, given as the root of that file.
    Included(Node<'a>),
    /// `dependency`
    Dependencies,
    /// `dependency.NAME`, given as its block.
    Dependency(Node<'a>),
}

/// The blocks of one type, each with its label. JSON has a key where the native syntax has a label.
pub fn labelled<'a>(body: Node<'a>, block_type: &str) -> Vec<(&'a str, Node<'a>)> {
    let mut blocks = Vec::new();
    for entry in body.entries_named(block_type) {
        let is_keyed = entry.entries().all(|inner| inner.value().kind() == Kind::Object);
        match entry.kind() {
            Kind::Attribute if is_keyed => blocks.extend(entry.entries().map(|inner| (inner.name(), inner))),
            _ => blocks.push((entry.label_name(0), entry)),
        }
    }
    blocks
}

impl<'a> Config<'a> {
    /// The root of its own file, then of each that it includes.
    pub fn bodies(&self) -> impl Iterator<Item = Node<'a>> + Clone {
        [self.root].into_iter().chain(self.includes.iter().map(|&(_, root)| root))
    }

    pub fn blocks(&self, block_type: &str) -> Vec<(&'a str, Node<'a>)> {
        self.bodies().flat_map(|body| labelled(body, block_type)).collect()
    }

    /// A path in a folder that a stack generates is that of the file which would be copied there.
    pub fn on_disk(&self, path: String) -> String {
        let inside = Path::new(&path).strip_prefix(&self.dir).ok().filter(|_| self.dir != self.home);
        inside.map(|inside| with_slashes(&self.home.join(inside))).unwrap_or(path)
    }
}

impl<'a> Resolver<'_, 'a> {
    /// Opens the configuration of a unit or stack in `dir`.
    pub fn configuration(&self, root: Node<'a>, dir: PathBuf, values: Option<Vec<Term<'a>>>) -> Arc<Config<'a>> {
        self.open(root, dir.clone(), dir, values)
    }

    fn open(&self, root: Node<'a>, dir: PathBuf, unit_dir: PathBuf, values: Option<Vec<Term<'a>>>) -> Arc<Config<'a>> {
        let home = self.index.workspace.file(root.file()).dir();
        let mut config =
            Config { root, dir, home, unit_dir, values, includes: Vec::new(), unknown_includes: Vec::new() };
        let alone = Arc::new(config.clone());
        for (name, include) in labelled(root, "include") {
            match include.value_of("path").and_then(|path| self.roots(&alone, path)).filter(|roots| !roots.is_empty()) {
                Some(roots) => config.includes.extend(roots.into_iter().map(|root| (name, root))),
                None => config.unknown_includes.push(include),
            }
        }
        Arc::new(config)
    }

    /// The configurations that exist at the path. `None` if one cannot be told or read.
    fn roots(&self, config: &Arc<Config<'a>>, path: Node<'a>) -> Option<Vec<Node<'a>>> {
        let (disk, mut roots) = (&self.index.workspace.disk, Vec::new());
        for pattern in self.paths(&Frame::Terragrunt(config.clone()), path, &config.dir) {
            for path in self.index.files_fitting(&config.on_disk(pattern))? {
                let path = if disk.has_folder(&path) { path.join("terragrunt.hcl") } else { path };
                if disk.has(&path) {
                    let root = self.index.open(&path, FileKind::Settings, Grammar::Hcl)?;
                    roots.push(root.value_of("terragrunt").unwrap_or(root));
                }
            }
        }
        Some(roots)
    }

    /// The objects that are merged to make a unit's inputs.
    pub fn inputs(&self, config: &Arc<Config<'a>>) -> Vec<Term<'a>> {
        let unknown = config.unknown_includes.iter().map(|&include| Term::Unknown(include));
        self.part(config, Part::Whole, "inputs").into_iter().chain(unknown).collect()
    }

    pub(super) fn in_terragrunt(&self, config: &Arc<Config<'a>>, name: Node<'a>) -> Option<Vec<Term<'a>>> {
        match name.text() {
            "local" => Some(self.part(config, Part::Included(name.tree().root()), "locals")),
            "dependency" => Some(vec![Term::Config(config.clone(), Part::Dependencies)]),
            "include" => Some(vec![Term::Config(config.clone(), Part::Includes)]),
            "values" => config.values.clone(),
            _ => None,
        }
    }

    pub(super) fn part(&self, config: &Arc<Config<'a>>, part: Part<'a>, key: &str) -> Vec<Term<'a>> {
        let inner = |part| Term::Config(config.clone(), part);
        let written_in = |body: Node<'a>| self.field(&[Term::Literal(Frame::Terragrunt(config.clone()), body)], key);
        match (part, key) {
            (Part::Whole | Part::Included(_), "dependency") => vec![inner(Part::Dependencies)],
            (Part::Whole, "locals") => written_in(config.root),
            (Part::Whole, _) => config.bodies().flat_map(written_in).collect(),
            (Part::Included(root), _) => written_in(root),
            (Part::Includes, _) => {
                let named = config.includes.iter().flat_map(|&(name, root)| match name {
                    "" => self.part(config, Part::Included(root), key),
                    _ => overlap(name, key).then(|| inner(Part::Included(root))).into_iter().collect(),
                });
                named.chain(config.unknown_includes.iter().map(|&include| Term::Unknown(include))).collect()
            }
            (Part::Dependencies, _) => {
                let named = config.blocks("dependency").into_iter().filter(|(name, _)| overlap(name, key));
                named.map(|(_, block)| inner(Part::Dependency(block))).collect()
            }
            (Part::Dependency(block), _) => vec![Term::Unknown(block)],
        }
    }

    pub(super) fn terragrunt_function(
        &self,
        config: &Arc<Config<'a>>,
        call: Node<'a>,
        arguments: &[Node<'a>],
    ) -> Option<Vec<Term<'a>>> {
        let (workspace, frame) = (self.index.workspace, Frame::Terragrunt(config.clone()));
        let dir = &*config.dir;
        let repository = || top_level(config.home).unwrap_or(workspace.root());
        // In an included file these functions are about that file. Otherwise they take its name.
        let included = || {
            let name = arguments.first().and_then(|name| name.string());
            let mut named = config.includes.iter().filter(|(own, _)| name.as_ref().is_none_or(|name| name == own));
            match call.file() == config.root.file() {
                false => Some(workspace.file(call.file()).dir()),
                true if config.includes.is_empty() && config.unknown_includes.is_empty() => Some(dir),
                true => named.next().map(|(_, root)| workspace.file(root.file()).dir()),
            }
        };
        let text = match (call.name(), arguments) {
            ("get_terragrunt_dir" | "get_tfvars_dir", _) => with_slashes(dir),
            ("get_original_terragrunt_dir", _) => with_slashes(&config.unit_dir),
            ("get_parent_terragrunt_dir" | "get_parent_tfvars_dir", _) => with_slashes(included()?),
            ("get_repo_root", _) => with_slashes(repository()),
            ("get_path_to_repo_root", _) => relative_to(dir, repository()),
            ("get_path_from_repo_root", _) => relative_to(repository(), dir),
            ("path_relative_to_include", _) => relative_to(included()?, dir),
            ("path_relative_from_include", _) => relative_to(dir, included()?),
            ("get_env", &[_, default]) if self.trusts_defaults && default.text() != "\"\"" => {
                return Some(self.terms(&frame, default));
            }
            ("find_in_parent_folders", _) => return self.find_in_parent_folders(config, arguments),
            ("read_tfvars_file", &[path]) => {
                let files = self
                    .paths(&frame, path, dir)
                    .into_iter()
                    .map(|path| self.index.files_fitting(&config.on_disk(path)));
                return self.contents(
                    &frame,
                    call,
                    &files.collect::<Option<Vec<_>>>()?.concat(),
                    FileKind::Values,
                    Grammar::Hcl,
                );
            }
            ("read_terragrunt_config", &[path, ref default @ ..]) => {
                let open = |root: Node<'a>| {
                    let dir = workspace.file(root.file()).dir().to_owned();
                    Term::Config(self.open(root, dir, config.unit_dir.clone(), config.values.clone()), Part::Whole)
                };
                let found: Vec<Term> = self.roots(config, path)?.into_iter().map(open).collect();
                return Some(
                    default.first().filter(|_| found.is_empty()).map_or(found, |&default| self.terms(&frame, default)),
                );
            }
            _ => return None,
        };
        Some(vec![Term::Text(text)])
    }

    fn find_in_parent_folders(&self, config: &Arc<Config<'a>>, arguments: &[Node<'a>]) -> Option<Vec<Term<'a>>> {
        let frame = Frame::Terragrunt(config.clone());
        // Before 0.19, the settings were an entry of a var file.
        let default = if config.root.role() == Role::Root { "terragrunt.hcl" } else { "terraform.tfvars" };
        let names = arguments.first().map_or_else(|| vec![default.to_owned()], |&name| self.texts(&frame, name));
        let mut found = Vec::new();
        for name in names {
            let mut candidates =
                config.dir.ancestors().skip(1).map(|parent| pattern::path_from(parent, &format!("./{name}")));
            let exists = |path: &String| {
                self.index
                    .files_fitting(path)
                    .is_none_or(|files| files.iter().any(|file| self.index.workspace.disk.has(file)))
            };
            match candidates.find(exists) {
                Some(path) => found.push(Term::Text(path)),
                // The file may be outside the tree, or written by CI. It holds nothing that we could edit.
                None => found.extend(
                    arguments.get(1).map_or_else(|| vec![Term::Text(name)], |&other| self.terms(&frame, other)),
                ),
            }
        }
        Some(found)
    }
}
