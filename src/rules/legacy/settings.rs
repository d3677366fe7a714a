//! The `terraform` block: the required version, and where providers come from.

use std::collections::BTreeMap;

use super::rewriter::Rewriter;
use crate::analysis::SymbolKind;
use crate::analysis::dialect::FIRST_MODERN;
use crate::schema::namespace_of;
use crate::syntax::literal::{is_identifier, quote};
use crate::syntax::{Grammar, Kind, Node, layout};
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
            let is_too_old = range.as_ref().is_some_and(|range| range.is_below(&FIRST_MODERN));
            if is_too_old || self.is_legacy && range.is_none_or(|range| range.lowest < FIRST_MODERN) {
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
        let mut requirements = self.requirements();
        // Unless something else shows it, an upgraded module says that it is no longer 0.11.
        let needs_mark = self.is_legacy && !self.is_marked_modern && !self.out.differences.is_empty();
        let Some(home) = (needs_mark || !requirements.is_empty()).then(|| self.home()).flatten() else { return };
        let is_listing = home.kind() == Kind::Block && home.name() == "required_providers";
        requirements.retain(|name, _| is_identifier(name) && !(is_listing && home.entry(name).is_some()));

        let mut entries = Vec::new();
        for (name, mut requirement) in requirements {
            requirement.versions.retain(|&version| self.is_own(version));
            // A comment goes with its version, if that stays in the same file.
            let commented = requirement
                .versions
                .iter()
                .filter(|version| version.file() == home.file())
                .find_map(|&version| Some((version, layout::trailing_comment(version)?)));
            entries.extend(self.provider_entry(name, &requirement, commented.map(|(_, comment)| comment)));
            let deletion = |version| {
                if commented.is_some_and(|(own, _)| own == version) {
                    layout::delete_line(version)
                } else {
                    layout::delete_entry(version)
                }
            };
            self.out.elsewhere.extend(requirement.versions.iter().map(|&version| (version.file(), deletion(version))));
        }
        let lines = match entries.join("\n") {
            entries if entries.is_empty() && !needs_mark => return,
            entries if entries.is_empty() => format!("required_version = {REQUIRED_VERSION}"),
            entries if is_listing => entries,
            entries => block("required_providers", &entries),
        };
        let (text, last) = (home.tree().text(), home.entries().last());
        let edits = match home.kind() {
            Kind::Body => vec![layout::insert_block(text, text.trim_end().len(), &block("terraform", &lines))],
            _ if last.is_some() && lines.starts_with("required_providers") => {
                layout::insert_entry(home, last, &format!("\n{lines}"))
            }
            _ => layout::insert_entry(home, last, &lines),
        };
        self.out.elsewhere.extend(edits.into_iter().map(|edit| (home.file(), edit)));
    }

    /// An edit to a shared file would reach modules that need other providers.
    fn is_own(&self, node: Node<'a>) -> bool {
        let file = self.index.workspace.file(node.file());
        file.modules.len() == 1
            && file.grammar == Grammar::Hcl
            && !self.index.workspace.is_override(self.module, file.id)
    }

    /// Where settings go: the `required_providers` block, else a `terraform` block, else a file.
    fn home(&self) -> Option<Node<'a>> {
        let (workspace, blocks) = (self.index.workspace, self.index.scope(self.module).settings());
        // A module may have only one such block.
        if let Some(listing) = blocks.iter().find_map(|block| block.entry("required_providers")) {
            return Some(listing).filter(|&listing| self.is_own(listing));
        }
        let roots =
            workspace.trees(self.module, FileKind::Config).map(|tree| tree.root()).filter(|&root| self.is_own(root));
        let likeliest = || {
            roots.max_by_key(|root| (root.entry("provider").is_some(), workspace.file(root.file()).is_named("main.tf")))
        };
        blocks.iter().copied().find(|&block| self.is_own(block)).or_else(likeliest)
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
        requirements
            .retain(|&name, requirement| name != "terraform" && (self.is_legacy || !requirement.versions.is_empty()));
        requirements
    }

    /// The entry of `required_providers` for a provider, if it needs one.
    fn provider_entry(&mut self, name: &str, requirement: &Requirement<'a>, comment: Option<&str>) -> Option<String> {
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
        let comment = comment.map(|comment| format!(" {comment}")).unwrap_or_default();
        let fields = match (source, quote(&versions.join(", ")) + &comment) {
            (Some(source), _) if versions.is_empty() && namespace != Some("hashicorp") => format!("source = {source}"),
            _ if versions.is_empty() => return None,
            (Some(source), version) => format!("source  = {source}\nversion = {version}"),
            (None, version) => format!("version = {version}"),
        };
        Some(block(&format!("{name} ="), &fields))
    }
}

fn block(header: &str, lines: &str) -> String {
    format!("{header} {{\n  {}\n}}", lines.replace('\n', "\n  "))
}
