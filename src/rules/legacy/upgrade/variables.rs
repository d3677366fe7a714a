//! Variables and var files.

use rustc_hash::FxHashSet;

use super::coerce::spelling;
use super::configuration::Legacy;
use super::expression::expression;
use super::stringify::WAS_A_STRING;
use crate::analysis::{Effect, Kinds, Symbol, SymbolKind, Ty};
use crate::rules::legacy::draft::Draft;
use crate::rules::legacy::structure::maps::{self, by_name};
use crate::rules::legacy::want::Want;
use crate::rules::types::Convention;
use crate::syntax::hcl1::TERRAGRUNT;
use crate::syntax::{Entry, Kind, Node, Position, literal};
use crate::workspace::FileKind;

pub fn variable<'a>(draft: &mut Draft<'_, 'a>, block: Node<'a>, convention: &Convention) {
    let Some(first) = declaration(draft, block.label_name(0)) else { return };
    if let Some(ty) = block.entry("type").filter(|ty| ty.kind() == Kind::Block) {
        return draft.error(ty.key(), "`type` cannot be a block", "write it as `type = \"map\"`, or remove it");
    }
    // With no type a variable was a string, or what its default was; today it would be anything.
    let (ty, declared) = (draft.values.legacy_variable(first).0, block.value_of("type"));
    let was_string = declared.is_some_and(|declared| declared.name() == "string");
    default(draft, first, block, ty == Ty::String, was_string);
    draft.out.is_marked_modern |= !draft.is_in_json();
    if *ty.innermost() == Ty::String && !was_string {
        check_for_conversion(draft, first);
    }
    match declared {
        Some(declared) if draft.is_in_json() => draft.replace(declared.name_span(), ty.to_string()),
        Some(declared) => draft.replace(declared.span(), ty.to_string()),
        None if block == first => convention.insert_type(&mut draft.editor, block, ty.to_code()),
        None => {}
    }
}

fn declaration<'a>(draft: &Draft<'_, 'a>, name: &str) -> Option<Node<'a>> {
    draft.index.declarations(draft.module, Symbol::new(SymbolKind::Variable, name)).first().copied()
}

fn default<'a>(draft: &mut Draft<'_, 'a>, variable: Node<'a>, block: Node<'a>, is_string: bool, was_string: bool) {
    let entries: Vec<Node> = block.entries_named("default").collect();
    let Some(&first) = entries.first() else { return };
    let (mark, ty, value) = (draft.mark(), taken_as(draft, variable, first), first.value());
    maps::assignment::<Legacy>(draft, &entries, Want::of(&ty));
    // A default should be of its variable's type, unless its author wrote them so.
    let is_of_another_kind = is_string && (value.kind() == Kind::Bool || value.kind() == Kind::Number && !was_string);
    if let Some(text) = spelling(draft, value).filter(|_| is_of_another_kind && draft.mark() == mark) {
        draft.replace(value.span(), literal::quote(&text));
    }
}

/// Records a difference if the variable's new type is what keeps a use the same.
fn check_for_conversion<'a>(draft: &mut Draft<'_, 'a>, variable: Node<'a>) {
    let is_converted = |source| draft.values.source(source).holds_any(Kinds::NUMBER | Kinds::BOOL);
    if draft.out.evidence.differences.is_empty() && draft.index.shared_sources(variable).any(is_converted) {
        let uses = draft.values.flow().uses_of_variable(variable);
        let tells = |effect: &Effect| matches!(effect, Effect::Compared(_) | Effect::Encoded | Effect::Exported);
        if let Some(found) = uses.iter().find(|found| tells(&found.effect)) {
            draft.differs(found.site.node, WAS_A_STRING);
        }
    }
}

/// What the value of `entry` must be made for `variable`, where today's conversion would not do.
pub fn taken_as<'a>(draft: &Draft<'_, 'a>, variable: Node<'a>, entry: Node<'a>) -> Ty {
    let value = entry.value();
    let ty = || draft.values.legacy_variable(variable).0;
    match value.kind() {
        Kind::String | Kind::Bool | Kind::Object | Kind::Body => Ty::Any,
        // A map could be given in brackets.
        Kind::Tuple if was_a_map(variable) => Ty::map(Ty::Any),
        Kind::Tuple if matches!(ty(), Ty::List(_)) => Ty::list(Ty::Any),
        _ if draft.value_of(value).may_be(Kinds::NUMBER) && ty() == Ty::Bool => Ty::Bool,
        _ => Ty::Any,
    }
}

fn was_a_map(variable: Node) -> bool {
    match variable.value_of("type") {
        Some(ty) => ty.name() == "map",
        None => variable.value_of("default").is_some_and(|default| matches!(default.kind(), Kind::Object | Kind::Body)),
    }
}

pub fn var_file<'a>(draft: &mut Draft<'_, 'a>, root: Node<'a>) {
    for entries in by_name(root, |entry| entry.kind() == Kind::Block) {
        let (first, variable) = (entries[0], declaration(draft, entries[0].name()));
        if first.name() == TERRAGRUNT && first.kind() == Kind::Block {
            draft.proves_legacy();
            continue;
        }
        let ty = variable.map_or(Ty::Any, |variable| taken_as(draft, variable, first));
        let map_variable = variable.filter(|_| matches!(first.value().kind(), Kind::Object | Kind::Body));
        let inherited = map_variable.map_or_else(Vec::new, |variable| inherited_items(draft, variable, &entries));
        if first.kind() == Kind::Block && !inherited.is_empty() {
            maps::gather::<Legacy>(draft, &entries, inherited, Want::of(&ty));
        } else {
            maps::assignment::<Legacy>(draft, &entries, Want::of(&ty));
            inherited.into_iter().for_each(|item| draft.editor.insert(first, Position::First, item));
        }
    }
}

/// 0.11 merged a root's map over its default and over the var files loaded before. These are the items that it gained.
fn inherited_items<'a>(draft: &mut Draft<'_, 'a>, variable: Node<'a>, entries: &[Node<'a>]) -> Vec<Entry> {
    let (entry, workspace) = (entries[0], draft.index.workspace);
    let members = workspace.module(draft.module).members.iter().filter(|member| member.is_automatic);
    let mut automatic: Vec<_> =
        members.map(|member| workspace.file(member.file)).filter(|file| file.kind == FileKind::Values).collect();
    automatic.sort_by_key(|file| !file.is_named("terraform.tfvars") && !file.is_named("terraform.tfvars.json"));
    let earlier = automatic.into_iter().take_while(|file| file.id != entry.file()).filter_map(|file| file.tree().ok());
    let earlier = earlier.flat_map(|tree| tree.root().entries_named(entry.name()));
    let maps: Vec<Node> = variable.entries_named("default").chain(earlier).collect();

    let mut present: FxHashSet<&str> = entries.iter().flat_map(|entry| entry.entries()).map(Node::name).collect();
    let lacking: Vec<Node> =
        maps.iter().rev().flat_map(|map| map.entries()).filter(|item| present.insert(item.name())).collect();
    if lacking.is_empty() {
        return Vec::new();
    }
    draft.differs(entry.key(), "0.11 merged this map over the variable's default");
    let is_secret = |item: &Node| workspace.file(item.file()).is_private && !workspace.file(entry.file()).is_private;
    if lacking.iter().any(is_secret) || entries.iter().any(|entry| entry.label(0).is_some()) {
        let message = "0.11 merged this map over the default and earlier var files; today it replaces them";
        draft.error(entry.key(), message, "add the keys that it lacks");
        return Vec::new();
    }
    let copy = |item: Node<'a>| {
        let value = match item.kind() {
            Kind::Block => maps::merged::<Legacy>(draft, &[item], Want::Anything),
            _ => draft.changed_code(item.value(), |draft| expression(draft, item.value(), Want::Anything)),
        };
        Entry::argument(&item.key().string().unwrap_or_default(), value)
    };
    lacking.into_iter().map(copy).collect()
}
