//! Matches each reader of remote state to the module that writes that state.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::pattern::{self, HOLE, overlap};
use super::{FileKind, Globs, ModuleId, Units, Workspace, normalize};
use crate::syntax::Node;

/// A link stated in `tfmigrate.hcl`, for readers that the code alone does not settle.
#[derive(Clone, Debug)]
pub struct Link {
    pub readers: Globs,
    /// The name of the data source.
    pub name: String,
    /// `None` says that the state is written outside this tree.
    pub producer: Option<std::path::PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Producer {
    Known(ModuleId),
    /// One of these, or none. Empty if the state is written elsewhere.
    Perhaps(Vec<ModuleId>),
}

/// A `terraform_remote_state` or `tfe_outputs` data source.
pub struct Reader<'a> {
    pub module: ModuleId,
    pub block: Node<'a>,
    pub producer: Producer,
}

pub struct States<'a> {
    pub readers: Vec<Reader<'a>>,
    by_block: FxHashMap<(ModuleId, Node<'a>), usize>,
    by_producer: FxHashMap<ModuleId, Vec<usize>>,
}

/// Where a state is kept. Each part is a pattern, and one that is not given is a hole.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Address {
    backend: String,
    /// The account and bucket, or the organization.
    store: [String; 2],
    key: String,
    /// The key of the same configuration's state in another workspace.
    key_in_workspace: Option<String>,
}

impl<'a> States<'a> {
    pub fn find(workspace: &'a Workspace, units: &Units<'a>, links: &[Link]) -> Self {
        let blocks_in = |module: ModuleId| {
            let files = workspace
                .members(module, FileKind::Config)
                .filter(|file| Self::TYPES.iter().any(|name| file.mentions(name)));
            let data = files.filter_map(|file| file.tree().ok()).flat_map(|tree| tree.root().entries_named("data"));
            data.filter(|block| block.label(0).is_some_and(|label| Self::TYPES.contains(&label.name())))
                .map(move |block| (module, block))
        };
        let blocks: Vec<_> = workspace.modules().iter().flat_map(|module| blocks_in(module.id)).collect();
        let writers = if blocks.is_empty() { &[] } else { workspace.modules() };
        let written: Vec<(ModuleId, Address)> = writers
            .iter()
            .flat_map(|module| written_by(workspace, units, module.id).into_iter().map(|address| (module.id, address)))
            .collect();
        // Many readers ask for the same address.
        let mut answers: FxHashMap<[Address; 2], Producer> = FxHashMap::default();
        let read = |&(module, block): &(ModuleId, Node<'a>)| {
            let producer = stated_producer(workspace, links, module, block).unwrap_or_else(|| {
                let likely = read_by(workspace, module, block, &|name| pattern::only_value(workspace, module, name));
                // Variables can be set to anything on the command line.
                let possible = read_by(workspace, module, block, &|_| None);
                answers
                    .entry([likely, possible])
                    .or_insert_with_key(|[likely, possible]| producer(&written, likely, possible))
                    .clone()
            });
            Reader { module, block, producer }
        };
        let readers: Vec<Reader> = blocks.iter().map(read).collect();
        let mut by_producer: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, reader) in readers.iter().enumerate() {
            if let Producer::Known(module) = reader.producer {
                by_producer.entry(module).or_default().push(index);
            }
        }
        Self { readers, by_block: blocks.into_iter().zip(0..).collect(), by_producer }
    }

    pub const TYPES: [&'static str; 2] = ["terraform_remote_state", "tfe_outputs"];

    pub fn producer_of(&self, module: ModuleId, block: Node<'a>) -> Option<ModuleId> {
        match self.readers[*self.by_block.get(&(module, block))?].producer {
            Producer::Known(producer) => Some(producer),
            Producer::Perhaps(_) => None,
        }
    }

    pub fn readers_of(&self, producer: ModuleId) -> impl Iterator<Item = &Reader<'a>> {
        self.by_producer.get(&producer).into_iter().flatten().map(|&index| &self.readers[index])
    }
}

fn stated_producer(workspace: &Workspace, links: &[Link], module: ModuleId, block: Node) -> Option<Producer> {
    let name = block.label(1)?.name();
    let link =
        links.iter().find(|link| link.name == name && link.readers.matches(&workspace.module(module).dir, true))?;
    let producer = link.producer.as_ref().and_then(|dir| workspace.module_at(dir));
    Some(producer.map_or(Producer::Perhaps(Vec::new()), Producer::Known))
}

fn producer(written: &[(ModuleId, Address)], read: &Address, possible: &Address) -> Producer {
    let writers = |matches: &dyn Fn(&Address) -> bool| {
        let mut modules: Vec<ModuleId> =
            written.iter().filter(|(_, address)| matches(address)).map(|&(module, _)| module).collect();
        modules.dedup();
        modules
    };
    if is_telling(&read.key) {
        let mut found =
            writers(&|other| read.shares_store(other) && other.key != HOLE && overlap(&read.key, &other.key));
        if found.is_empty() {
            found = writers(&|other| read.shares_store(other) && other.key != HOLE && read.is_a_workspace_of(other));
        }
        match found[..] {
            [] => {}
            [only] => return Producer::Known(only),
            _ => return Producer::Perhaps(found),
        }
    }
    Producer::Perhaps(writers(&|other| {
        possible.shares_store(other) && (overlap(&possible.key, &other.key) || possible.is_a_workspace_of(other))
    }))
}

/// Whether a key says more than any state's might, as `<hole>/terraform.tfstate` does not.
fn is_telling(key: &str) -> bool {
    let Some((_, after_hole)) = key.split_once(HOLE) else { return true };
    // The folders before the first hole of a local path are only where the reader is.
    let known = if key.starts_with('/') { after_hole } else { key };
    let generic = ["", "terraform", "tfstate", "state", "states", "tf", "env", "default", "d"];
    known.split(|c: char| !c.is_alphanumeric()).any(|word| !generic.contains(&word))
}

impl Address {
    /// `setting` gives the pattern of one setting of the backend. Local paths are from `dir`.
    fn new(backend: &str, dir: &Path, setting: &dyn Fn(&str) -> Option<String>) -> Self {
        let any = |names: &[&str]| names.iter().find_map(|name| setting(name)).unwrap_or_else(|| HOLE.to_owned());
        let local = |path: &str| match path.starts_with(HOLE) {
            true => path.to_owned(),
            false => normalize(&dir.join(path)).to_string_lossy().into_owned(),
        };
        let backend = if matches!(backend, "cloud" | "atlas") { "remote" } else { backend };
        let key = match backend {
            "local" => local(&setting("path").unwrap_or_else(|| "terraform.tfstate".to_owned())),
            "remote" => {
                setting("name").or_else(|| Some(setting("prefix")? + HOLE)).unwrap_or_else(|| any(&["workspace"]))
            }
            "gcs" => any(&["prefix", "path"]).trim_matches('/').to_owned(),
            _ => any(&["key", "path", "address", "schema_name", "secret_suffix"]),
        };
        let key_in_workspace = match backend {
            "s3" => {
                Some(format!("{}/{HOLE}/{key}", setting("workspace_key_prefix").unwrap_or_else(|| "env:".to_owned())))
            }
            "azurerm" => Some(format!("{key}env:{HOLE}")),
            "consul" => Some(format!("{key}-env:{HOLE}")),
            "local" => Some(local(&format!("terraform.tfstate.d/{HOLE}/terraform.tfstate"))),
            _ => None,
        };
        let store = [any(&["bucket", "storage_account_name", "organization"]), any(&["container_name"])];
        Self { backend: backend.to_owned(), store, key, key_in_workspace }
    }

    fn shares_store(&self, other: &Self) -> bool {
        overlap(&self.backend, &other.backend) && self.store.iter().zip(&other.store).all(|(a, b)| overlap(a, b))
    }

    fn is_a_workspace_of(&self, other: &Self) -> bool {
        other.key_in_workspace.as_ref().is_some_and(|key| overlap(&self.key, key))
    }
}

/// A setting, which may stand in a nested `workspaces`.
fn setting<'a>(settings: Node<'a>, name: &str) -> Option<Node<'a>> {
    settings.value_of(name).or_else(|| settings.entry("workspaces")?.value_of(name))
}

fn read_by<'a>(
    workspace: &'a Workspace,
    module: ModuleId,
    block: Node<'a>,
    variable: &dyn Fn(&str) -> Option<Node<'a>>,
) -> Address {
    let pattern = |node| pattern::in_module(workspace, module, node, variable);
    let (backend, settings) = match block.value_of("backend") {
        Some(backend) => (pattern(backend), block.value_of("config").map(Node::peel)),
        None => ("remote".to_owned(), Some(block.value())),
    };
    let is_computed = settings.is_some_and(|settings| settings.entries().next().is_none());
    let setting = |name: &str| if is_computed { Some(HOLE.to_owned()) } else { setting(settings?, name).map(pattern) };
    Address::new(&backend, &workspace.module(module).dir, &setting)
}

fn written_by<'a>(workspace: &'a Workspace, units: &Units<'a>, module: ModuleId) -> Vec<Address> {
    let dir = &workspace.module(module).dir;
    let mut addresses = Vec::new();
    for unit in units.running(module) {
        if let Some(state) = unit.entries("remote_state").next() {
            let setting = |name: &str| Some(unit.pattern(setting(state.value_of("config")?, name)?));
            addresses.push(Address::new(&state.string_of("backend").unwrap_or_default(), unit.file.dir(), &setting));
        }
    }
    if !addresses.is_empty() {
        return addresses;
    }
    let trees = workspace
        .members(module, FileKind::Config)
        .filter(|file| file.mentions("backend") || file.mentions("cloud {") || file.mentions("\"cloud\""));
    let terraform = trees.filter_map(|file| file.tree().ok()).flat_map(|tree| tree.root().entries_named("terraform"));
    for block in terraform.flat_map(Node::entries).filter(|entry| matches!(entry.name(), "backend" | "cloud")) {
        // JSON has a key where the native syntax has a label.
        let (backend, settings) = match (block.label(0), block.entries().next()) {
            (Some(label), _) => (label.name(), block),
            (None, Some(inner)) if block.name() == "backend" => (inner.name(), inner),
            _ => (block.name(), block),
        };
        let address = |partial: Option<Node<'a>>| {
            let setting =
                |name: &str| partial.and_then(|partial| setting(partial, name)).or_else(|| setting(settings, name));
            Address::new(backend, dir, &|name| Some(pattern::in_module(workspace, module, setting(name)?, &|_| None)))
        };
        let completes = |body: &Node| {
            ["key", "prefix", "path", "bucket", "workspaces", "container_name"]
                .iter()
                .any(|name| body.entry(name).is_some())
        };
        let before = addresses.len();
        addresses.extend(
            workspace
                .trees(module, FileKind::Settings)
                .map(|tree| tree.root())
                .filter(completes)
                .map(Some)
                .map(address),
        );
        if addresses.len() == before {
            addresses.push(address(None));
        }
    }
    if addresses.is_empty() {
        addresses.push(Address::new("local", dir, &|_| None));
    }
    addresses
}
