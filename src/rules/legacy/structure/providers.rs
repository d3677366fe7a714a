//! The `terraform` block: the required version, and where providers come from.

use std::collections::BTreeMap;

use crate::analysis::dialect::FIRST_MODERN;
use crate::analysis::{Index, SymbolKind, provider_of};
use crate::rules::legacy::draft::Draft;
use crate::syntax::literal::is_identifier;
use crate::syntax::{Argument, Code, Entry, Kind, Node, Position, Role};
use crate::workspace::version::Range;
use crate::workspace::{FileKind, ModuleId};

/// From the first release that accepts a provider's `source`.
const REQUIRED_VERSION: &str = ">= 0.12.26";

/// What a module needs of one provider.
pub struct Requirement<'a> {
    pub first_use: Node<'a>,
    /// The `version` arguments of its `provider` blocks.
    pub versions: Vec<Node<'a>>,
    /// The registry namespace to write, if any.
    pub namespace: Option<&'static str>,
}

pub type Requirements<'a> = BTreeMap<&'a str, Requirement<'a>>;

/// The providers that a module configures or has resources of.
pub fn used_in<'a>(index: &Index<'a>, module: ModuleId) -> Requirements<'a> {
    let mut requirements = Requirements::new();
    let unpinned = |first_use| Requirement { first_use, versions: Vec::new(), namespace: None };
    for block in index.workspace.blocks(module, "provider") {
        let Some(label) = block.label(0) else { continue };
        let version = block.entry("version").filter(|version| version.value().kind() == Kind::String);
        requirements.entry(label.name()).or_insert(unpinned(label)).versions.extend(version);
    }
    let scope = index.scope(module);
    for symbol in scope.symbols(SymbolKind::Resource).chain(scope.symbols(SymbolKind::Data)) {
        let block = scope.declarations(symbol)[0];
        requirements.entry(provider_of(block)).or_insert(unpinned(block.label(0).unwrap_or(block)));
    }
    requirements.retain(|&name, _| name != "terraform" && is_identifier(name));
    requirements
}

/// A module may have only one `required_providers` block.
pub fn listing<'a>(index: &Index<'a>, module: ModuleId) -> Option<Node<'a>> {
    index.scope(module).settings().iter().find_map(|block| block.entry("required_providers"))
}

/// Replaces a `required_version` that `is_outdated`, and mends the backend.
pub fn terraform_block<'a>(draft: &mut Draft<'_, 'a>, block: Node<'a>, is_outdated: impl Fn(Option<Range>) -> bool) {
    if let Some(constraint) = block.value_of("required_version")
        && is_outdated(constraint.string().and_then(|text| Range::parse(&text)))
    {
        draft.out.is_marked_modern = true;
        draft.replace(constraint.span(), Code::string(REQUIRED_VERSION).text().to_owned());
    }
    // The `remote` backend's `workspaces` is a block; every other nested setting is a map.
    let workspaces = block.entries_named("backend").filter_map(|backend| Argument::named(backend, "workspaces"));
    for setting in workspaces.filter(|setting| setting.object().is_some() && !block.tree().is_json()) {
        draft.proves_legacy();
        if let Err(error) = draft.editor.argument_to_blocks(setting) {
            draft.obstacle(error.place, error.to_string(), "write `workspaces` as a block");
        }
    }
}

pub fn allows_only_legacy(range: &Range) -> bool {
    range.is_below(&FIRST_MODERN)
}

/// Writes `requirements` into `required_providers` and, if `needs_version`, adds `required_version`.
pub fn declare<'a>(draft: &mut Draft<'_, 'a>, mut requirements: Requirements<'a>, needs_version: bool) {
    let listing = listing(draft.index, draft.module);
    if let Some(listing) = listing {
        requirements.retain(|name, _| is_own(draft, listing) && listing.entry(name).is_none());
    }
    if requirements.is_empty() && !needs_version {
        return;
    }
    let Some(home) = home(draft) else { return };
    let providers: Vec<Entry> = requirements
        .into_iter()
        .filter_map(|(name, requirement)| provider(draft, name, requirement, listing.unwrap_or(home)))
        .collect();
    let mut settings = Vec::new();
    if needs_version {
        settings.push(Entry::argument("required_version", Code::string(REQUIRED_VERSION)));
    }
    match listing {
        Some(listing) => providers.into_iter().for_each(|entry| draft.editor.insert(listing, Position::Last, entry)),
        None if providers.is_empty() => {}
        None => settings.push(Entry::block("required_providers", &[], providers)),
    }
    if home.role() != Role::Root {
        settings.into_iter().for_each(|entry| draft.editor.insert(home, Position::Usual, entry));
    } else if !settings.is_empty() {
        draft.editor.insert(home, Position::Last, Entry::block("terraform", &[], settings));
    }
}

/// An edit to a shared file would reach modules that need other providers.
fn is_own(draft: &Draft, node: Node) -> bool {
    let workspace = draft.index.workspace;
    workspace.file(node.file()).modules.len() == 1 && !workspace.is_override(draft.module, node.file())
}

/// Where settings go: a `terraform` block, or else a file.
fn home<'a>(draft: &Draft<'_, 'a>) -> Option<Node<'a>> {
    let workspace = draft.index.workspace;
    let blocks = draft.index.scope(draft.module).settings().iter().copied();
    let roots = workspace.trees(draft.module, FileKind::Config).map(|tree| tree.root());
    let likeliest = || {
        roots.filter(|&root| is_own(draft, root)).max_by_key(|root| {
            let is_main = workspace.file(root.file()).is_named("main.tf");
            (!root.tree().is_json(), root.entry("provider").is_some(), is_main)
        })
    };
    blocks.into_iter().find(|&block| is_own(draft, block)).or_else(likeliest)
}

/// The entry of `required_providers` for a provider, if it needs one. Its versions move there.
fn provider<'a>(
    draft: &mut Draft<'_, 'a>,
    name: &str,
    mut requirement: Requirement<'a>,
    home: Node<'a>,
) -> Option<Entry> {
    requirement.versions.retain(|&version| is_own(draft, version));
    let mut constraints: Vec<_> = requirement.versions.iter().filter_map(|version| version.value().string()).collect();
    constraints.dedup();
    if constraints.is_empty() && requirement.namespace.is_none_or(|namespace| namespace == "hashicorp") {
        return None;
    }
    let source = requirement.namespace.map(|namespace| Code::string(&format!("{namespace}/{name}")));
    let mut fields = Vec::from_iter(source.map(|source| Entry::argument("source", source)));
    if let [first, others @ ..] = &requirement.versions[..] {
        let constraint = Code::string(&constraints.join(", "));
        // A comment goes with its version, if that stays in the same file.
        let taken = (first.file() == home.file()).then(|| draft.editor.take(*first).ok()).flatten();
        fields.push(taken.unwrap_or_else(|| Entry::argument("version", constraint.clone())).with_value(constraint));
        others.iter().chain([first]).for_each(|&version| draft.editor.remove(version));
    }
    Some(Entry::argument(name, Code::object(fields)))
}
