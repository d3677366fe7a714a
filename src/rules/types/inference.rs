//! All that is known of one variable: its values and its uses.

use std::cell::OnceCell;

use super::{Variable, demand};
use crate::analysis::{Assignment, Kinds, Origin, Setting, Ty, Use, Value, Values};
use crate::syntax::Node;
use crate::workspace::ModuleId;

pub struct Inference<'v, 'i, 'a> {
    pub values: &'v Values<'i, 'a>,
    pub module: ModuleId,
    pub block: Node<'a>,
    pub sources: Vec<(Assignment<'a>, Value<'a>)>,
    /// The join of the sources.
    pub given: Value<'a>,
    uses: OnceCell<Vec<Use<'a>>>,
}

impl<'v, 'i, 'a> Inference<'v, 'i, 'a> {
    pub(super) fn new(values: &'v Values<'i, 'a>, variable: &Variable<'a>) -> Self {
        let (index, block) = (values.index, variable.blocks[0]);
        // Beside an unknown, the other kinds that a value may have are as often the analysis's own blur.
        let plain = |value: Value<'a>| if value.may_be(Kinds::UNKNOWN) { Value::unknown() } else { value };
        let sources: Vec<_> =
            index.shared_sources(block).map(|source| (source, plain(values.source(source)))).collect();
        let hidden = index.sharers(block).iter().map(|&module| {
            if index.is_broken(module) { Value::unknown() } else { values.hidden(module, variable.name) }
        });
        let given = sources.iter().map(|(_, value)| value.clone()).chain(hidden).collect();
        Self { values, module: variable.module, block, sources, given, uses: OnceCell::new() }
    }

    pub fn uses(&self) -> &[Use<'a>] {
        self.uses.get_or_init(|| self.values.flow().uses_of_variable(self.block))
    }

    pub fn default(&self) -> Option<&Value<'a>> {
        self.sources.iter().find(|(source, _)| source.origin == Origin::Default).map(|(_, value)| value)
    }

    /// Whether `-var` and `TF_VAR_`, which give a string, can reach the variable.
    pub fn is_in_root(&self) -> bool {
        self.values.index.is_in_root(self.block)
    }

    /// The `-var` and `TF_VAR_` settings in the tree that may reach it.
    pub fn settings(&self) -> impl Iterator<Item = &Setting> {
        let index = self.values.index;
        index
            .sharers(self.block)
            .iter()
            .flat_map(move |&module| index.command_line_values(module, self.block.label_name(0)))
    }

    pub fn is_only_read_as_text(&self) -> bool {
        matches!(demand::at(self.uses(), 0), Ok(Some(demand)) if demand.ty == Ty::String)
    }

    /// A published module's examples show one way to call it, and a use shows only that an element
    /// converts. Neither is enough to narrow its collections from strings for its real callers, and an
    /// example's `1024` alone does not rule out `"1 vCPU"`.
    pub fn is_narrowed_for_unseen_callers(&self, ty: &Ty) -> bool {
        let is_needed = || matches!(demand::at(self.uses(), 0), Ok(Some(demand)) if demand.ty == *ty);
        if !matches!(ty.element(), Some(Ty::Number | Ty::Bool)) && (*ty != Ty::Number || is_needed()) {
            return false;
        }
        let (index, workspace) = (self.values.index, self.values.index.workspace);
        let home = workspace.file(self.block.file()).dir();
        let mut calls = index.sharers(self.block).iter().flat_map(|&module| index.calls.to(module));
        let mut telling = self.sources.iter().filter(|(_, value)| value.holds_any(Kinds::PRIMITIVE));
        let is_example = |node: Node| {
            let path = &workspace.file(node.file()).path;
            home.ancestors()
                .map(|dir| dir.join("examples"))
                .any(|dir| path.starts_with(&dir) && !home.starts_with(&dir))
        };
        calls.any(|call| is_example(call.block)) && telling.all(|(source, _)| is_example(source.entry.node))
    }

    /// Whether a git-ignored file gives a value, whose keys must then stay out of any type.
    pub fn has_private_source(&self) -> bool {
        self.sources.iter().any(|(source, _)| self.is_private(source))
    }

    pub fn is_private(&self, source: &Assignment) -> bool {
        self.values.index.workspace.file(source.entry.node.file()).is_private
    }
}
