//! References whose steps have changed: counted resources, remote state, and the built-in names.

use super::coerce::Want;
use super::rewriter::Rewriter;
use crate::analysis::{Kinds, Reference, Symbol, SymbolKind, Target, is_state_argument, repetition};
use crate::rules::syntax::{is_attempted, legacy_index};
use crate::syntax::hcl1::valid_name;
use crate::syntax::literal::is_identifier;
use crate::syntax::parens::Binding;
use crate::syntax::{Kind, Node, Role, Span};

impl<'a> Rewriter<'_, '_, 'a> {
    pub fn traversal(&mut self, traversal: Node<'a>) -> Binding {
        let mark = self.mark();
        if self.reads_own_instance(traversal) || self.reference(traversal) {
            return Binding::Atom;
        }
        let mut is_plain = self.edits_since(mark) == 0;
        for step in traversal.all(Role::Step).filter(|step| matches!(step.kind(), Kind::Index | Kind::LegacyIndex)) {
            let collection = self.values.before_step(self.site(step));
            if collection.may_be(Kinds::SET) && !traversal.children().any(|step| step.kind() == Kind::LegacySplat) {
                self.set_as_list(traversal);
                is_plain = false;
                self.surround(mark, Span::new(traversal.span().start(), step.span().start()), "tolist(", ")");
            }
            if step.kind() == Kind::Index {
                self.expression(step.value(), if collection.is(Kinds::SEQUENCE) { Want::INTEGER } else { Want::TEXT });
            }
        }
        // Anything else is left to the `legacy-index` rule, at the cost of another round.
        if is_plain && traversal.children().any(|step| matches!(step.kind(), Kind::LegacyIndex | Kind::LegacySplat)) {
            self.edits.extend(legacy_index::edits(self.index, self.site(traversal)));
        }
        Binding::of(traversal)
    }

    /// Fixes the steps of a reference. True if the whole of it was replaced.
    pub fn reference(&mut self, traversal: Node<'a>) -> bool {
        let base = traversal.get(Role::Base);
        if base.kind() != Kind::Name || matches!(base.text(), "var" | "local") {
            return false;
        }
        match Target::of(base) {
            Target::Builtin => self.builtin(traversal),
            Target::Symbol(reference) if reference.symbol.kind == SymbolKind::Module => self.module_output(reference),
            Target::Symbol(reference) => self.resource(reference),
            _ => false,
        }
    }

    fn builtin(&mut self, traversal: Node<'a>) -> bool {
        let block = traversal.top_level();
        let is_counted = || {
            Symbol::declared_by(block)
                .is_some_and(|(symbol, _)| repetition(self.index.declarations(self.module, symbol)).is_some())
        };
        let replacement = match traversal.text() {
            "terraform.env" => "terraform.workspace",
            "count.index"
                if matches!(block.name(), "resource" | "data")
                    && !is_counted()
                    && !self.index.is_broken(self.module) =>
            {
                "0"
            }
            "path.module" | "path.root" if self.is_legacy => return self.path(traversal),
            _ => return false,
        };
        self.proves_legacy();
        self.replace(traversal.span(), replacement);
        true
    }

    /// These paths were absolute. That does not matter to a function that opens the file.
    fn path(&mut self, path: Node<'a>) -> bool {
        let opens_file = path.ancestors().any(|outer| outer.is_call() && outer.name().starts_with("file"));
        let is_in_provisioner = path
            .ancestors()
            .any(|outer| outer.kind() == Kind::Block && matches!(outer.name(), "provisioner" | "connection"));
        if opens_file {
            return false;
        }
        self.differs(path, "this path was absolute in 0.11");
        let is_restored = path.text() == "path.root"
            || self.index.sharers(path).iter().all(|&module| self.index.calls.to(module).is_empty());
        if !is_restored && !is_in_provisioner {
            let message = "in 0.11 `path.module` of a called module was a folder under `.terraform/modules`, and no expression gives that today";
            let help = "expect a change in the plan wherever this path is stored";
            if path.top_level().name() == "resource" {
                self.error(path, message, help)
            } else {
                self.note(path, message, help)
            }
        }
        self.replace(path.span(), format!("abspath({})", path.text()));
        true
    }

    /// An output whose name began with a digit has been renamed.
    fn module_output(&mut self, reference: Reference<'a>) -> bool {
        let step = reference.step.later_siblings().next().filter(|step| step.kind() == Kind::Index && self.is_legacy);
        if let Some((step, key)) =
            step.and_then(|step| Some((step, step.step_key()?))).filter(|(_, key)| !is_identifier(key.name()))
        {
            let name = valid_name(key.name());
            if self
                .index
                .callee(self.module, reference.symbol.name)
                .is_some_and(|callee| self.index.scope(callee).find(SymbolKind::Output, &name).is_some())
            {
                self.replace(step.span(), format!(".{name}"));
            }
        }
        false
    }

    fn resource(&mut self, reference: Reference<'a>) -> bool {
        let (traversal, declarations) = (reference.traversal(), self.index.declarations(self.module, reference.symbol));
        let mut steps = reference.step.later_siblings().peekable();
        let (Some(&first), Some(&block)) = (steps.peek(), declarations.first()) else { return false };
        let repeats = repetition(declarations).map(Node::name);
        let is_sound = match (repeats, first.kind()) {
            (Some("count"), Kind::Field) | (None, Kind::LegacyIndex) => false,
            _ => first.text() != "count" || repeats.is_some(),
        };
        let is_static = || {
            traversal.ancestors().any(|outer| outer.is_entry() && matches!(outer.name(), "lifecycle" | "depends_on"))
        };
        let is_doubtful = || {
            !self.is_legacy
                && (declarations.len() > 1
                    || is_attempted(traversal)
                    || is_static()
                    || self.index.is_broken(self.module))
        };
        if is_sound && !reference.symbol.reads_state() || is_doubtful() {
            return false;
        }
        let named = Span::new(traversal.span().start(), reference.step.span().end());
        if !is_sound {
            self.proves_legacy();
            match first.kind() {
                Kind::Field if first.text() == "count" && first.later_siblings().next().is_none() => {
                    let length = if repeats.is_some() {
                        format!("length({})", named.of(traversal.tree().text()))
                    } else {
                        "1".to_owned()
                    };
                    self.replace(traversal.span(), length);
                    return true;
                }
                Kind::Field if repeats.is_some() => self.insert(named.end(), "[0]"),
                Kind::LegacyIndex => self.replace(first.span(), ""),
                _ => {}
            }
        }
        let instance =
            steps.next_if(|step| step.step_key().is_none() || repeats == Some("for_each")).unwrap_or(reference.step);
        if let Some(key) =
            steps.next().and_then(Node::step_key).filter(|_| reference.symbol.ty == "terraform_remote_state")
        {
            self.state_output(block, instance, key);
        }
        false
    }

    /// The outputs of a remote state were attributes of the data source itself, and hid its own.
    fn state_output(&mut self, block: Node<'a>, instance: Node<'a>, key: Node<'a>) {
        let producer = || self.index.states().producer_of(self.module, block);
        let is_declared = || {
            producer().is_some_and(|producer| self.index.scope(producer).find(SymbolKind::Output, key.name()).is_some())
        };
        match key.name() {
            name if (name == "outputs" || is_state_argument(name)) && !(self.is_legacy && is_declared()) => {}
            "environment" if block.entry("environment").is_some() && !is_declared() => {
                self.replace(key.span(), "workspace")
            }
            "id" if producer().is_some() && !is_declared() => {
                self.error(key, "a remote state has no `id` today", "remove this use of it")
            }
            name => {
                if is_state_argument(name) {
                    self.differs(key, "in 0.11 the output of this name hid the argument")
                } else {
                    self.proves_legacy()
                }
                self.insert(instance.span().end(), ".outputs");
            }
        }
    }
}
