//! Which of a unit's values wins, where several places set one variable.

use std::path::Path;

use super::Unit;
use crate::analysis::Index;
use crate::analysis::resolve::Term;
use crate::syntax::{Kind, Node};
use crate::workspace::{FileKind, is_automatic};

/// The objects and var files that give a unit its values, the weakest first, each with whether every run gets it.
pub struct Precedence<'a>(Vec<(Node<'a>, bool)>);

impl<'a> Precedence<'a> {
    pub fn of(index: &Index<'a>, unit: &Unit<'a>) -> Self {
        let mut order = Self(Vec::new());
        let bodies = unit.config.bodies().skip(1).chain([unit.config.root]);
        bodies.filter_map(|body| body.value_of("inputs")).for_each(|inputs| order.add_inputs(index, unit, inputs, 0));
        // Terragrunt passes inputs in the environment, and any var file wins over that.
        let path = |root: &Node| &*index.workspace.file(root.file()).path;
        let is_loaded = |root: &Node| is_automatic(path(root)) && path(root).parent() == Some(unit.config.home);
        let (mut automatic, others): (Vec<Node>, Vec<Node>) = unit.var_files.iter().partition(|root| is_loaded(root));
        automatic.sort_by_key(|root| (path(root).to_string_lossy().contains(".auto.tfvars"), path(root)));
        let by_hand = others.into_iter().filter(|root| !unit.sure_var_files.contains(root));
        order.0.extend(automatic.into_iter().chain(unit.sure_var_files.iter().copied()).map(|root| (root, true)));
        order.0.extend(by_hand.map(|root| (root, false)));
        order
    }

    fn add_inputs(&mut self, index: &Index<'a>, unit: &Unit<'a>, inputs: Node<'a>, depth: usize) {
        const MAX_DEPTH: usize = 8;
        let inputs = inputs.peel();
        if depth < MAX_DEPTH && inputs.calls("merge") {
            return inputs.arguments().for_each(|part| self.add_inputs(index, unit, part, depth + 1));
        }
        if let Some(local) = Unit::local(inputs).filter(|_| depth < MAX_DEPTH) {
            return self.add_inputs(index, unit, local, depth + 1);
        }
        // Several terms may be the branches of a conditional, or the files that a path may mean.
        let terms = index.possible().terms(&unit.frame(), inputs);
        for term in &terms {
            if let Term::Literal(_, object) = term {
                self.0.push((*object, terms.len() == 1 && inputs.kind() != Kind::Conditional));
            }
        }
    }

    /// The higher wins. An object that is still to be added to the unit's own file has none.
    pub fn rank(&self, holder: Node<'a>) -> Option<usize> {
        self.0.iter().rposition(|&(own, _)| own == holder)
    }

    pub fn is_in_some_runs_only(&self, holder: Node<'a>) -> bool {
        self.rank(holder).is_some_and(|rank| !self.0[rank].1)
    }
}

impl<'a> Unit<'a> {
    /// The var files that win over its inputs and are not its own: the module's, and those that it generates.
    pub fn other_var_files(&self, index: &Index<'a>) -> Vec<Node<'a>> {
        let workspace = index.workspace;
        let dir = self.module.map(|module| &*workspace.module(module).dir).filter(|&dir| dir != self.config.home);
        let of_module = dir.into_iter().flat_map(|dir: &Path| index.var_files_in(dir)).copied();
        let generated =
            self.generated.iter().filter(|it| FileKind::of(&it.name).0 == FileKind::Values && is_automatic(&it.name));
        let generated = generated.filter_map(|it| match &it.contents {
            Term::File(path) => workspace.file_at(path),
            _ => workspace.generated_by(it.template()?.1.place()),
        });
        let files = of_module.filter(|file| is_automatic(&file.path)).chain(generated);
        files.filter_map(|file| Some(file.tree().ok()?.root())).filter(|root| !self.var_files.contains(root)).collect()
    }
}
