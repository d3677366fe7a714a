//! The `terraform` block: the required version, and where providers come from.

use std::collections::BTreeMap;

use super::rewriter::Rewriter;
use crate::analysis::SymbolKind;
use crate::analysis::dialect::FIRST_MODERN;
use crate::schema::namespace_of;
use crate::syntax::literal::{is_identifier, quote};
use crate::syntax::{Edit, Grammar, Kind, Node, layout};
use crate::workspace::FileKind;
use crate::workspace::version::Range;

/// The first release that accepts a provider's `source`.
const REQUIRED_VERSION: &str = "\">= 0.12.26\"";

/// What a module needs of one provider.
struct Requirement<'a> {
    first_use: Node<'a>,
    /// The `version` arguments of its `provider` blocks.
    versions: Vec<Node<'a>>,
}

impl<'a> Rewriter<'_, '_, 'a> {
    pub fn terraform_block(&mut self, block: Node<'a>) {
        if let Some(constraint) = block.value_of("required_version") {
            let range = constraint.string().and_then(|text| Range::parse(&text));
            if range.is_some_and(|range| range.is_below(&FIRST_MODERN) || self.is_legacy && range.lowest < FIRST_MODERN)
            {
                self.is_marked_modern = true;
                self.replace(constraint.span(), REQUIRED_VERSION);
            }
        }
        // The `remote` backend's `workspaces` is a block; every other nested setting is a map.
        for setting in block
            .entries_named("backend")
            .flat_map(Node::entries)
            .filter(|setting| setting.name() == "workspaces" && setting.value().kind() == Kind::Object)
        {
            self.replace(setting.key().span().until(setting.value().span()), " ");
        }
    }

    pub fn settings(&mut self) {
        let workspace = self.index.workspace;
        // An edit to a shared file would reach modules that need other providers.
        let is_own = |node: &Node| {
            workspace.file(node.file()).modules.len() == 1 && workspace.file(node.file()).grammar == Grammar::Hcl
        };
        let blocks = self.index.scope(self.module).settings();
        let existing = blocks.iter().find_map(|block| block.entry("required_providers"));
        let mut requirements = self.requirements();
        requirements
            .retain(|name, _| existing.is_none_or(|existing| existing.entry(name).is_none()) && is_identifier(name));
        let mut entries = Vec::new();
        let mut moved = Vec::new();
        for (name, mut requirement) in requirements {
            requirement.versions.retain(is_own);
            entries.extend(self.provider_entry(name, &requirement));
            moved.extend(requirement.versions.iter().map(|&version| (version.file(), layout::delete_entry(version))));
        }
        // Unless something else shows it, an upgraded module says that it is no longer 0.11.
        let needs_mark = self.is_legacy && !self.is_marked_modern && self.out.difference.is_some();
        let entries = entries.join("\n");
        let lines = match existing {
            _ if entries.is_empty() && !needs_mark => return,
            _ if entries.is_empty() => format!("required_version = {REQUIRED_VERSION}"),
            Some(_) => entries,
            None => format!("required_providers {{\n  {}\n}}", entries.replace('\n', "\n  ")),
        };
        let is_override = |node: &Node| workspace.is_override(self.module, node.file());
        let roots = || workspace.trees(self.module, FileKind::Config).map(|tree| tree.root());
        let edits = match existing.or_else(|| blocks.iter().copied().filter(is_own).find(|block| !is_override(block))) {
            Some(block) if !is_own(&block) => return,
            Some(block) => {
                let last = block.entries().last();
                let gap = if last.is_some() && existing.is_none() && lines.contains('{') { "\n" } else { "" };
                let mut edits = layout::insert_entry(block, last, &format!("{gap}{lines}"));
                for edit in &mut edits {
                    edit.text = without_trailing_spaces(&edit.text).into();
                }
                (block.file(), edits)
            }
            None => {
                let homes = roots().filter(|root| is_own(root) && !is_override(root));
                let Some(root) = homes.max_by_key(|root| {
                    (root.entry("provider").is_some(), workspace.file(root.file()).is_named("main.tf"))
                }) else {
                    return;
                };
                let (text, block) =
                    (root.tree().text(), format!("terraform {{\n  {}\n}}", lines.replace('\n', "\n  ")));
                (root.file(), vec![layout::insert_block(text, text.trim_end().len(), &block)])
            }
        };
        self.out.elsewhere.extend(edits.1.into_iter().map(|edit: Edit| (edits.0, edit)).chain(moved));
    }

    fn requirements(&self) -> BTreeMap<&'a str, Requirement<'a>> {
        let mut requirements = BTreeMap::new();
        let scope = self.index.scope(self.module);
        for block in self.index.workspace.blocks(self.module, "provider") {
            let (Some(label), version) =
                (block.label(0), block.entry("version").filter(|version| version.value().kind() == Kind::String))
            else {
                continue;
            };
            requirements
                .entry(label.name())
                .or_insert(Requirement { first_use: label, versions: Vec::new() })
                .versions
                .extend(version);
        }
        for symbol in [SymbolKind::Resource, SymbolKind::Data]
            .into_iter()
            .filter(|_| self.is_legacy)
            .flat_map(|kind| scope.symbols(kind))
        {
            let block = scope.declarations(symbol)[0];
            let name = block
                .value_of("provider")
                .map_or_else(|| symbol.ty.split('_').next(), |provider| provider.name().split('.').next());
            requirements
                .entry(name.unwrap_or_default())
                .or_insert(Requirement { first_use: block.label(0).unwrap_or(block), versions: Vec::new() });
        }
        requirements.remove("terraform");
        requirements
    }

    /// The entry of `required_providers` for a provider, if it needs one.
    fn provider_entry(&mut self, name: &str, requirement: &Requirement<'a>) -> Option<String> {
        // Modern code has been running with the default source, and its state says so.
        let namespace = namespace_of(name).filter(|&namespace| self.is_legacy || namespace == "hashicorp");
        if namespace.is_none() && self.is_legacy {
            self.error(
                requirement.first_use,
                format!("the provider `{name}` needs a `source`, and tfmigrate does not know it"),
                "add it to `required_providers`",
            );
        }
        let mut versions: Vec<_> = requirement.versions.iter().filter_map(|version| version.value().string()).collect();
        versions.dedup();
        let source = namespace.map(|namespace| quote(&format!("{namespace}/{name}")));
        let fields = match (source, quote(&versions.join(", "))) {
            (Some(source), _) if versions.is_empty() && namespace != Some("hashicorp") => format!("source = {source}"),
            _ if versions.is_empty() => return None,
            (Some(source), version) => format!("source  = {source}\n  version = {version}"),
            (None, version) => format!("version = {version}"),
        };
        Some(format!("{name} = {{\n  {fields}\n}}"))
    }
}

/// Empties the lines that hold only indentation, except the last, which something may follow.
fn without_trailing_spaces(text: &str) -> String {
    text.split_inclusive('\n')
        .map(
            |line| {
                if line.ends_with('\n') && line.trim().is_empty() { line.trim_start_matches([' ', '\t']) } else { line }
            },
        )
        .collect()
}
