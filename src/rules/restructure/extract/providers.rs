//! Gives each extracted block the provider configuration that it had.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::Extraction;
use super::cut::Existing;
use crate::analysis::Index;
use crate::syntax::{Code, Entry, Kind, Node};
use crate::workspace::ModuleId;

/// `aws`, or `aws.west`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Configuration<'a> {
    provider: &'a str,
    alias: Option<&'a str>,
}

impl<'a> Configuration<'a> {
    fn default_of(provider: &'a str) -> Self {
        Self { provider, alias: None }
    }

    fn read(written: Node<'a>) -> Self {
        let text = written.peel().name();
        text.split_once('.').map_or(Self::default_of(text), |(provider, alias)| Self { provider, alias: Some(alias) })
    }

    pub fn is_made_by(self, block: Node) -> bool {
        block.label_name(0) == self.provider && block.string_of("alias").as_deref() == self.alias
    }
}

impl fmt::Display for Configuration<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.provider)?;
        self.alias.map_or(Ok(()), |alias| write!(f, ".{alias}"))
    }
}

/// The configurations that a resource uses, or that a call passes on by name.
pub fn configurations_of(block: Node<'_>) -> Vec<Configuration<'_>> {
    match (block.name(), block.value_of("provider")) {
        _ if !block.is_top_level() => Vec::new(),
        ("resource" | "data" | "ephemeral", Some(written)) => vec![Configuration::read(written)],
        ("resource" | "data" | "ephemeral", None) => {
            vec![Configuration::default_of(block.label_name(0).split('_').next().unwrap_or_default())]
        }
        _ => block
            .entries_named("providers")
            .flat_map(Node::entries)
            .map(|item| Configuration::read(item.value()))
            .collect(),
    }
}

#[derive(Default)]
pub struct Providers {
    /// The new entries of `required_providers`.
    pub required: Vec<Entry>,
    /// The `providers` of a new call.
    pub passed: Option<Code>,
}

impl<'a> Extraction<'_, '_, 'a> {
    pub(super) fn providers(&mut self) -> Providers {
        let used = self.used_configurations();
        if let Some(existing) = self.cut.existing {
            return self.providers_of_existing(existing, &used);
        }
        let cut = self.cut;
        let has_calls = cut.blocks.iter().any(|block| block.name() == "module");
        let (mut required, mut passed) = (Vec::new(), String::new());
        for (&provider, configurations) in &used {
            let mut aliases = Vec::new();
            for configuration in configurations {
                // The only configuration of a provider can be the module's default one.
                if configurations.len() == 1 && configuration.alias.is_some() && !has_calls {
                    let users = cut.blocks.iter().filter(|&&block| configurations_of(block) == [*configuration]);
                    for &block in users {
                        match block.entry("provider") {
                            Some(argument) if block.label_name(0).split('_').next() == Some(provider) => {
                                self.inner.remove(argument)
                            }
                            _ => self.inner.set(block, "provider", Code::name(provider)),
                        }
                    }
                    passed += &format!("{provider} = {configuration}\n");
                } else if configuration.alias.is_some() || is_named(cut.index, cut.module, *configuration) {
                    aliases.extend(configuration.alias.map(|_| Code::name(&configuration.to_string())));
                    passed += &format!("{configuration} = {configuration}\n");
                }
            }
            required.push(requirement(cut.index, cut.module, provider, aliases));
        }
        let has_alias = used.values().flatten().any(|configuration| configuration.alias.is_some());
        Providers { required, passed: has_alias.then(|| Code::parse(&format!("{{\n{passed}}}")).ok()).flatten() }
    }

    /// By provider. One whose functions alone are used has none.
    fn used_configurations(&mut self) -> BTreeMap<&'a str, BTreeSet<Configuration<'a>>> {
        let (cut, index) = (self.cut, self.cut.index);
        let mut all: Vec<Configuration> = cut.blocks.iter().copied().flat_map(configurations_of).collect();
        let mut arguments = cut
            .blocks
            .iter()
            .flat_map(|block| block.entries())
            .filter(|entry| matches!(entry.name(), "provider" | "providers"));
        if let Some(keyed) = arguments.find(|entry| entry.descendants().any(|node| node.kind() == Kind::Index)) {
            self.change.refuse(
                "a provider with `for_each` cannot be passed whole",
                keyed.place(),
                "leave this block out",
            );
        }
        // A call with no `providers` inherits the default ones, so those must get through.
        let inherits = cut.blocks.iter().any(|block| block.name() == "module" && block.entry("providers").is_none());
        if inherits && (cut.existing.is_some() || all.iter().any(|configuration| configuration.alias.is_some())) {
            let configured =
                index.workspace.blocks(cut.module, "provider").filter(|block| block.entry("alias").is_none());
            let names = configured.map(|block| block.label_name(0)).chain(listed(index, cut.module).map(Node::name));
            all.extend(names.map(Configuration::default_of));
        }
        let mut used: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for configuration in all.into_iter().filter(|configuration| configuration.provider != "terraform") {
            used.entry(configuration.provider).or_default().insert(configuration);
        }
        for call in cut.members().flat_map(Node::descendants).filter(|node| node.is_call()) {
            if let ["provider", provider, _] =
                call.text().split('(').next().unwrap_or_default().split("::").map(str::trim).collect::<Vec<_>>()[..]
            {
                used.entry(provider).or_default();
            }
        }
        used
    }

    fn providers_of_existing(
        &mut self,
        Existing { module, call }: Existing<'a>,
        used: &BTreeMap<&'a str, BTreeSet<Configuration<'a>>>,
    ) -> Providers {
        let (cut, index) = (self.cut, self.cut.index);
        let mut providers = Providers::default();
        for (&provider, configurations) in used {
            let is_same_provider = source_of(index, module, provider) == source_of(index, cut.module, provider);
            let is_listed = listed(index, module).any(|entry| entry.name() == provider);
            let is_in_use = || {
                let blocks = ["resource", "data"].into_iter().flat_map(|kind| index.workspace.blocks(module, kind));
                blocks.flat_map(configurations_of).any(|configuration| configuration.provider == provider)
            };
            let gets = |&configuration: &Configuration| {
                let is_passed = call.entry("providers").map_or(configuration.alias.is_none(), |map| {
                    map.entries().any(|item| [item.key(), item.value()].map(Configuration::read) == [configuration; 2])
                });
                is_passed && !index.workspace.blocks(module, "provider").any(|block| configuration.is_made_by(block))
            };
            if !configurations.iter().all(gets) || !is_same_provider && (is_listed || is_in_use()) {
                let reason = format!("this call does not give the module the `{provider}` that the blocks use");
                self.change.refuse(
                    reason,
                    call.key().place(),
                    "pass it under its own name in `providers`, or extract into a new folder",
                );
            }
            providers.required.extend((!is_listed).then(|| requirement(index, cut.module, provider, Vec::new())));
        }
        providers
    }
}

/// A default configuration that a module never names cannot be passed on, and is inherited without that.
fn is_named(index: &Index, module: ModuleId, configuration: Configuration) -> bool {
    listed(index, module).any(|entry| entry.name() == configuration.provider)
        || index.workspace.blocks(module, "provider").any(|block| configuration.is_made_by(block))
}

fn listed<'a>(index: &Index<'a>, module: ModuleId) -> impl Iterator<Item = Node<'a>> {
    index
        .scope(module)
        .settings()
        .iter()
        .flat_map(|block| block.entries_named("required_providers"))
        .flat_map(Node::entries)
}

fn source_of(index: &Index, module: ModuleId, provider: &str) -> String {
    let stated = listed(index, module)
        .filter(|entry| entry.name() == provider)
        .last()
        .and_then(|entry| entry.string_of("source"));
    match stated {
        Some(source) => source.into_owned(),
        None if provider == "terraform" => "terraform.io/builtin/terraform".to_owned(),
        None => format!("hashicorp/{provider}"),
    }
}

/// The entry of `required_providers` that names the same provider as `module` does.
fn requirement(index: &Index, module: ModuleId, provider: &str, aliases: Vec<Code>) -> Entry {
    let stated = listed(index, module).filter(|entry| entry.name() == provider).last();
    let version = stated.and_then(|entry| entry.string_of("version").or(entry.value().string()));
    let mut items = vec![Entry::argument("source", Code::string(&source_of(index, module, provider)))];
    items.extend(version.map(|version| Entry::argument("version", Code::string(&version))));
    items.extend((!aliases.is_empty()).then(|| Entry::argument("configuration_aliases", Code::tuple(aliases))));
    Entry::argument(provider, Code::object(items))
}
