//! Which Terraform a module is written for.
//!
//! `["${var.list}"]`, `7 / 2` and `0644` are valid in 0.11 and today, and mean different things,
//! so this is decided before any rule runs.

use super::functions::existed_in_0_11;
use super::{Index, Site, Ty};
use crate::schema::Type;
use crate::syntax::{Grammar, Kind, Node, Role};
use crate::workspace::version::{self, Range, Version};
use crate::workspace::{FileKind, ModuleId};

/// The language that code runs on today.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Terraform 0.11 or earlier.
    Legacy,
    /// Terraform 0.12 or later, or OpenTofu.
    Modern,
}

impl std::str::FromStr for Dialect {
    type Err = &'static str;

    fn from_str(version: &str) -> Result<Self, Self::Err> {
        match version {
            "0.11" => Ok(Self::Legacy),
            "0.12" => Ok(Self::Modern),
            _ => Err("expected `0.11`, or `0.12` for 0.12 and later"),
        }
    }
}

pub const FIRST_MODERN: Version = Version::new(0, 12, 0);

/// The dialect of each module of a family, or `None` where nothing decides.
///
/// `stated` is what the user says of a module, and `respelled` tells the files that only 0.11 parsed.
pub fn of_family(
    index: &Index,
    family: &[ModuleId],
    stated: &dyn Fn(ModuleId) -> Option<Dialect>,
    respelled: &dyn Fn(crate::syntax::FileId) -> bool,
) -> Vec<Option<Dialect>> {
    let is_modern: Vec<bool> = family.iter().map(|&module| is_certainly_modern(index, module, respelled)).collect();
    let position = |module| family.binary_search(&module).unwrap_or_default();
    // What a modern module calls is loaded by a modern binary.
    let mut runs_as_modern = is_modern.clone();
    let mut pending: Vec<usize> = (0..family.len()).filter(|&at| is_modern[at]).collect();
    while let Some(at) = pending.pop() {
        let callees = index.calls.made_by(family[at]).iter().map(|call| position(call.callee));
        pending.extend(callees.filter(|&callee| !std::mem::replace(&mut runs_as_modern[callee], true)));
    }

    let own = |(at, &module): (usize, &ModuleId)| match stated(module) {
        _ if is_modern[at] => Some(Dialect::Modern),
        Some(Dialect::Modern) => Some(Dialect::Modern),
        _ if is_certainly_legacy(index, module, respelled) => Some(Dialect::Legacy),
        _ if runs_as_modern[at] => Some(Dialect::Modern),
        stated => stated.or_else(|| pinned(index, module)),
    };
    let own: Vec<Option<Dialect>> = family.iter().enumerate().map(own).collect();
    let mut known = own.iter().flatten();
    let shared = known.next().copied().filter(|first| known.all(|other| other == first));
    own.into_iter().map(|dialect| dialect.or(shared)).collect()
}

fn pinned(index: &Index, module: ModuleId) -> Option<Dialect> {
    let version = version::pinned(index.workspace.file(index.workspace.module(module).version_pin?).text())?;
    Some(if version < FIRST_MODERN { Dialect::Legacy } else { Dialect::Modern })
}

/// Each `required_version` of a module, with the versions that it allows.
pub fn required_versions<'a>(index: &Index<'a>, module: ModuleId) -> impl Iterator<Item = (Node<'a>, Range)> {
    let constraints = index.scope(module).settings().iter().filter_map(|block| block.value_of("required_version"));
    constraints.filter_map(|constraint| Some((constraint, Range::parse(&constraint.string()?)?)))
}

fn is_certainly_modern(index: &Index, module: ModuleId, respelled: &dyn Fn(crate::syntax::FileId) -> bool) -> bool {
    let mut files = index
        .workspace
        .members(module, FileKind::Config)
        .filter(|file| file.grammar == Grammar::Hcl && !respelled(file.id));
    files.any(|file| {
        file.path.extension().is_some_and(|extension| extension == "tofu")
            || file.tree().is_ok_and(|tree| has_modern_syntax(tree.root()))
    }) || required_versions(index, module).any(|(_, range)| range.lowest >= FIRST_MODERN)
}

fn is_certainly_legacy(index: &Index, module: ModuleId, respelled: &dyn Fn(crate::syntax::FileId) -> bool) -> bool {
    let nodes = || index.workspace.trees(module, FileKind::Config).flat_map(|tree| tree.root().descendants());
    required_versions(index, module).any(|(_, range)| range.is_below(&FIRST_MODERN))
        || index.workspace.members(module, FileKind::Config).any(|file| respelled(file.id))
        || nodes().any(|node| node.kind() == Kind::Block && is_map_as_block(index, Site::new(module, node)))
}

/// Whether a block stands where today only `name = { }` can.
pub fn is_map_as_block<'a>(index: &Index<'a>, block: Site<'a>) -> bool {
    let (node, top) = (block.node, block.node.top_level());
    match (top.name(), node.name()) {
        _ if node == top => index.workspace.file(node.file()).kind == FileKind::Values,
        ("locals", _) | ("variable", "default") | ("output", "value") => true,
        ("module", name) => name != "lifecycle" || index.is_legacy(block.module),
        // No map of a provider holds maps, and most blocks are told apart by that alone.
        ("resource" | "data" | "provider", name) if name != "dynamic" => match Index::core_parameter(node) {
            Some(parameter) => matches!(parameter.ty(), Ty::Map(_)),
            None if node.entries().any(|entry| entry.kind() == Kind::Block) => false,
            None => index.is_always(block, |field| matches!(field.ty(), Type::Map(_)) && !field.is_block()),
        },
        _ => false,
    }
}

/// Whether anything in a file is beyond 0.11.
pub fn has_modern_syntax(root: Node) -> bool {
    // Outside `${ }` 0.11 had only literals. Inside, it had no collections and few kinds of step.
    let mut interpolation_end = 0;
    root.descendants().any(|node| {
        let is_inside = node.span().start() < interpolation_end;
        match node.kind() {
            Kind::Interpolation | Kind::Quoted | Kind::IfDirective | Kind::ForDirective => {
                interpolation_end = interpolation_end.max(node.span().end());
                false
            }
            Kind::Null | Kind::For { .. } | Kind::Splat => !in_directive(node),
            Kind::Tuple | Kind::Object | Kind::Heredoc => is_inside && !in_directive(node),
            Kind::Call { expands } => !is_inside || (expands || !existed_in_0_11(node.name())) && !in_directive(node),
            Kind::Index => {
                !in_directive(node)
                    && (node.later_siblings().next().is_some() && !node.text().starts_with("[\"")
                        || node.parent().get(Role::Base).kind() != Kind::Name)
            }
            Kind::Traversal => !is_inside || node.get(Role::Base).kind() != Kind::Name && !in_directive(node),
            Kind::Name | Kind::Paren | Kind::Not | Kind::Negate | Kind::Binary(_) | Kind::Conditional => !is_inside,
            Kind::Block => {
                node.name() == "dynamic" && node.label(0).is_some()
                    || node.is_top_level() && matches!(node.name(), "moved" | "import" | "removed" | "check")
            }
            Kind::Attribute => {
                node.name() == "for_each" && node.owner().name() == "resource"
                    || node.owner().name() == "required_providers"
            }
            Kind::Item => node.tree().text()[node.key().span().end()..].trim_start().starts_with(':'),
            _ => false,
        }
    })
}

/// To 0.11 a directive is plain text.
fn in_directive(node: Node) -> bool {
    let mut outer = node.ancestors().map(Node::kind);
    outer
        .find(|kind| matches!(kind, Kind::Interpolation | Kind::IfDirective | Kind::ForDirective))
        .is_some_and(|kind| kind != Kind::Interpolation)
}
