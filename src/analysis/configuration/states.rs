//! Matches each reader of remote state to the module that writes that state.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::backend::{Address, Store, is_telling};
use super::{Edge, Fact, Unit, atmos};
use crate::analysis::resolve::pattern::{HOLE, Patterns};
use crate::analysis::resolve::{Frame, Resolver, Term};
use crate::analysis::{Index, Site};
use crate::syntax::{Kind, Node};
use crate::workspace::{File, FileKind, ModuleId};

/// A `terraform_remote_state` or `tfe_outputs` data source, or a call of Atmos's `remote-state` module.
pub struct Reader<'a> {
    pub module: ModuleId,
    pub block: Node<'a>,
    pub producer: Edge,
}

#[derive(Default)]
pub struct States<'a> {
    pub readers: Vec<Reader<'a>>,
    by_block: FxHashMap<Site<'a>, usize>,
    by_producer: FxHashMap<ModuleId, Vec<usize>>,
    in_doubt: Vec<usize>,
}

impl<'a> States<'a> {
    pub const TYPES: [&'static str; 2] = ["terraform_remote_state", "tfe_outputs"];

    pub(in crate::analysis) fn find(index: &Index<'a>) -> Self {
        let (workspace, mut states) = (index.workspace, Self::default());
        let mut writers = None;
        for module in workspace.modules().iter().filter(|module| !module.is_fragment) {
            let may_read =
                |file: &&File| ["remote_state", "remote-state", "tfe_outputs"].iter().any(|word| file.mentions(word));
            let trees =
                workspace.members(module.id, FileKind::Config).filter(may_read).filter_map(|file| file.tree().ok());
            let blocks = trees.flat_map(|tree| tree.root().entries());
            let with_checks =
                blocks.flat_map(|block| block.entries().filter(move |_| block.name() == "check").chain([block]));
            for block in with_checks.filter(|&block| Self::is_reader(block)) {
                let site = Site::new(module.id, block);
                let stated = Fact::stated(&index.facts.producers, workspace, &module.dir, name_of(block));
                let producer = stated.unwrap_or_else(|| match block.name() {
                    "module" => index.atmos().producer(index, site),
                    _ => writers.get_or_insert_with(|| Writers::find(index)).producer(index, site),
                });
                states.add(Reader { module: module.id, block, producer });
            }
        }
        states
    }

    pub fn is_reader(block: Node) -> bool {
        block.name() == "data" && Self::TYPES.contains(&block.label_name(0)) || atmos::is_reader(block)
    }

    fn add(&mut self, reader: Reader<'a>) {
        let position = self.readers.len();
        self.by_block.insert(Site::new(reader.module, reader.block), position);
        match reader.producer {
            Edge::Known(producer) => self.by_producer.entry(producer).or_default().push(position),
            Edge::Outside => {}
            _ => self.in_doubt.push(position),
        }
        self.readers.push(reader);
    }

    pub fn edge(&self, reader: Site<'a>) -> Option<&Edge> {
        Some(&self.readers[*self.by_block.get(&reader)?].producer)
    }

    pub fn producer_of(&self, module: ModuleId, block: Node<'a>) -> Option<ModuleId> {
        self.edge(Site::new(module, block))?.known()
    }

    pub fn has_reader_in(&self, module: ModuleId) -> bool {
        self.readers.binary_search_by_key(&module, |reader| reader.module).is_ok()
    }

    pub fn readers_of(&self, producer: ModuleId) -> impl Iterator<Item = &Reader<'a>> {
        self.by_producer.get(&producer).into_iter().flatten().map(|&position| &self.readers[position])
    }

    /// The readers that may or may not read this module's state.
    pub fn perhaps_reading(&self, producer: ModuleId) -> impl Iterator<Item = &Reader<'a>> {
        let in_doubt = self.in_doubt.iter().map(|&position| &self.readers[position]);
        in_doubt.filter(move |reader| reader.producer.may_reach(producer))
    }
}

impl<'a> Reader<'a> {
    pub fn name(&self) -> &'a str {
        name_of(self.block)
    }
}

fn name_of(block: Node<'_>) -> &str {
    block.label_name(usize::from(block.name() == "data"))
}

/// Every state that the tree writes, by its key.
struct Writers {
    by_key: Patterns<(Store, Edge)>,
    by_key_in_workspace: Patterns<(Store, Edge)>,
    /// Many readers ask for the same addresses.
    candidates: FxHashMap<Vec<Address>, Edge>,
}

impl Writers {
    fn find(index: &Index) -> Self {
        let mut written: Vec<(Edge, Address)> = Vec::new();
        for unit in &index.units().all {
            written.extend(written_by_unit(index, unit).into_iter().map(|address| (unit.edge.clone(), address)));
        }
        for module in index.workspace.modules() {
            if !module.is_fragment && index.units().running(module.id).next().is_none() {
                let addresses = written_by_module(index, module.id, &module.dir);
                written.extend(addresses.into_iter().map(|address| (Edge::Known(module.id), address)));
            }
        }
        let by = |keys: fn(&Address) -> &Vec<String>| {
            let entries = written.iter().flat_map(|(edge, address)| {
                keys(address).iter().map(|key| (key.clone(), (address.store.clone(), edge.clone())))
            });
            Patterns::new(entries.collect())
        };
        let candidates = FxHashMap::default();
        Self {
            by_key: by(|address| &address.keys),
            by_key_in_workspace: by(|address| &address.keys_in_workspace),
            candidates,
        }
    }

    fn producer<'a>(&mut self, index: &Index<'a>, reader: Site<'a>) -> Edge {
        let likely = read_by(index, &index.likely(), reader);
        let matches: Vec<Option<Edge>> = likely
            .iter()
            .flat_map(|address| address.keys.iter().map(|key| self.sure_of(&address.store, key)))
            .collect();
        let is_vague = likely.iter().flat_map(|address| &address.keys).any(|key| !is_telling(key));
        if !is_vague && matches.iter().any(Option::is_some) {
            return matches.into_iter().flatten().collect();
        }
        // Variables can be set to anything on the command line.
        let possible = read_by(index, &index.possible(), reader);
        let (by_key, by_key_in_workspace) = (&self.by_key, &self.by_key_in_workspace);
        let fitting = |addresses: &Vec<Address>| {
            let mut edges = Vec::new();
            for address in addresses {
                for key in address.keys.iter().chain(&address.keys_in_workspace) {
                    let writers = by_key.overlapping(key).chain(by_key_in_workspace.overlapping(key));
                    edges.extend(
                        writers
                            .filter(|(_, (store, _))| store.may_be(&address.store))
                            .map(|(_, (_, edge))| edge.clone()),
                    );
                }
            }
            edges.into_iter().collect::<Edge>().doubted()
        };
        self.candidates.entry(possible).or_insert_with_key(fitting).clone()
    }

    /// The writers of the key, among those whose own keys are known.
    fn sure_of(&self, store: &Store, key: &str) -> Option<Edge> {
        [&self.by_key, &self.by_key_in_workspace].into_iter().filter(|_| is_telling(key)).find_map(|writers| {
            let fitting = writers.overlapping(key).filter(|(own, (other, _))| store.may_be(other) && is_telling(own));
            let edges: Vec<Edge> = fitting.map(|(_, (_, edge))| edge.clone()).collect();
            let is_shared = edges.iter().any(|edge| *edge != edges[0]);
            let edge = (!edges.is_empty()).then(|| edges.into_iter().collect::<Edge>())?;
            Some(if is_shared { edge.doubted() } else { edge })
        })
    }
}

/// The patterns of a setting, which may stand in a nested `workspaces`.
fn setting<'a>(resolver: &Resolver<'_, 'a>, settings: &[Term<'a>], name: &str) -> Option<Vec<String>> {
    let holders = [settings, &resolver.field(settings, "workspaces")].concat();
    Some(resolver.field(&holders, name)).filter(|terms| !terms.is_empty()).map(|terms| resolver.texts_of(&terms))
}

/// The addresses that a reader may ask for. `keys` are those of the workspace that it names, and
/// `keys_in_workspace` those of the default one, if it may mean that after all.
fn read_by<'a>(index: &Index<'a>, resolver: &Resolver<'_, 'a>, reader: Site<'a>) -> Vec<Address> {
    let (frame, block) = (Frame::Module(reader.module), reader.node);
    let texts = |name| block.value_of(name).map(|value| resolver.texts(&frame, value));
    let (backends, settings, workspaces) = match texts("backend") {
        Some(backends) => {
            let settings = block.value_of("config").map(|config| resolver.terms(&frame, config)).unwrap_or_default();
            (backends, settings, texts("workspace").or_else(|| texts("environment")))
        }
        None => (vec!["remote".to_owned()], resolver.terms(&frame, block.value()), None),
    };
    let workspaces = workspaces.unwrap_or_else(|| vec!["default".to_owned()]);
    let mut addresses = Vec::new();
    for backend in &backends {
        // A local path starts where Terraform is run.
        let roots = if backend == "local" { index.roots_of(reader.module) } else { vec![reader.module] };
        for (root, workspace) in roots.into_iter().flat_map(|root| workspaces.iter().map(move |name| (root, name))) {
            let dir = &index.workspace.module(root).dir;
            let mut address = Address::new(backend, dir, workspace, &|name| setting(resolver, &settings, name));
            if workspace != "default" && !address.keys_in_workspace.is_empty() {
                std::mem::swap(&mut address.keys, &mut address.keys_in_workspace);
            }
            address.keys_in_workspace.retain(|_| workspace == HOLE);
            addresses.push(address);
        }
    }
    addresses
}

/// The `backend` and `cloud` blocks of a file, each with the name of its backend.
fn backends_in(root: Node<'_>) -> impl Iterator<Item = (&str, Node<'_>)> {
    let settings = root.entries_named("terraform").flat_map(Node::entries);
    settings.filter(|entry| matches!(entry.name(), "backend" | "cloud")).map(|block| {
        // JSON has a key where the native syntax has a label.
        match (block.label(0), block.entries().next()) {
            (Some(label), _) => (label.name(), block),
            (None, Some(inner)) if block.name() == "backend" => (inner.name(), inner),
            _ => (block.name(), block),
        }
    })
}

fn written_by_unit<'a>(index: &Index<'a>, unit: &Unit<'a>) -> Vec<Address> {
    let (resolver, frame, dir) = (index.possible(), unit.frame(), &unit.config.dir);
    if let Some(state) = unit.entries("remote_state").next() {
        let state = resolver.terms(&frame, state.value());
        let settings = resolver.field(&state, "config");
        let address = |backend: &String| Address::new(backend, dir, HOLE, &|name| setting(&resolver, &settings, name));
        return resolver.texts_of(&resolver.field(&state, "backend")).iter().map(address).collect();
    }
    let mut addresses = Vec::new();
    for (frame, template) in unit.generated.iter().filter_map(|generated| generated.template()) {
        let Some(tree) = index.workspace.generated_by(template.place()).and_then(|file| file.tree().ok()) else {
            continue;
        };
        for (backend, block) in backends_in(tree.root()) {
            let value = |name: &str| block.value_of(name).or_else(|| block.entry("workspaces")?.value_of(name));
            let text = |value: Node| if value.kind() == Kind::String { value.name_span() } else { value.span() };
            addresses.push(Address::new(backend, dir, HOLE, &|name| {
                Some(resolver.excerpt(frame, template, text(value(name)?)))
            }));
        }
    }
    match unit.module {
        Some(module) if addresses.is_empty() => written_by_module(index, module, dir),
        _ => addresses,
    }
}

fn written_by_module<'a>(index: &Index<'a>, module: ModuleId, dir: &Path) -> Vec<Address> {
    let (workspace, resolver) = (index.workspace, index.possible());
    let body = |node: Node<'a>| resolver.terms(&Frame::Module(module), node);
    let may_have_backend = |file: &&File| file.host.is_none() && (file.mentions("backend") || file.mentions("cloud"));
    let trees =
        workspace.members(module, FileKind::Config).filter(may_have_backend).filter_map(|file| file.tree().ok());
    let (overrides, others): (Vec<_>, Vec<_>) = trees
        .flat_map(|tree| backends_in(tree.root()))
        .partition(|(_, block)| workspace.is_override(module, block.file()));
    let backends = if overrides.is_empty() { others } else { overrides };
    if backends.is_empty() {
        return vec![Address::new("local", dir, HOLE, &|_| None)];
    }

    let completes = |root: &Node| {
        ["key", "prefix", "path", "bucket", "workspaces", "container_name"]
            .iter()
            .any(|name| root.entry(name).is_some())
    };
    let roots = workspace.trees(module, FileKind::Settings).map(|tree| tree.root());
    let mut partials: Vec<Vec<Term>> = roots.filter(completes).map(body).collect();
    partials.resize(partials.len().max(1), Vec::new());
    let mut addresses = Vec::new();
    for (backend, block) in backends {
        let own = body(block.value());
        for partial in &partials {
            let setting = |name: &str| setting(&resolver, partial, name).or_else(|| setting(&resolver, &own, name));
            addresses.push(Address::new(backend, dir, HOLE, &setting));
        }
    }
    addresses
}
