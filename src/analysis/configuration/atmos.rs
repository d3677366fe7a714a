//! Atmos: the `vars` that its stacks give to components, and the outputs that components read of each other.

use std::path::{Path, PathBuf};

use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Edge;
use crate::analysis::resolve::Frame;
use crate::analysis::resolve::pattern::HOLE;
use crate::analysis::{Index, Site};
use crate::syntax::{Grammar, Node, Place, Span};
use crate::workspace::{FileKind, ModuleId, Wanted, Workspace, normalize};

#[derive(Default)]
pub struct Atmos<'a> {
    /// The folders that `atmos.yaml` names as holding the components.
    bases: Vec<PathBuf>,
    /// By component: its definitions, in every stack.
    definitions: FxHashMap<&'a str, Vec<Node<'a>>>,
    by_folder_name: FxHashMap<&'a std::ffi::OsStr, Vec<ModuleId>>,
    /// Each `vars` object, with the modules that get it.
    recipients: FxHashMap<Node<'a>, Vec<Edge>>,
    by_module: FxHashMap<ModuleId, Vec<Node<'a>>>,
    components: FxHashSet<ModuleId>,
    output_reads: FxHashMap<String, Vec<(Place, Edge)>>,
}

/// Whether a block calls Cloud Posse's `remote-state` module, or a copy of it.
pub fn is_reader(block: Node) -> bool {
    block.name() == "module"
        && block.string_of("source").is_some_and(|source| source.contains("/remote-state"))
        && block.entry("component").is_some()
}

fn is_settings_file(path: &Path) -> bool {
    ends_with_any(path, &["atmos.yaml", "atmos.yml"])
}

fn ends_with_any(path: &Path, suffixes: &[&str]) -> bool {
    suffixes.iter().any(|suffix| path.as_os_str().as_encoded_bytes().ends_with(suffix.as_bytes()))
}

/// The value of a key such as `stacks.base_path`.
fn at<'a>(node: Node<'a>, path: &str) -> Option<Node<'a>> {
    path.split('.').try_fold(node, Node::value_of)
}

/// The folders that the settings files give for `key`. A relative one may be meant from the root.
fn configured(workspace: &Workspace, key: &str) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for file in workspace.files_of(FileKind::Data).filter(|file| is_settings_file(&file.path)) {
        let text = |key| Some(at(file.tree().ok()?.root(), key)?.name());
        let Some(folder) = text(key) else { continue };
        for dir in [file.dir(), workspace.root()] {
            folders.push(normalize(&dir.join(text("base_path").unwrap_or_default()).join(folder)));
        }
    }
    folders
}

/// Reads the stack files, if the tree has any.
pub(super) fn read_stacks(workspace: &mut Workspace) {
    let as_yaml = |path: &Path| Wanted { path: path.to_owned(), kind: FileKind::Data, grammar: Grammar::Yaml };
    let settings: Vec<Wanted> = workspace.unread_paths().filter(|path| is_settings_file(path)).map(as_yaml).collect();
    let is_configured = workspace.read_wanted(settings);
    let (root, folders) = (workspace.root().to_owned(), configured(workspace, "stacks.base_path"));
    let is_under_stacks = |path: &Path| {
        let inside = path.as_os_str().as_encoded_bytes().get(root.as_os_str().len()..).unwrap_or_default();
        inside.split(|&byte| std::path::is_separator(byte.into())).any(|part| part == b"stacks")
    };
    let is_stack = |path: &Path| {
        ends_with_any(path, &[".yaml", ".yml", ".yaml.tmpl", ".yml.tmpl"])
            && (folders.iter().any(|folder| path.starts_with(folder)) || is_under_stacks(path))
    };
    let candidates: Vec<Wanted> = workspace.unread_paths().filter(|path| is_stack(path)).map(as_yaml).collect();
    let names_components = |wanted: &Wanted| {
        let text = wanted.path.is_file().then(|| std::fs::read_to_string(&wanted.path).ok()).flatten();
        text.is_some_and(|text| text.contains("components:") && text.contains("terraform:"))
    };
    if is_configured || candidates.iter().any(names_components) {
        workspace.read_wanted(candidates);
    }
}

impl<'a> Atmos<'a> {
    pub(in crate::analysis) fn find(workspace: &'a Workspace) -> Self {
        let mut atmos = Self { bases: configured(workspace, "components.terraform.base_path"), ..Self::default() };
        for module in workspace.modules() {
            atmos.by_folder_name.entry(module.dir.file_name().unwrap_or_default()).or_default().push(module.id);
        }
        let files = workspace.files_of(FileKind::Data).filter(|file| !is_settings_file(&file.path));
        let stacks: Vec<Node> = files.filter_map(|file| file.tree().ok()).map(|tree| tree.root()).collect();
        let sections = stacks.iter().flat_map(|stack| stack.entries_named("components"));
        for component in sections.flat_map(|section| section.entries_named("terraform")).flat_map(Node::entries) {
            atmos.definitions.entry(component.name()).or_default().push(component);
        }

        let mut names: Vec<&str> = atmos.definitions.keys().copied().collect();
        names.sort_unstable();
        let mut everyone = Vec::new();
        for name in names {
            let lineage = atmos.lineage(name);
            let is_abstract =
                |definition: &Node| at(*definition, "metadata.type").is_some_and(|ty| ty.name() == "abstract");
            let edge = atmos.module_of(workspace, name, None);
            if edge == Edge::Outside && atmos.definitions[name].iter().any(is_abstract) {
                continue;
            }
            lineage
                .into_iter()
                .filter_map(|definition| definition.value_of("vars"))
                .for_each(|vars| atmos.give(vars, &edge));
            atmos.components.extend(edge.modules());
            everyone.extend((!everyone.contains(&edge)).then_some(edge));
        }
        let shared = ["vars", "terraform.vars", "overrides.vars", "terraform.overrides.vars"];
        for vars in stacks.iter().flat_map(|&stack| shared.iter().filter_map(move |path| at(stack, path))) {
            everyone.iter().for_each(|edge| atmos.give(vars, edge));
        }
        atmos.find_output_reads(workspace);
        atmos
    }

    fn give(&mut self, vars: Node<'a>, edge: &Edge) {
        let recipients = self.recipients.entry(vars).or_default();
        if !recipients.contains(edge) {
            recipients.push(edge.clone());
            edge.modules().iter().for_each(|&module| self.by_module.entry(module).or_default().push(vars));
        }
    }

    /// The definitions of a component, then of each that it inherits from.
    fn lineage(&self, name: &str) -> Vec<Node<'a>> {
        let (mut found, mut seen) = (self.definitions.get(name).cloned().unwrap_or_default(), FxHashSet::default());
        let mut next = 0;
        while let Some(&definition) = found.get(next) {
            let listed = at(definition, "metadata.inherits").into_iter().flat_map(Node::children);
            for parent in listed.chain(definition.value_of("component")).map(Node::name) {
                if parent != name && seen.insert(parent) {
                    found.extend(self.definitions.get(parent).into_iter().flatten());
                }
            }
            next += 1;
        }
        found
    }

    /// The module that a component runs. `reader` is a folder of the same tree of components.
    pub fn module_of(&self, workspace: &Workspace, name: &str, reader: Option<&Path>) -> Edge {
        let stated = |definitions: &[Node<'a>]| -> Vec<&str> {
            let folder =
                |&definition: &Node<'a>| at(definition, "metadata.component").or(definition.value_of("component"));
            definitions.iter().filter_map(folder).map(Node::name).collect()
        };
        let own = stated(self.definitions.get(name).map_or(&[], Vec::as_slice));
        let folders = if own.is_empty() { stated(&self.lineage(name)) } else { own };
        match folders[..] {
            [] => self.folder(workspace, name, reader),
            _ => folders.iter().map(|folder| self.folder(workspace, folder, reader)).collect(),
        }
    }

    fn folder(&self, workspace: &Workspace, folder: &str, reader: Option<&Path>) -> Edge {
        let folder = Path::new(folder);
        let named = folder.file_name().and_then(|name| self.by_folder_name.get(name)).into_iter().flatten();
        let with_base = named.filter_map(|&module| {
            let dir = Some(&workspace.module(module).dir).filter(|dir| dir.ends_with(folder))?;
            Some((module, dir.ancestors().nth(folder.components().count())?))
        });
        let candidates: Vec<(ModuleId, &Path)> = with_base.collect();
        // From the surest sign of the folder that holds the components to the weakest.
        let signs: [&dyn Fn(&Path) -> bool; 3] = [
            &|base| self.bases.iter().any(|configured| configured == base),
            &|base| base.ends_with("components/terraform"),
            &|base| self.bases.is_empty() && reader.is_none_or(|reader| reader.starts_with(base)),
        ];
        let edges = signs.iter().map(|fits| {
            candidates.iter().filter(|(_, base)| fits(base)).map(|&(module, _)| Edge::Known(module)).collect::<Edge>()
        });
        edges.into_iter().find(|edge| *edge != Edge::Outside).unwrap_or(Edge::Outside)
    }

    /// The module whose outputs a call of `remote-state` has.
    pub(super) fn producer(&self, index: &Index<'a>, reader: Site<'a>) -> Edge {
        let dir = &index.workspace.module(reader.module).dir;
        let component = reader.node.value_of("component");
        let names = component.into_iter().flat_map(|name| index.likely().texts(&Frame::Module(reader.module), name));
        let edge = |name: String| match self.module_of(index.workspace, &name, Some(dir)) {
            // Only a stack, which is not here, can say what such a name stands for.
            Edge::Outside if name.contains(HOLE) || !self.definitions.contains_key(&*name) => Edge::Anywhere,
            edge => edge,
        };
        names.map(edge).collect()
    }

    /// The outputs that stacks read: `!terraform.output vpc prod id`, `!terraform.state vpc .id`, and
    /// `(atmos.Component "vpc" .stack).outputs.id` in a template.
    fn find_output_reads(&mut self, workspace: &Workspace) {
        let function = r#"(?m)!terraform\.(?:output|state) +([^\s'"]+) +(?:(?:\{\{.*?\}\}|[^\s.'"])+ +)?['"]?\.?([\w-]+)(?:[.\['"]| //| \|| *#| *\r?$)"#;
        let template = r#"atmos\.Component +\\?"([^"\\]+)\\?".*?\)\.outputs\.(\w+)"#;
        let stacks: Vec<_> = workspace.files_of(FileKind::Data).collect();
        for form in
            [function, template].into_iter().filter(|_| !stacks.is_empty()).filter_map(|form| Regex::new(form).ok())
        {
            for (file, found) in
                stacks.iter().flat_map(|file| form.captures_iter(file.text()).map(move |found| (file, found)))
            {
                let Some((component, output)) = found.get(1).zip(found.get(2)) else { continue };
                let is_computed = component.as_str().contains("{{");
                let edge =
                    if is_computed { Edge::Anywhere } else { self.module_of(workspace, component.as_str(), None) };
                let place = Place { file: file.id, span: Span::new(output.start(), output.end()) };
                self.output_reads.entry(output.as_str().to_owned()).or_default().push((place, edge));
            }
        }
    }

    /// Where stacks read an output of this name, and whose it is.
    pub fn output_reads(&self, name: &str) -> &[(Place, Edge)] {
        self.output_reads.get(name).map_or(&[], Vec::as_slice)
    }

    /// The `vars` objects that a module gets, or may get.
    pub fn vars(&self, module: ModuleId) -> &[Node<'a>] {
        self.by_module.get(&module).map_or(&[], Vec::as_slice)
    }

    pub fn has_component(&self, module: ModuleId) -> bool {
        self.components.contains(&module)
    }

    /// Where the entries of a `vars` object go. `None` for any other object.
    pub fn recipients(&self, vars: Node<'a>) -> Option<&[Edge]> {
        self.recipients.get(&vars).map(Vec::as_slice)
    }
}
