//! The version constraints on Terraform and on providers.

use rayon::prelude::*;

use super::{RULE, already_past};
use crate::rules::edit::Survey;
use crate::rules::{Finding, Fix, Proposal, Severity};
use crate::schema::namespace_of;
use crate::syntax::{Code, Editor, Kind, Node};
use crate::workspace::version::{self, Constraint, Requested};
use crate::workspace::{File, FileKind, Source, Workspace};

pub enum Constrained {
    Terraform,
    Provider(Source),
}

impl Constrained {
    /// False only if the file certainly holds no constraint on it. It spares a parse.
    pub fn may_be_in(&self, file: &File) -> bool {
        match (self, file.kind) {
            (Self::Terraform, FileKind::Config) => file.mentions("required_version"),
            (Self::Terraform, FileKind::Settings) => file.mentions("terraform_version_constraint"),
            (Self::Provider(source), FileKind::Config) => {
                let may_be_named = || file.text().to_ascii_lowercase().contains(source.name());
                file.mentions("required_providers") && may_be_named() || has_versioned_provider(file.text())
            }
            _ => false,
        }
    }

    /// The values in a file that are constraints on it.
    pub fn constraints_in<'a>(&self, workspace: &'a Workspace, file: &'a File) -> Vec<Node<'a>> {
        let Some(root) = self.may_be_in(file).then(|| file.tree().ok()).flatten().map(|tree| tree.root()) else {
            return Vec::new();
        };
        let settings = root.entries_named("terraform");
        let Self::Provider(source) = self else {
            let required = settings.filter_map(|block| block.value_of("required_version"));
            return required.chain(root.value_of("terraform_version_constraint")).collect();
        };
        let required = settings.flat_map(requirements).filter(|&entry| names(source, entry.name(), Some(entry)));
        let mut found: Vec<Node> = required.filter_map(version_in).collect();
        for block in root.entries_named("provider").filter(|block| block.entry("version").is_some()) {
            let blocks = file.modules.first().into_iter().flat_map(|&module| workspace.blocks(module, "terraform"));
            let entry = blocks.flat_map(requirements).find(|entry| entry.name() == block.label_name(0));
            found.extend(block.value_of("version").filter(|_| names(source, block.label_name(0), entry)));
        }
        found
    }
}

/// Whether the word `version` stands alone after the start of a `provider` block.
fn has_versioned_provider(text: &str) -> bool {
    let is_word = |text: &str, at: usize, word: &str| {
        let is_part = crate::syntax::literal::continues_identifier;
        !text[..at].ends_with(is_part) && !text[at + word.len()..].starts_with(is_part)
    };
    let find =
        |text: &str, word: &str| memchr::memmem::find_iter(text.as_bytes(), word).find(|&at| is_word(text, at, word));
    find(text, "provider").is_some_and(|start| find(&text[start..], "version").is_some())
}

/// The entries of the `required_providers` in a `terraform` block.
pub fn requirements(settings: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    settings.entries_named("required_providers").flat_map(Node::entries)
}

/// Whether the local name of a provider, with its entry in `required_providers`, means `provider`.
pub fn names(provider: &Source, local_name: &str, entry: Option<Node>) -> bool {
    let source = entry.and_then(|entry| entry.string_of("source"));
    let address = source.as_deref().unwrap_or(local_name);
    let Some((namespace, name)) = provider.repository.rsplit_once('/') else { return false };
    match address.rsplit_once('/') {
        Some((_, own)) if !own.eq_ignore_ascii_case(name) => false,
        Some(_) => {
            address == provider.repository
                || Source::parse(address).is_some_and(|it| it.repository == provider.repository)
        }
        None if !address.eq_ignore_ascii_case(name) => false,
        None => {
            namespace == "hashicorp" || namespace_of(address).is_some_and(|own| own.eq_ignore_ascii_case(namespace))
        }
    }
}

/// An entry is an object or, as before 0.13, only the constraint.
fn version_in(entry: Node<'_>) -> Option<Node<'_>> {
    if matches!(entry.value().kind(), Kind::Object | Kind::Body) {
        entry.value_of("version")
    } else {
        Some(entry.value())
    }
}

pub fn propose(workspace: &Workspace, constrained: &Constrained, to: &Requested) -> Survey {
    let files = workspace.files().par_iter().filter(|file| workspace.is_selected_or_generated(file));
    let values: Vec<Node> = files.flat_map_iter(|file| constrained.constraints_in(workspace, file)).collect();
    let in_place = |&value: &Node| {
        let mut proposal = moved(value, to)?;
        if matches!(constrained, Constrained::Terraform) && !proposal.fix.is_empty() {
            proposal.remarks.extend(stale_pin(workspace, value, to));
        }
        Some(proposal)
    };
    Survey { proposals: values.par_iter().filter_map(in_place).collect(), matched: values.len() }
}

/// The proposal for one constraint. `None` if it is as wanted.
pub fn moved(value: Node, to: &Requested) -> Option<Proposal> {
    let Some(current) = value.string().and_then(|text| Constraint::parse(&text)) else {
        let finding = Finding::new(&RULE, Severity::Error, value.place(), "this is not a version constraint in quotes");
        return Some(finding.help("change it by hand").into());
    };
    if current.range.lowest > to.version {
        return Some(already_past(value.place(), &to.version).into());
    }
    let new = Some(to.in_place_of(&current)).filter(|new| new != current.text())?;
    let mut editor = Editor::new();
    editor.replace(value, Code::string(&new));
    let message = format!("move the constraint from {} to {new}", current.text());
    Some(Proposal::new(&RULE, value.place(), message, Fix::from(editor.finish().ok()?)))
}

/// A note if a version manager would still run a Terraform that the new constraint rules out.
fn stale_pin(workspace: &Workspace, value: Node, to: &Requested) -> Option<Finding> {
    let file = workspace.file(workspace.module(*workspace.file(value.file()).modules.first()?).version_pin?);
    let pinned = version::pinned(file.text())?;
    let new = Constraint::parse(&to.in_place_of(&Constraint::parse(&value.string()?)?))?;
    let message = format!("this file selects Terraform {pinned}, which the new constraint does not allow");
    let note = Finding::new(&RULE, Severity::Note, crate::syntax::Place::start_of(file.id), message);
    (!new.admits(&pinned)).then(|| note.help(format!("change it to {}", to.version)))
}
