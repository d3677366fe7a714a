//! One unit: its module, and all that Terragrunt adds to that module before it runs Terraform.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::analysis::Index;
use crate::analysis::configuration::{Edge, Fact, Setting};
use crate::analysis::resolve::pattern::{self, HOLE};
use crate::analysis::resolve::{Config, Frame, Term, labelled};
use crate::syntax::{Grammar, Kind, Node};
use crate::workspace::{File, FileKind, ModuleId};

pub struct Unit<'a> {
    pub file: &'a File,
    pub config: Arc<Config<'a>>,
    pub edge: Edge,
    /// The module that it certainly runs, if that is in this tree.
    pub module: Option<ModuleId>,
    /// The pattern of its source, if it has just one.
    pub address: Option<String>,
    source: Option<Node<'a>>,
    inputs: Inputs<'a>,
    /// The bodies of the var files in its folder, and of those that `extra_arguments` names.
    pub var_files: Vec<Node<'a>>,
    /// Those that `extra_arguments` certainly names, in order.
    pub(super) sure_var_files: Vec<Node<'a>>,
    /// The `-var` arguments and `TF_VAR_` variables of `extra_arguments`.
    pub settings: Vec<Setting>,
    pub generated: Vec<Generated<'a>>,
}

/// What a unit passes to its module.
#[derive(Default)]
pub struct Inputs<'a> {
    /// The entries of every object that is merged into `inputs`.
    pub items: Vec<Node<'a>>,
    /// The parts of `inputs` and `extra_arguments` that cannot be followed, and so may set anything.
    pub opaque: Vec<Node<'a>>,
    /// The expressions that take values from files which are not in the tree.
    pub absent: Vec<Node<'a>>,
}

/// A file of code or values that a `generate` block writes.
pub struct Generated<'a> {
    pub name: PathBuf,
    pub contents: Term<'a>,
}

impl<'a> Generated<'a> {
    pub fn template(&self) -> Option<(&Frame<'a>, Node<'a>)> {
        if let Term::Literal(frame, template) = &self.contents { Some((frame, *template)) } else { None }
    }
}

impl<'a> Unit<'a> {
    /// The unit that a `terragrunt` entry of a var file describes, as Terragrunt had it before 0.19.
    pub fn of_old_settings(index: &Index<'a>, settings: Node<'a>) -> Self {
        let dir = index.workspace.file(settings.file()).dir().to_owned();
        Self::read(index, index.possible().configuration(settings.value(), dir, None))
    }

    /// The expression that a plain `local.NAME` in one of Terragrunt's files stands for.
    pub fn local(reference: Node<'a>) -> Option<Node<'a>> {
        let parts: Vec<Node> = reference.children().collect();
        let name = match parts[..] {
            [base, name] if base.text() == "local" && name.kind() == Kind::Field => name.text(),
            _ => return None,
        };
        reference.tree().root().entries_named("locals").find_map(|locals| locals.value_of(name))
    }

    pub(super) fn read(index: &Index<'a>, config: Arc<Config<'a>>) -> Self {
        let file = index.workspace.file(config.root.file());
        let (module, address, source, inputs, var_files, sure_var_files, settings, generated) = Default::default();
        let mut unit = Self {
            file,
            config,
            edge: Edge::Outside,
            module,
            address,
            source,
            inputs,
            var_files,
            sure_var_files,
            settings,
            generated,
        };
        unit.read_source(index);
        unit.read_inputs(index);
        unit.read_arguments(index);
        unit.read_generated(index);
        unit
    }

    pub fn frame(&self) -> Frame<'a> {
        Frame::Terragrunt(self.config.clone())
    }

    /// The expression that gives `terraform.source`.
    pub fn source(&self) -> Option<Node<'a>> {
        self.source
    }

    pub fn inputs(&self) -> &Inputs<'a> {
        &self.inputs
    }

    /// Whether the lists and maps of an included file's inputs are joined with its own, and not replaced by them.
    pub fn merges_deeply(&self) -> bool {
        let includes = labelled(self.config.root, "include");
        includes.iter().any(|(_, block)| block.string_of("merge_strategy").is_some_and(|it| it.starts_with("deep")))
    }

    /// The blocks or attributes called `name`, in its own file and then in those that it includes.
    pub fn entries<'s>(&'s self, name: &'s str) -> impl Iterator<Item = Node<'a>> + 's {
        self.config.bodies().flat_map(move |body| body.entries_named(name))
    }

    fn read_source(&mut self, index: &Index<'a>) {
        let (workspace, config) = (index.workspace, &self.config);
        // Its own file comes first, and a later include wins over an earlier one.
        let source_in = |body: Node<'a>| body.entries_named("terraform").find_map(|block| block.value_of("source"));
        self.source = source_in(config.root).or_else(|| config.bodies().filter_map(source_in).last());
        let sources = self.source.map(|source| index.likely().texts(&self.frame(), source)).unwrap_or_default();
        let beside = workspace.module_in(config.home);
        self.edge = Fact::stated(&index.facts.sources, workspace, config.home, "").unwrap_or_else(|| match beside {
            _ if !sources.is_empty() => {
                let from_home = |source: &String| config.on_disk(pattern::path_from(&config.dir, source));
                let edge = |source: &String| match index.source_edge(&config.dir, source, true) {
                    Edge::Outside if config.dir != config.home => {
                        index.source_edge(config.home, &from_home(source), false)
                    }
                    edge => edge,
                };
                sources.iter().map(edge).collect()
            }
            Some(module) => Edge::Known(module),
            None if config.unknown_includes.is_empty() => Edge::Outside,
            None => Edge::Anywhere,
        });
        self.module = self.edge.known();
        self.address = <[String; 1]>::try_from(sources).ok().map(|[only]| only);
    }

    fn read_inputs(&mut self, index: &Index<'a>) {
        let whole = self.entries("inputs").next().map_or(self.config.root, Node::key);
        for term in index.possible().inputs(&self.config) {
            match term {
                Term::Literal(_, object) if matches!(object.kind(), Kind::Object | Kind::Body) => {
                    let (named, computed): (Vec<Node>, Vec<Node>) =
                        object.entries().partition(|entry| entry.key().string().is_some() && entry.name() != "<<");
                    self.inputs.items.extend(named);
                    self.inputs.opaque.extend(computed);
                }
                Term::Literal(_, other) | Term::Unknown(other) => self.inputs.opaque.push(other),
                Term::Absent(reader) => self.inputs.absent.push(reader),
                _ => self.inputs.opaque.push(whole),
            }
        }
    }

    fn read_arguments(&mut self, index: &Index<'a>) {
        let (resolver, frame) = (index.possible(), self.frame());
        let own = index.var_files_in(self.config.home).iter().filter_map(|file| file.tree().ok());
        self.var_files.extend(own.map(|tree| tree.root()));
        let blocks: Vec<_> = self.entries("terraform").flat_map(|block| labelled(block, "extra_arguments")).collect();
        for (_, block) in blocks {
            let terms = |name| block.value_of(name).map(|value| resolver.terms(&frame, value)).unwrap_or_default();
            for name in ["required_var_files", "optional_var_files"] {
                for path in resolver.elements(&terms(name)) {
                    self.add_var_files(index, &resolver.texts_of(&[path]), block);
                }
            }
            let mut previous = String::new();
            for argument in resolver.elements(&terms("arguments")) {
                for text in resolver.texts_of(std::slice::from_ref(&argument)) {
                    let is_value = matches!(previous.trim_start_matches('-'), "var" | "var-file");
                    let whole = if is_value { format!("{previous}={text}") } else { text.clone() };
                    self.add_argument(index, &whole, argument.node().unwrap_or(block));
                    previous = text;
                }
            }
            for variables in terms("env_vars") {
                self.add_environment(index, &variables, block);
            }
        }
    }

    fn add_argument(&mut self, index: &Index<'a>, argument: &str, written: Node<'a>) {
        match argument.trim_start_matches('-').split_once('=') {
            Some(("var-file", path)) => self.add_var_files(index, &[path.to_owned()], written),
            Some(("var", setting)) => match Setting::of_argument(setting, written) {
                Some(setting) => self.settings.push(setting),
                None => self.inputs.opaque.push(written),
            },
            _ => self.inputs.opaque.extend(argument.trim_start_matches('-').starts_with(HOLE).then_some(written)),
        }
    }

    fn add_environment(&mut self, index: &Index<'a>, variables: &Term<'a>, block: Node<'a>) {
        let Term::Literal(frame, object) = variables else { return self.inputs.opaque.push(block) };
        self.inputs.opaque.extend((object.kind() != Kind::Object).then_some(*object));
        for entry in object.entries() {
            if entry.key().string().is_none()
                || entry.name().starts_with("TF_CLI_ARGS") && entry.text().contains("-var")
            {
                self.inputs.opaque.push(entry);
            } else {
                self.settings.extend(Setting::of_environment(entry, &index.possible().texts(frame, entry.value())));
            }
        }
    }

    /// A relative path starts in Terragrunt's copy of the module, which has the unit's files too.
    fn add_var_files(&mut self, index: &Index<'a>, paths: &[String], written: Node<'a>) {
        let module = self.module.map(|module| &*index.workspace.module(module).dir);
        let dirs: Vec<&Path> = [&*self.config.dir].into_iter().chain(module).collect();
        for pattern in paths.iter().flat_map(|path| dirs.iter().map(|dir| pattern::path_from(dir, path))) {
            let Some(files) = index.files_fitting(&self.config.on_disk(pattern)) else {
                return self.inputs.opaque.push(written);
            };
            for path in files.iter().filter(|path| index.workspace.disk.has(path)) {
                match index.open(path, FileKind::Values, Grammar::Hcl) {
                    Some(root) => {
                        self.var_files.extend((!self.var_files.contains(&root)).then_some(root));
                        self.sure_var_files.extend(matches!(paths, [only] if !only.contains(HOLE)).then_some(root));
                    }
                    None => self.inputs.opaque.push(written),
                }
            }
        }
    }

    fn read_generated(&mut self, index: &Index<'a>) {
        let (resolver, frame) = (index.possible(), self.frame());
        for (_, block) in self.config.blocks("generate") {
            let (Some(path), Some(contents)) = (block.value_of("path"), block.value_of("contents")) else { continue };
            let name = PathBuf::from(resolver.texts(&frame, path).concat());
            let (kind, _) = FileKind::of(&name);
            if matches!(kind, FileKind::Config | FileKind::Values) {
                for term in resolver.terms(&frame, contents) {
                    let contents =
                        if matches!(term, Term::Literal(..) | Term::File(_)) { term } else { Term::Unknown(contents) };
                    self.generated.push(Generated { name: name.clone(), contents });
                }
            }
        }
        // Values that cannot be read may be for any variable.
        for generated in self.generated.iter().filter(|generated| FileKind::of(&generated.name).0 == FileKind::Values) {
            self.inputs.opaque.extend(generated.unread(index));
        }
    }
}

impl<'a> Generated<'a> {
    /// The expression that gives its contents, if they cannot be read as code.
    pub fn unread(&self, index: &Index<'a>) -> Option<Node<'a>> {
        match self.contents {
            Term::Literal(_, template) => index.workspace.generated_by(template.place()).is_none().then_some(template),
            Term::Unknown(contents) => Some(contents),
            _ => None,
        }
    }
}
