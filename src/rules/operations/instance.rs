//! One module call, Terragrunt unit, resource, data source, provider or backend.

use super::members::Member;
use super::path::EACH;
use super::{Pin, inputs};
use crate::analysis::Unit;
use crate::analysis::{Index, Precedence, Site, USUAL_MAPS};
use crate::schema::{Field, Record, Release, Subject, Type};
use crate::syntax::{Kind, Node, Place, Role};
use crate::workspace::{ModuleId, Source};

/// What Terraform itself takes in a block of each type, whatever the module or provider.
const META: [(&str, &[&str]); 4] = [
    ("module", &["source", "version", "count", "for_each", "providers", "depends_on", "lifecycle"]),
    ("resource", &["count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection"]),
    ("data", &["count", "for_each", "provider", "depends_on", "lifecycle"]),
    ("provider", &["alias", "version", "for_each"]),
];

pub struct Instance<'i, 'a> {
    /// Its block; for a unit, the root of its file.
    pub block: Node<'a>,
    /// The bodies and objects that hold its arguments. Overrides, or a unit's own inputs, are last.
    pub holders: Vec<Node<'a>>,
    /// Computed values that may hold more arguments.
    pub opaque: Vec<Node<'a>>,
    pub unit: Option<&'i Unit<'a>>,
    /// For a unit: which of the holders wins.
    pub(super) precedence: Option<Precedence<'a>>,
    /// The var files that win over a unit's inputs, and are not its own to change.
    pub(super) other_var_files: Vec<Node<'a>>,
    /// For a call of a module in this tree.
    pub callee: Option<ModuleId>,
    /// For a call of a published module.
    pub published: Option<Published<'a>>,
}

pub struct Published<'a> {
    /// The value of `source`.
    pub node: Node<'a>,
    pub source: Source,
    pub pin: Option<Pin<'a>>,
}

impl<'i, 'a> Instance<'i, 'a> {
    pub(super) fn of_blocks(block: Node<'a>, overrides: impl Iterator<Item = Node<'a>>) -> Self {
        let holders = [block].into_iter().chain(overrides).map(Node::value).collect();
        Self {
            block,
            holders,
            opaque: Vec::new(),
            unit: None,
            precedence: None,
            other_var_files: Vec::new(),
            callee: None,
            published: None,
        }
    }

    pub(super) fn of_unit(index: &Index<'a>, unit: &'i Unit<'a>, root: Node<'a>) -> Self {
        let (holders, opaque) = (inputs::holders(unit), unit.inputs().opaque.clone());
        let (precedence, other_var_files) = (Some(Precedence::of(index, unit)), unit.other_var_files(index));
        Self {
            block: root,
            holders,
            opaque,
            precedence,
            other_var_files,
            unit: Some(unit),
            callee: unit.module,
            published: None,
        }
    }

    pub fn is_call(&self) -> bool {
        self.unit.is_some() || self.block.name() == "module"
    }

    /// Whether other code can read its arguments, as attributes.
    pub fn is_resource(&self) -> bool {
        self.unit.is_none() && matches!(self.block.name(), "resource" | "data")
    }

    /// The value of an argument, once overrides are merged.
    pub fn argument(&self, name: &str) -> Option<Node<'a>> {
        self.holders.iter().rev().find_map(|holder| holder.value_of(name))
    }

    /// Whether only some runs get a holder: one of several files of backend settings, a var file to pass by hand, or a
    /// branch of a conditional.
    pub fn is_alternative(&self, holder: Node<'a>) -> bool {
        self.precedence.as_ref().map_or(holder.role() == Role::Root, |order| order.is_in_some_runs_only(holder))
    }

    /// Whether a value in one holder wins over a value in `other`.
    pub fn wins(&self, holder: Node<'a>, other: Node<'a>) -> bool {
        self.rank(holder) > self.rank(other)
    }

    fn rank(&self, holder: Node<'a>) -> (bool, usize) {
        let is_var_file = self.unit.is_some_and(|unit| unit.var_files.contains(&holder));
        let rank = match &self.precedence {
            Some(order) => order.rank(holder),
            None => self.holders.iter().position(|&own| own == holder),
        };
        (is_var_file, rank.unwrap_or(usize::MAX))
    }

    /// Whether Terragrunt joins this value, of an included file, with that of the unit.
    pub fn is_merged(&self, holder: Node<'a>, name: &str) -> bool {
        let is_plain = |value: Node| {
            matches!(value.peel().kind(), Kind::String | Kind::Template | Kind::Heredoc | Kind::Number | Kind::Bool)
        };
        self.unit.is_some_and(|unit| {
            holder.file() != unit.file.id && !unit.var_files.contains(&holder) && unit.merges_deeply()
        }) && holder.value_of(name).is_some_and(|value| !is_plain(value))
    }

    /// Of the `holders` that set `name`, those whose value some run gets.
    pub fn in_force(&self, name: &str, holders: impl Iterator<Item = Node<'a>>) -> Vec<Node<'a>> {
        let mut holders = Vec::from_iter(holders);
        holders.sort_by_key(|&holder| std::cmp::Reverse(self.rank(holder)));
        let Some(sure) = holders.iter().position(|&holder| !self.is_alternative(holder)) else { return holders };
        let (is_input, weaker) = (!self.rank(holders[sure]).0, holders.split_off(sure + 1));
        holders.extend(weaker.into_iter().filter(|&holder| is_input && self.is_merged(holder, name)));
        holders
    }

    /// Whether it has an argument or block of this name.
    pub fn sets(&self, name: &str) -> bool {
        self.holders.iter().any(|&holder| !Member::named(holder, name).is_empty())
    }

    /// Where a unit gets the variable in a way that no operation changes: by `-var` or `TF_VAR_`, or from a var file
    /// of the module or one that it generates.
    pub fn setting(&self, name: &str) -> Option<Place> {
        let on_command_line = self.unit?.settings.iter().find(|setting| setting.name == name).map(|it| it.place);
        on_command_line.or_else(|| self.other_var_files.iter().find_map(|file| Some(file.entry(name)?.key().place())))
    }

    /// What `--name` matches: a label, a provider's alias, or a unit's folder.
    pub fn name(&self) -> String {
        match (self.unit, self.block.name()) {
            (Some(unit), _) => unit.file.dir().file_name().unwrap_or_default().to_string_lossy().into_owned(),
            (_, "provider") => self.argument("alias").and_then(Node::string).unwrap_or_default().into_owned(),
            _ => self.block.label(1).or(self.block.label(0)).map_or("", Node::name).to_owned(),
        }
    }

    /// As a message names it.
    pub fn describe(&self) -> String {
        let (first, second) = (self.block.label_name(0), self.block.label_name(1));
        match (self.unit, self.block.name()) {
            (Some(_), _) => "this unit".to_owned(),
            (_, "resource") => format!("`{first}.{second}`"),
            (_, "data") => format!("`data.{first}.{second}`"),
            (_, "remote_state") => "this backend".to_owned(),
            (_, keyword) => format!("{keyword} `{first}`"),
        }
    }

    pub fn place(&self) -> Place {
        let own_source = self.unit.and_then(Unit::source).filter(|source| source.file() == self.block.file());
        match self.unit {
            Some(_) => own_source.map_or(Place::start_of(self.block.file()), Node::place),
            None => self.block.label(1).or(self.block.label(0)).unwrap_or(self.block.key()).place(),
        }
    }

    /// Whether Terraform takes `name` for itself, and does not pass it on.
    pub fn is_meta(&self, name: &str) -> bool {
        let is_own = |(keyword, names): &(&str, &[&str])| *keyword == self.block.name() && names.contains(&name);
        self.unit.is_none() && META.iter().any(is_own)
    }

    /// Each known schema of it, the most believable first.
    pub fn schemas(&self, index: &Index<'a>) -> Vec<Record<'a>> {
        let module = index.sharers(self.block).first().filter(|_| self.unit.is_none());
        module.into_iter().flat_map(|&module| index.records(Site::new(module, self.block))).collect()
    }

    /// What the most believable schema that has `path` says of it.
    pub fn field<'p>(&self, index: &Index<'a>, path: impl Iterator<Item = &'p str> + Clone) -> Option<Field<'a>> {
        self.schemas(index).into_iter().find_map(|schema| {
            let mut names = path.clone().filter(|name| *name != EACH);
            let first = schema.field(names.next()?)?;
            names.try_fold(first, |field, name| field.nested()?.field(name))
        })
    }

    /// Whether the block at `path` cannot be repeated.
    pub fn is_single_block<'p>(&self, index: &Index<'a>, path: impl Iterator<Item = &'p str> + Clone) -> bool {
        // Of the built-in schemas, only those of releases have the limits of lists.
        let ty = self.block.label_name(0);
        let in_latest_release = || {
            let release = Release::all_of(ty.split('_').next()?).pop()?;
            release
                .record(Subject::of_keyword(self.block.name())?, ty)?
                .field_at(path.clone().filter(|name| *name != EACH))
        };
        let mut fields = self.field(index, path.clone()).into_iter().chain(in_latest_release());
        fields.any(|field| field.is_single() || matches!(field.ty(), Type::Record(_)))
    }

    /// Whether `path` is written as a block, where the code has none to go by.
    pub fn is_block<'p>(&self, index: &Index<'a>, path: impl Iterator<Item = &'p str> + Clone) -> bool {
        let names: Vec<&str> = path.clone().collect();
        match names[..] {
            [name] if self.is_meta(name) => matches!(name, "lifecycle" | "provisioner" | "connection"),
            _ if !self.is_resource() && self.block.name() != "provider" => false,
            _ => match self.field(index, path) {
                Some(field) => field.nested().is_some(),
                None => !names.iter().any(|name| USUAL_MAPS.contains(name)),
            },
        }
    }
}
