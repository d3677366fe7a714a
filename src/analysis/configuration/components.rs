//! The `component` blocks of Terraform Stacks, each of which calls a module.

use super::{Edge, Fact};
use crate::analysis::resolve::{Frame, Term, labelled};
use crate::analysis::{Flow, Goal, Index, Use, targets_in};
use crate::syntax::{Kind, Node};
use crate::workspace::{File, FileKind};

pub struct Component<'a> {
    pub block: Node<'a>,
    pub edge: Edge,
    /// The entries of `inputs`.
    pub inputs: Vec<Node<'a>>,
    /// The parts of `inputs` that cannot be followed.
    pub opaque: Vec<Node<'a>>,
    /// The `NAME` of each `component.NAME` in its stack.
    pub references: Vec<Node<'a>>,
}

impl<'a> Component<'a> {
    pub(in crate::analysis) fn find_all(index: &Index<'a>) -> Vec<Self> {
        let is_of_a_stack = |file: &&File| {
            let name = file.path.file_name().unwrap_or_default().to_string_lossy();
            name.contains(".tfcomponent.") || name.contains(".tfstack.")
        };
        let files: Vec<&File> = index.workspace.files_of(FileKind::Settings).filter(is_of_a_stack).collect();
        let mut components = Vec::new();
        for stack in files.chunk_by(|a, b| a.dir() == b.dir()) {
            let roots: Vec<Node> = stack.iter().filter_map(|file| file.tree().ok()).map(|tree| tree.root()).collect();
            let references = roots.iter().copied().flat_map(targets_in).filter_map(|(_, target)| target.reference());
            let references: Vec<_> = references.filter(|reference| reference.symbol.ty == "component").collect();
            for (name, block) in roots.iter().flat_map(|&root| labelled(root, "component")) {
                let own = references.iter().filter(|reference| reference.symbol.name == name);
                components.push(Self::read(index, name, block, own.map(|reference| reference.step).collect()));
            }
        }
        components
    }

    /// The uses that its stack makes of its outputs.
    pub fn uses(&self, index: &Index<'a>) -> Vec<Use<'a>> {
        let steps = self.references.iter().map(|&step| index.site_outside(step));
        let flow = Flow::new(index, Goal::Keys);
        if self.block.entry("for_each").is_some() { flow.uses_of_elements(steps) } else { flow.uses_after_steps(steps) }
    }

    fn read(index: &Index<'a>, name: &str, block: Node<'a>, references: Vec<Node<'a>>) -> Self {
        let (resolver, dir) = (index.possible(), index.workspace.file(block.file()).dir());
        // Like Terragrunt's, a stack's file has `local` and none of the names of a module.
        let frame = Frame::Terragrunt(resolver.configuration(block.tree().root(), dir.to_owned(), None));
        let sources = block.value_of("source").into_iter().flat_map(|source| resolver.texts(&frame, source));
        let edge = Fact::stated(&index.facts.sources, index.workspace, dir, name)
            .unwrap_or_else(|| sources.map(|source| index.source_edge(dir, &source, false)).collect());
        let mut component = Self { block, edge, inputs: Vec::new(), opaque: Vec::new(), references };
        if let Some(inputs) = block.value_of("inputs") {
            let terms = resolver.terms(&frame, inputs);
            component.opaque.extend(terms.is_empty().then_some(inputs));
            for term in terms {
                match term {
                    Term::Literal(_, object) if object.kind() == Kind::Object => {
                        component.inputs.extend(object.entries())
                    }
                    _ => component.opaque.push(inputs),
                }
            }
        }
        component
    }
}
