//! What is left to do once modules have been upgraded, each thing said once for all of them.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::UPGRADE;
use super::structure::providers;
use crate::analysis::dialect::FIRST_MODERN;
use crate::analysis::{Index, Kinds, Site, SymbolKind, Target, Values};
use crate::rules::{Finding, Severity, Text};
use crate::schema::namespace_of;
use crate::syntax::{Kind, Node, Place, Role};
use crate::workspace::{FileKind, ModuleId, version};

/// `modules` are those that were upgraded, and the index reads them as they are now.
pub fn notes(index: &Index, modules: &[ModuleId]) -> Vec<Finding> {
    let roots: Vec<ModuleId> = modules.iter().copied().filter(|&module| has_state(index, module)).collect();
    let mut notes = Vec::from_iter(old_releases(index, modules));
    notes.extend(providers_of_roots(index, &roots));
    notes.extend(remote_modules(index, modules));
    notes.extend(outside_values(index, &roots));
    notes
}

/// A module that nothing calls is a root, unless it is kept with the other reusable ones.
fn has_state(index: &Index, module: ModuleId) -> bool {
    let is_reusable = index.workspace.name_of(module).split('/').any(|folder| folder == "modules")
        && !index.scope(module).settings().iter().any(|block| block.entry("backend").is_some());
    index.is_root(module) && !is_reusable
}

/// One note that lists all of `places`.
fn note(message: impl Into<Text>, help: impl Into<Text>, places: Vec<(Text, Place)>) -> Option<Finding> {
    let &(_, place) = places.first()?;
    let related = if places.len() > 1 || !places[0].0.is_empty() { places } else { Vec::new() };
    Some(Finding { related, is_next_step: true, ..Finding::new(&UPGRADE, Severity::Note, place, message) }.help(help))
}

fn unnamed(places: impl IntoIterator<Item = Place>) -> Vec<(Text, Place)> {
    places.into_iter().map(|place| ("".into(), place)).collect()
}

fn old_releases(index: &Index, modules: &[ModuleId]) -> Option<Finding> {
    let workspace = index.workspace;
    let mut pins: BTreeSet<_> = modules.iter().filter_map(|&module| workspace.module(module).version_pin).collect();
    pins.retain(|&file| version::pinned(workspace.file(file).text()).is_some_and(|pinned| pinned < FIRST_MODERN));
    let places = unnamed(pins.into_iter().map(Place::start_of));
    note(
        "this pins a Terraform version that cannot run the upgraded code",
        "change it when you upgrade the state",
        places,
    )
}

/// A provider that a module, or one that it calls, uses.
#[derive(Clone)]
struct Provider {
    source: String,
    is_pinned: bool,
    first_use: Place,
}

type Providers<'a> = BTreeMap<&'a str, Provider>;

fn providers_of<'a>(
    index: &Index<'a>,
    module: ModuleId,
    known: &mut FxHashMap<ModuleId, Providers<'a>>,
) -> Providers<'a> {
    if let Some(providers) = known.get(&module) {
        return providers.clone();
    }
    let (mut all, listing) = (Providers::new(), providers::listing(index, module));
    for (name, requirement) in providers::used_in(index, module) {
        let listed = listing.and_then(|listing| listing.value_of(name));
        let source = listed.and_then(|listed| listed.string_of("source")).map(Into::into);
        let provider = Provider {
            source: source.unwrap_or_else(|| format!("{}/{name}", namespace_of(name).unwrap_or("NAMESPACE"))),
            is_pinned: !requirement.versions.is_empty()
                || listed.is_some_and(|listed| listed.kind() == Kind::String || listed.entry("version").is_some()),
            first_use: requirement.first_use.place(),
        };
        all.insert(name, provider);
    }
    // Modules may call each other in a circle.
    known.insert(module, all.clone());
    for call in index.calls.made_by(module) {
        for (name, provider) in stacker::maybe_grow(1 << 16, 1 << 20, || providers_of(index, call.callee, known)) {
            all.entry(name).or_insert(provider.clone()).is_pinned |= provider.is_pinned;
        }
    }
    known.insert(module, all.clone());
    all
}

fn providers_of_roots(index: &Index, roots: &[ModuleId]) -> Vec<Finding> {
    let mut known = FxHashMap::default();
    let mut by_command: BTreeMap<String, Vec<ModuleId>> = BTreeMap::new();
    let mut unpinned: BTreeMap<&str, Place> = BTreeMap::new();
    for &root in roots {
        for (name, provider) in providers_of(index, root, &mut known) {
            let command = format!("terraform state replace-provider -- -/{name} {}", provider.source);
            by_command.entry(command).or_default().push(root);
            if !provider.is_pinned {
                unpinned.entry(name).or_insert(provider.first_use);
            }
        }
    }
    let pins = note(
        "`terraform init` will take providers with no version constraint to their newest major release",
        "pin the releases that you run today in `required_providers`",
        unpinned.into_iter().map(|(name, place)| (format!("`{name}`").into(), place)).collect(),
    );
    pins.into_iter().chain(state(index, &by_command)).collect()
}

/// The commands that give each provider in a state its namespace, and the roots that need each.
fn state(index: &Index, by_command: &BTreeMap<String, Vec<ModuleId>>) -> Option<Finding> {
    const NAMED: usize = 3;
    let roots: BTreeSet<ModuleId> = by_command.values().flatten().copied().collect();
    let place = start_of(index, *roots.first()?);
    let mut help = String::from("apply with 0.12.31, then run with current Terraform");
    if by_command.values().any(|users| users.len() < roots.len()) {
        help += " (a command does nothing where it is not needed)";
    }
    help += ":";
    for (command, users) in by_command {
        help += &format!("\n{command}");
        if users.len() < roots.len() {
            let names: Vec<String> = users.iter().take(NAMED).map(|&root| index.workspace.describe(root)).collect();
            let more = if users.len() > NAMED { format!(" and {} more", users.len() - NAMED) } else { String::new() };
            help += &format!("  # {}{more}", names.join(", ").escape_debug());
        }
    }
    let message = match roots.len() {
        1 => "the state of this root module must be upgraded too".to_owned(),
        count => format!("the states of this root module and {} more must be upgraded too", count - 1),
    };
    note(message, help, unnamed(place))
}

/// A place that stands for a whole module.
fn start_of(index: &Index, module: ModuleId) -> Option<Place> {
    let files = index.workspace.members(module, FileKind::Config);
    files.min_by_key(|file| (file.modules.len() > 1, !file.is_named("main.tf"))).map(|file| Place::start_of(file.id))
}

fn remote_modules(index: &Index, modules: &[ModuleId]) -> Vec<Finding> {
    let values = Values::new(index);
    let (mut sources, mut seen, mut booleans) = (Vec::new(), FxHashSet::default(), Vec::new());
    for &module in modules {
        for call in index.workspace.blocks(module, "module") {
            let source = call.value_of("source").filter(|source| !source.name().starts_with('.'));
            let Some(source) = source.filter(|_| index.callee(module, call.label_name(0)).is_none()) else { continue };
            if seen.insert(source.name()) {
                sources.push((format!("`{}`", call.label_name(0)).into(), source.place()));
            }
            for argument in
                call.entries().filter(|argument| is_bare_boolean(&values, Site::new(module, argument.value())))
            {
                booleans.push((format!("`{}`", argument.name()).into(), argument.key().place()));
            }
        }
    }
    let releases = note(
        "remote modules need a release for Terraform 0.12 or later",
        "move each to such a release, or upgrade it with tfmigrate",
        sources,
    );
    let booleans = note(
        "0.11 passed \"1\" or \"0\" for these booleans, and a remote module now gets `true` or `false`",
        "check that its new release takes a `bool` there",
        booleans,
    );
    releases.into_iter().chain(booleans).collect()
}

/// Whether a value is or holds a boolean that was written without quotes, and not computed.
fn is_bare_boolean<'a>(values: &Values<'_, 'a>, value: Site<'a>) -> bool {
    let is_stored = |node: Node| {
        let reference = node.find(Role::Base).and_then(|base| Target::of(base).reference());
        reference.is_some_and(|reference| matches!(reference.symbol.kind, SymbolKind::Variable | SymbolKind::Local))
    };
    (matches!(value.node.kind(), Kind::Bool | Kind::Tuple | Kind::Object) || is_stored(value.node.peel()))
        && values.of(value).holds(&|part| part.is(Kinds::BOOL))
}

/// The roots that need values which no file in this tree gives.
fn outside_values(index: &Index, roots: &[ModuleId]) -> Option<Finding> {
    let unset_variable = |&root: &ModuleId| {
        let scope = index.scope(root);
        let unset = scope.symbols(SymbolKind::Variable).find(|variable| index.sources(root, variable.name).is_empty());
        Some(scope.declarations(unset?).first()?.label(0)?.place())
    };
    let places: Vec<Place> = roots.iter().filter_map(unset_variable).collect();
    let subject = match places.len() {
        0 | 1 => "this root gets".to_owned(),
        count => format!("this root and {} more get", count - 1),
    };
    note(
        format!("{subject} values from outside the repository, and var files that are kept there are not upgraded"),
        "in those, write a map as `name = {`, with the default's keys too, and for a `string` write \"1\" or \"0\" in place of a bare boolean",
        unnamed(places.into_iter().take(1)),
    )
}
