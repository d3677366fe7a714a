//! References, and the steps into them.

use super::expression::expression;
use super::{provisioners, sets};
use crate::analysis::functions::{Facts, is_call_with};
use crate::analysis::{Kinds, Reference, SymbolKind, Target};
use crate::rules::legacy::draft::Draft;
use crate::rules::legacy::structure::references;
use crate::rules::legacy::want::Want;
use crate::rules::syntax::legacy_index;
use crate::syntax::hcl1::valid_name;
use crate::syntax::literal::is_identifier;
use crate::syntax::parens::Binding;
use crate::syntax::{Kind, Node, Role, Span};

pub fn traversal<'a>(draft: &mut Draft<'_, 'a>, traversal: Node<'a>) -> Binding {
    let mark = draft.mark();
    if reference(draft, traversal) {
        return Binding::Atom;
    }
    let mut is_plain = draft.mark() == mark;
    let has = |kind| traversal.children().any(|step| step.kind() == kind);
    for step in traversal.all(Role::Step).filter(|step| matches!(step.kind(), Kind::Index | Kind::LegacyIndex)) {
        let collection = draft.values.before_step(draft.site(step));
        if collection.is_in_hash_order() && !has(Kind::LegacySplat) {
            sets::report_order(draft, traversal);
            if collection.may_be(Kinds::SET) {
                is_plain = false;
                draft.surround(mark, Span::new(traversal.span().start(), step.span().start()), "tolist(", ")");
            }
        }
        if step.kind() == Kind::Index {
            expression(draft, step.value(), if collection.is(Kinds::SEQUENCE) { Want::INTEGER } else { Want::TEXT });
        }
    }
    // Anything else is left to the `legacy-index` rule, at the cost of another round.
    if is_plain && !draft.is_in_json() && (has(Kind::LegacyIndex) || has(Kind::LegacySplat)) {
        draft.extend(legacy_index::edits(draft.index, draft.site(traversal)));
    }
    Binding::of(traversal)
}

/// Fixes the steps that name something. True if the whole traversal was replaced.
fn reference<'a>(draft: &mut Draft<'_, 'a>, traversal: Node<'a>) -> bool {
    let base = traversal.find(Role::Base).filter(|base| base.kind() == Kind::Name);
    match base.filter(|base| !matches!(base.text(), "var" | "local")).map(Target::of) {
        Some(Target::Builtin) if matches!(traversal.text(), "path.module" | "path.root") => path(draft, traversal),
        Some(Target::Builtin) => references::builtin(draft, traversal),
        Some(Target::Symbol(reference)) if reference.symbol.kind == SymbolKind::Module => {
            module_output(draft, reference);
            false
        }
        Some(Target::Symbol(reference)) => {
            provisioners::reads_own_instance(draft, traversal) || references::resource(draft, reference)
        }
        _ => false,
    }
}

/// These paths were absolute. That does not matter to a function that opens the file.
fn path<'a>(draft: &mut Draft<'_, 'a>, path: Node<'a>) -> bool {
    if path.ancestors().any(|outer| is_call_with(outer, Facts::OPENS_FILE)) {
        return false;
    }
    draft.differs(path, "this path was absolute in 0.11");
    let is_restored = path.text() == "path.root"
        || draft.index.sharers(path).iter().all(|&module| draft.index.calls.to(module).is_empty());
    if !is_restored && !provisioners::is_in_provisioner(path) {
        let message = "in 0.11 `path.module` of a called module was a folder under `.terraform/modules`, and no expression gives that today";
        let help = "expect a change in the plan wherever this path is stored";
        if path.top_level().name() == "resource" {
            draft.error(path, message, help)
        } else {
            draft.note(path, message, help)
        }
    }
    draft.replace(path.span(), format!("abspath({})", path.text()));
    true
}

/// An output whose name began with a digit has been renamed.
fn module_output<'a>(draft: &mut Draft<'_, 'a>, reference: Reference<'a>) {
    let Some(step) = reference.step.later_siblings().next().filter(|step| step.kind() == Kind::Index) else { return };
    let Some(key) = step.step_key().filter(|key| !is_identifier(key.name())) else { return };
    let name = valid_name(key.name());
    let callee = draft.index.callee(draft.module, reference.symbol.name);
    if callee.is_some_and(|callee| draft.index.scope(callee).find(SymbolKind::Output, &name).is_some()) {
        draft.replace(step.span(), format!(".{name}"));
    }
}
