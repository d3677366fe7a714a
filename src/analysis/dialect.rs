//! Which Terraform a module is written for.
//!
//! `["${var.list}"]`, `7 / 2` and `0644` are valid in 0.11 and today, and mean different things,
//! so this is decided before any rule runs.

use super::functions::{Facts, is_call_with};
use super::{Index, Site, Ty};
use crate::schema::Type;
use crate::syntax::hcl1::TERRAGRUNT;
use crate::syntax::{FileId, Kind, Node, Place, Role, Span};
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

/// What is known from outside the trees of a module's files.
pub struct Clues<'c> {
    /// What the user says of a module.
    pub stated: &'c dyn Fn(ModuleId) -> Option<Dialect>,
    /// Whether only 0.11 parsed a file.
    pub was_rejected: &'c dyn Fn(FileId) -> bool,
}

#[derive(Clone, Copy, Default)]
pub struct Decision {
    /// `None` where nothing decides.
    pub dialect: Option<Dialect>,
    /// What shows that it runs on 0.12 or later: its own code, or a call by a module that does.
    pub proof: Option<Place>,
}

/// The dialect of each module of a family.
pub fn of_family(index: &Index, family: &[ModuleId], clues: &Clues) -> Vec<Decision> {
    let own: Vec<Option<Place>> = family.iter().map(|&module| proof_of_modern(index, module, clues)).collect();
    // What a modern module calls is loaded by a modern binary.
    let mut proofs = own.clone();
    let mut pending: Vec<usize> = (0..family.len()).filter(|&at| own[at].is_some()).collect();
    while let Some(at) = pending.pop() {
        for call in index.calls.made_by(family[at]) {
            if let Ok(callee) = family.binary_search(&call.callee)
                && proofs[callee].is_none()
            {
                proofs[callee] = Some(call.block.key().place());
                pending.push(callee);
            }
        }
    }
    let decide = |(at, &module): (usize, &ModuleId)| {
        let dialect = match (clues.stated)(module) {
            _ if own[at].is_some() => Some(Dialect::Modern),
            Some(Dialect::Modern) => Some(Dialect::Modern),
            _ if is_certainly_legacy(index, module, clues) => Some(Dialect::Legacy),
            _ if proofs[at].is_some() => Some(Dialect::Modern),
            stated => stated.or_else(|| pinned(index, module)).or_else(|| by_provider_source(index, module)),
        };
        Decision { dialect, proof: proofs[at] }
    };
    let decisions: Vec<Decision> = family.iter().enumerate().map(decide).collect();
    let mut known = decisions.iter().filter_map(|decision| decision.dialect);
    let shared = known.next().filter(|&first| known.all(|other| other == first));
    decisions.into_iter().map(|decision| Decision { dialect: decision.dialect.or(shared), ..decision }).collect()
}

/// 0.11 passed over `required_providers`, so that is no proof. But a `source` there came only with 0.13.
fn by_provider_source(index: &Index, module: ModuleId) -> Option<Dialect> {
    let listings = index.scope(module).settings().iter().flat_map(|block| block.entries_named("required_providers"));
    listings.flat_map(Node::entries).any(|provider| provider.entry("source").is_some()).then_some(Dialect::Modern)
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

/// A `required_version` that rules out 0.11.
pub fn modern_constraint(index: &Index, module: ModuleId) -> Option<Place> {
    required_versions(index, module).find(|(_, range)| range.lowest >= FIRST_MODERN).map(|(node, _)| node.place())
}

fn proof_of_modern(index: &Index, module: ModuleId, clues: &Clues) -> Option<Place> {
    for file in index.workspace.members(module, FileKind::Config).filter(|file| !(clues.was_rejected)(file.id)) {
        if file.path.extension().is_some_and(|extension| extension == "tofu") {
            return Some(Place::start_of(file.id));
        }
        if let Some(node) = file.tree().ok().and_then(|tree| modern_syntax(tree.root())) {
            return Some(node.place());
        }
    }
    // The constraint may have been raised ahead of the code. No upgrade leaves a `"${e}"` behind.
    let is_yet_to_be_upgraded = || {
        let native = index.workspace.trees(module, FileKind::Config).filter(|tree| !tree.is_json());
        (clues.stated)(module) == Some(Dialect::Legacy)
            && native.flat_map(|tree| tree.root().descendants()).any(|node| node.wrapped().is_some())
    };
    modern_constraint(index, module).filter(|_| !is_yet_to_be_upgraded())
}

fn is_certainly_legacy(index: &Index, module: ModuleId, clues: &Clues) -> bool {
    let nodes = || index.workspace.trees(module, FileKind::Config).flat_map(|tree| tree.root().descendants());
    required_versions(index, module).any(|(_, range)| range.is_below(&FIRST_MODERN))
        || index.workspace.members(module, FileKind::Config).any(|file| (clues.was_rejected)(file.id))
        || nodes().any(|node| node.kind() == Kind::Block && is_map_as_block(index, Site::new(module, node)))
}

/// Whether a block stands where today only `name = { }` can.
pub fn is_map_as_block<'a>(index: &Index<'a>, block: Site<'a>) -> bool {
    let (node, top) = (block.node, block.node.top_level());
    match (top.name(), node.name()) {
        _ if node == top => index.workspace.file(node.file()).kind == FileKind::Values && node.name() != TERRAGRUNT,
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

/// The first thing in a file that 0.11 rejects.
pub fn modern_syntax(root: Node<'_>) -> Option<Node<'_>> {
    let (mut text, mut interpolation) = (Span::default(), Span::default());
    root.descendants().find(|&node| {
        if node.span().start() < text.end() {
            return false;
        }
        if was_plain_text(node) {
            text = node.span();
            return false;
        }
        let is_inside = node.span().start() < interpolation.end();
        if matches!(node.kind(), Kind::Interpolation | Kind::IfDirective | Kind::ForDirective) && !is_inside {
            interpolation = node.span();
            return false;
        }
        if is_inside { is_modern_code(node) && !in_directive(node) } else { is_modern_structure(node) }
    })
}

/// Whether 0.11 read as text what is code today.
fn was_plain_text(node: Node) -> bool {
    match node.kind() {
        Kind::Quoted => node.parent().name() != "type" || matches!(node.name(), "string" | "list" | "map"),
        Kind::Template | Kind::Heredoc => {
            let top = node.top_level();
            top.name() == "variable" || top.name() == "output" && node.parent().name() == "description"
        }
        // A key such as `db.internal` or `null`.
        Kind::Traversal | Kind::Null => {
            node.role() == Role::Key && node.text().chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
        }
        _ => false,
    }
}

/// Outside `${ }` 0.11 had only literals.
fn is_modern_structure(node: Node) -> bool {
    match node.kind() {
        Kind::Null => !node.tree().is_json(),
        Kind::Name | Kind::Traversal | Kind::Call { .. } | Kind::For { .. } | Kind::Paren => true,
        Kind::Not | Kind::Negate | Kind::Binary(_) | Kind::Conditional => true,
        Kind::Block if node.is_top_level() => matches!(node.name(), "moved" | "import" | "removed" | "check"),
        Kind::Block => node.name() == "dynamic" && node.entry("for_each").and(node.entry("content")).is_some(),
        Kind::Attribute => {
            node.name() == "for_each" && node.owner().is_top_level() && node.owner().name() == "resource"
        }
        Kind::Item => {
            !node.tree().is_json() && node.tree().text()[node.key().span().end()..].trim_start().starts_with(':')
        }
        _ => false,
    }
}

/// Inside `${ }` 0.11 had no collections, and few kinds of step.
fn is_modern_code(node: Node) -> bool {
    match node.kind() {
        Kind::Null | Kind::For { .. } | Kind::Splat | Kind::Tuple | Kind::Object | Kind::Heredoc => true,
        Kind::Call { expands } => expands || !is_call_with(node, Facts::OLD),
        // The respelling writes `a.1b.c` as `a["1b"].c`.
        Kind::Index => node.later_siblings().next().is_some() && !node.text().starts_with("[\""),
        Kind::Traversal => node.find(Role::Base).is_some_and(|base| base.kind() != Kind::Name),
        _ => false,
    }
}

/// To 0.11 a directive is plain text.
fn in_directive(node: Node) -> bool {
    let mut outer = node.ancestors().map(Node::kind);
    outer
        .find(|kind| matches!(kind, Kind::Interpolation | Kind::IfDirective | Kind::ForDirective))
        .is_some_and(|kind| kind != Kind::Interpolation)
}
