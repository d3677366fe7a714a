//! What Terragrunt's files read: the outputs of other units, and the keys of their own objects.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Units;
use crate::analysis::Index;
use crate::analysis::configuration::{Edge, Fact};
use crate::analysis::resolve::pattern::{HOLE, Patterns};
use crate::analysis::resolve::{Config, Frame, Part, Term};
use crate::syntax::{FileId, Kind, Node, Role};
use crate::workspace::with_slashes;

/// A `dependency` block, as one unit sees it.
pub struct Dependency<'a> {
    /// The position of that unit.
    pub reader: usize,
    pub name: &'a str,
    /// The positions of the units that it may point at.
    pub targets: Vec<usize>,
    /// The module whose outputs it has.
    pub edge: Edge,
    /// The `.outputs` steps that read them.
    pub outputs: Vec<Node<'a>>,
    /// The objects of `mock_outputs`, or the expression if it cannot be followed.
    pub mocks: Vec<Node<'a>>,
}

#[derive(Default)]
pub struct Reads<'a> {
    pub dependencies: Vec<Dependency<'a>>,
    /// For an entry of an object, the keys that read it by name: the `size` of `include.root.inputs.size`.
    pub by_entry: FxHashMap<Node<'a>, FxHashSet<Node<'a>>>,
    /// The other way round.
    pub by_key: FxHashMap<Node<'a>, FxHashSet<Node<'a>>>,
    /// For an object, a reference that uses all of it as anything but inputs.
    pub used_whole: FxHashMap<Node<'a>, Node<'a>>,
    by_step: FxHashMap<Node<'a>, Vec<usize>>,
    pub(super) loaders: FxHashMap<FileId, Vec<usize>>,
}

struct Search<'s, 'a> {
    index: &'s Index<'a>,
    units: &'s Units<'a>,
    folders: Patterns<usize>,
    reads: Reads<'a>,
}

impl<'a> Reads<'a> {
    pub(super) fn find(index: &Index<'a>, units: &Units<'a>) -> Self {
        let folders = units.all.iter().map(|unit| with_slashes(&unit.config.dir)).zip(0..).collect();
        let mut search = Search { index, units, folders: Patterns::new(folders), reads: Self::default() };
        for (position, unit) in units.all.iter().enumerate() {
            search.configuration(&unit.config, Some(position));
        }
        units.stacks.iter().for_each(|stack| search.configuration(stack, None));
        let mut reads = search.reads;
        for (position, dependency) in reads.dependencies.iter().enumerate() {
            dependency.outputs.iter().for_each(|&step| reads.by_step.entry(step).or_default().push(position));
        }
        reads
    }

    /// Whether an entry is used as anything but an input.
    pub fn is_read(&self, entry: Node<'a>) -> bool {
        self.by_entry.contains_key(&entry) || self.used_whole.contains_key(&entry.parent())
    }

    /// The dependencies that an `.outputs` step reads: one for each unit that evaluates it.
    pub fn read_by(&self, step: Node<'a>) -> impl Iterator<Item = &Dependency<'a>> {
        self.by_step.get(&step).into_iter().flatten().map(|&position| &self.dependencies[position])
    }
}

impl<'a> Search<'_, 'a> {
    /// Goes through a configuration, and each that it reads with `read_terragrunt_config`.
    fn configuration(&mut self, first: &Arc<Config<'a>>, unit: Option<usize>) {
        let (mut pending, mut seen) = (vec![first.clone()], FxHashSet::from_iter([first.root]));
        let mut outputs: FxHashMap<Node, Vec<Node>> = FxHashMap::default();
        let mut configs = Vec::new();
        while let Some(config) = pending.pop() {
            let (resolver, frame) = (self.index.possible(), Frame::Terragrunt(config.clone()));
            for node in config.bodies().flat_map(Node::descendants) {
                if node.role() == Role::Step && node.step_key().is_some_and(|key| key.name() == "outputs") {
                    for term in resolver.before(&frame, node) {
                        if let Term::Config(_, Part::Dependency(block)) = term {
                            outputs.entry(block).or_default().push(node);
                        }
                    }
                }
                if node.kind() != Kind::Traversal && !node.is_call() {
                    continue;
                }
                for term in resolver.terms(&frame, node) {
                    match term {
                        Term::Config(read, Part::Whole) if seen.insert(read.root) => pending.push(read),
                        Term::Literal(_, object) if matches!(object.kind(), Kind::Object | Kind::Body) => {
                            self.reads.loaders.entry(object.file()).or_default().extend(unit);
                            self.reads.used_whole.extend(is_used_whole(node).then_some((object, node)));
                        }
                        _ => {}
                    }
                }
            }
            for (key, entry) in resolver.into_reads() {
                self.reads.by_entry.entry(entry).or_default().insert(key);
                self.reads.by_key.entry(key).or_default().insert(entry);
            }
            config.bodies().for_each(|body| self.reads.loaders.entry(body.file()).or_default().extend(unit));
            configs.push(config);
        }
        if let Some(reader) = unit {
            configs.iter().for_each(|config| self.add_dependencies(config, reader, &outputs));
        }
    }

    /// Blocks of one name, in a unit's file and in those that it includes, are merged into one.
    fn add_dependencies(
        &mut self,
        config: &Arc<Config<'a>>,
        reader: usize,
        outputs: &FxHashMap<Node<'a>, Vec<Node<'a>>>,
    ) {
        let (index, frame) = (self.index, Frame::Terragrunt(config.clone()));
        let mut blocks = config.blocks("dependency");
        blocks.sort_by_key(|&(name, _)| name);
        for blocks in blocks.chunk_by(|a, b| a.0 == b.0) {
            let (name, values) = (blocks[0].0, |key| blocks.iter().filter_map(move |(_, block)| block.value_of(key)));
            let paths = values("config_path").take(1).flat_map(|path| index.likely().paths(&frame, path, &config.dir));
            let (mut targets, mut edges) = (Vec::new(), Vec::new());
            for path in paths {
                edges.push(
                    self.edge_to(path.trim_end_matches(".json").trim_end_matches("/terragrunt.hcl"), &mut targets),
                );
            }
            let stated =
                Fact::stated(&index.facts.producers, index.workspace, self.units.all[reader].config.home, name);
            let mut mocks = Vec::new();
            for written in values("mock_outputs") {
                mocks.extend(index.possible().terms(&frame, written).iter().map(|term| term.node().unwrap_or(written)));
            }
            let mut outputs: Vec<Node> =
                blocks.iter().filter_map(|(_, block)| outputs.get(block)).flatten().copied().collect();
            outputs.dedup();
            let edge = stated.unwrap_or_else(|| edges.into_iter().collect());
            self.reads.dependencies.push(Dependency { reader, name, targets, edge, outputs, mocks });
        }
    }

    fn edge_to(&self, path: &str, targets: &mut Vec<usize>) -> Edge {
        let found: Vec<usize> = self.folders.overlapping(path).map(|(_, &position)| position).collect();
        targets.extend(&found);
        let edges: Vec<Edge> = found.iter().map(|&position| self.units.all[position].edge.clone()).collect();
        match edges.first() {
            None if !path.contains(HOLE) && !Path::new(path).starts_with(self.index.workspace.root()) => Edge::Outside,
            // A unit that is generated elsewhere, or that cannot be read.
            None => Edge::Anywhere,
            _ if path == HOLE => Edge::Anywhere,
            Some(first) if edges.iter().all(|edge| edge == first) => first.clone(),
            Some(_) => edges.into_iter().collect::<Edge>().doubted(),
        }
    }
}

/// Whether an object goes from here to where its keys show, and not just into a local or `inputs`.
fn is_used_whole(node: Node) -> bool {
    let parent = node.parent();
    match (parent.kind(), node.role()) {
        (Kind::Paren | Kind::Interpolation | Kind::Template, _) | (Kind::Conditional, Role::Branch) => {
            is_used_whole(parent)
        }
        // The call is looked at in its own turn.
        (Kind::Call { .. }, _) => {
            !matches!(parent.name(), "merge" | "deep_merge" | "try" | "lookup" | "can" | "jsondecode")
        }
        (Kind::Traversal, _) => false,
        (Kind::Attribute, _) => {
            !(parent.is_top_level() && parent.name() == "inputs" || parent.owner().name() == "locals")
        }
        _ => true,
    }
}
