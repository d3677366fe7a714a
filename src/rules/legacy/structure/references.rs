//! References whose steps have changed: counted resources, remote state, and the built-in names.

use crate::analysis::{Reference, Symbol, SymbolKind, is_state_argument, repetition};
use crate::rules::legacy::draft::Draft;
use crate::syntax::{Kind, Node, Span};

/// True if the whole of `traversal` was replaced.
pub fn builtin<'a>(draft: &mut Draft<'_, 'a>, traversal: Node<'a>) -> bool {
    let block = traversal.top_level();
    let is_uncounted = || {
        let declarations = Symbol::declared_by(block).map(|(symbol, _)| draft.index.declarations(draft.module, symbol));
        matches!(block.name(), "resource" | "data")
            && declarations.and_then(repetition).is_none()
            && !draft.index.is_broken(draft.module)
    };
    let replacement = match traversal.text() {
        "terraform.env" => "terraform.workspace",
        "count.index" if is_uncounted() => "0",
        _ => return false,
    };
    draft.proves_legacy();
    draft.replace(traversal.span(), replacement);
    true
}

/// Whether a reference to a resource or data source may need other steps.
pub fn may_be_outdated<'a>(draft: &Draft<'_, 'a>, reference: Reference<'a>) -> bool {
    let declarations = draft.index.declarations(draft.module, reference.symbol);
    let first = reference.step.later_siblings().next().filter(|_| !declarations.is_empty());
    first.is_some_and(|first| reference.symbol.reads_state() || !is_sound(first, repetition(declarations)))
}

/// Whether the first step into a resource suits its `count` or `for_each`.
fn is_sound(first: Node, repetition: Option<Node>) -> bool {
    match (repetition.map(Node::name), first.kind()) {
        (Some("count"), Kind::Field) | (None, Kind::LegacyIndex) => false,
        (repeats, _) => first.text() != "count" || repeats.is_some(),
    }
}

/// Fixes the steps of a reference to a resource or data source. True if the whole of it was replaced.
pub fn resource<'a>(draft: &mut Draft<'_, 'a>, reference: Reference<'a>) -> bool {
    let (traversal, declarations) = (reference.traversal(), draft.index.declarations(draft.module, reference.symbol));
    let mut steps = reference.step.later_siblings().peekable();
    let (Some(&first), Some(&block)) = (steps.peek(), declarations.first()) else { return false };
    let repeats = repetition(declarations);
    if !is_sound(first, repeats) {
        draft.proves_legacy();
        let named = Span::new(traversal.span().start(), reference.step.span().end());
        match first.kind() {
            Kind::Field if first.text() == "count" && first.later_siblings().next().is_none() => {
                let length = format!("length({})", named.of(traversal.tree().text()));
                draft.replace(traversal.span(), if repeats.is_some() { length } else { "1".to_owned() });
                return true;
            }
            Kind::Field if repeats.is_some() => draft.insert(named.end(), "[0]"),
            Kind::LegacyIndex => draft.replace(first.span(), ""),
            _ => {}
        }
    }
    if reference.symbol.ty == "terraform_remote_state" {
        let is_keyed = repeats.is_some_and(|repeats| repeats.name() == "for_each");
        let instance = steps.next_if(|step| step.step_key().is_none() || is_keyed).unwrap_or(reference.step);
        if let Some(key) = steps.next().and_then(Node::step_key) {
            state_output(draft, block, instance, key);
        }
    }
    false
}

/// The outputs of a remote state were attributes of the data source itself, and hid its own.
fn state_output<'a>(draft: &mut Draft<'_, 'a>, block: Node<'a>, instance: Node<'a>, key: Node<'a>) {
    let (index, module) = (draft.index, draft.module);
    let producer = || index.states().producer_of(module, block);
    let is_declared =
        || producer().is_some_and(|producer| index.scope(producer).find(SymbolKind::Output, key.name()).is_some());
    match key.name() {
        name if name == "outputs" || is_state_argument(name) => {
            if index.is_legacy(module) && is_declared() {
                draft.differs(key, "in 0.11 the output of this name hid the argument");
                draft.insert(instance.span().end(), ".outputs");
            }
        }
        "environment" if block.entry("environment").is_some() && !is_declared() => {
            draft.replace(key.span(), "workspace");
        }
        "id" if producer().is_some() && !is_declared() => {
            draft.error(key, "a remote state has no `id` today", "remove this use of it");
        }
        _ => {
            draft.proves_legacy();
            draft.insert(instance.span().end(), ".outputs");
        }
    }
}
