//! Finds the instances that operations are for.

use std::fmt;
use std::path::{Path, PathBuf};

use globset::{Glob, GlobMatcher};
use rayon::prelude::*;

use super::instance::Published;
use super::members::{Member, Stop, reach};
use super::{ArgumentPath, Formula, Instance, Pin, constant};
use crate::analysis::Index;
use crate::analysis::{Site, Symbol, Unit};
use crate::rules::rewrite::Term;
use crate::rules::snippet::{BadText, Snippet};
use crate::syntax::{Code, Grammar, Kind, Node, Span, Tree};
use crate::workspace::version::Constraint;
use crate::workspace::{File, FileKind, Source, relative_to};

#[derive(Clone)]
pub struct Selector {
    pub subject: Subject,
    pub name: Option<NamePattern>,
    /// The versions of a published module whose calls are meant.
    pub version: Option<Constraint>,
    pub conditions: Vec<Condition>,
}

#[derive(Clone)]
pub enum Subject {
    /// The calls of a published module; of all the modules in its repository, unless it names a folder.
    Published(Source),
    /// The calls of the module in this folder.
    Local(PathBuf),
    Resource(NamePattern),
    Data(NamePattern),
    Provider(NamePattern),
    Backend(NamePattern),
}

/// A name, or a glob such as `aws_s3_*` or `aws_{lb,alb}`.
#[derive(Clone)]
pub struct NamePattern {
    text: String,
    glob: Option<GlobMatcher>,
}

impl NamePattern {
    const SPECIAL: [char; 4] = ['*', '?', '[', '{'];

    pub fn parse(text: &str) -> Result<Self, globset::Error> {
        let glob = text.contains(Self::SPECIAL).then(|| Glob::new(text)).transpose()?;
        Ok(Self { text: text.to_owned(), glob: glob.map(|glob| glob.compile_matcher()) })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn matches(&self, name: &str) -> bool {
        self.glob.as_ref().map_or(self.text == name, |glob| glob.is_match(name))
    }

    /// The text that every match starts with.
    pub fn start(&self) -> &str {
        self.text.split(Self::SPECIAL).next().unwrap_or_default()
    }
}

/// `ARG`, `ARG == EXPR` or `ARG != EXPR`. It compares what is written, not what that evaluates to.
#[derive(Clone)]
pub struct Condition {
    pub text: String,
    path: ArgumentPath,
    value: Option<Formula>,
    is_negated: bool,
}

impl Condition {
    pub fn parse(text: &str) -> Result<Self, BadText> {
        let (path, rest) = ArgumentPath::parse_start(text)?;
        let value = match rest.strip_prefix("==").or(rest.strip_prefix("!=")) {
            Some(value) => Some(Formula::parse(value).map_err(|error| error.within(text.trim_end()))?),
            None if rest.is_empty() => None,
            None => return Err(BadText::new(text, text.len() - rest.len(), "expected `==`, `!=` or nothing")),
        };
        Ok(Self { text: text.to_owned(), path, value, is_negated: rest.starts_with('!') })
    }

    fn holds<'a>(&self, index: &Index<'a>, instance: &Instance<'_, 'a>) -> Result<bool, Stop<'a>> {
        let head = self.path.head();
        if instance.setting(head).is_some() {
            return if self.value.is_none() && self.path.parent().is_empty() {
                Ok(!self.is_negated)
            } else {
                Err(Stop::set_elsewhere(instance.block, head))
            };
        }
        let setters = instance.holders.iter().copied().filter(|&holder| !Member::named(holder, head).is_empty());
        let holders = instance.in_force(head, setters);
        if let ([], Some(&computed)) = (&holders[..], instance.opaque.first()) {
            return Err(Stop::out_of_reach(computed));
        }
        let is_block = |path: &[String]| instance.is_block(index, path.iter().map(String::as_str));
        let is_wanted = |member: Member| match (&self.value, member.value()) {
            (None, _) => true,
            (Some(wanted), value) => value.is_some_and(|value| are_alike(value, wanted.node())),
        };
        let fits = |&holder: &Node<'a>| {
            if self.value.is_some() && holder.tree().grammar() == Grammar::Yaml {
                return Err(Stop::new(
                    holder,
                    "a value in YAML cannot be compared with code",
                    "select it with `--name`",
                ));
            }
            let inner = reach(holder, self.path.parent(), &is_block)?.holders;
            Ok(inner.into_iter().flat_map(|holder| Member::named(holder, self.path.last())).any(is_wanted))
        };
        let answers: Vec<bool> = holders.iter().map(fits).collect::<Result<_, _>>()?;
        let may_be_absent = instance.unit.is_some() && holders.iter().all(|&holder| instance.is_alternative(holder));
        match answers.iter().position(|&fits| fits) {
            Some(fitting) if self.value.is_some() && (answers.contains(&false) || may_be_absent) => {
                Err(Stop::of_several_values(Member::named(holders[fitting], head)[0].word()))
            }
            fitting => Ok(fitting.is_some() != self.is_negated),
        }
    }
}

/// Whether two expressions are equal constants, or the same code.
pub(super) fn are_alike(left: Node, right: Node) -> bool {
    let native = |node: Node| Snippet::of(&Code::of(node));
    let (Some(left), Some(right)) = (native(left), native(right)) else { return false };
    match constant::of(left.node()).zip(constant::of(right.node())) {
        Some((left, right)) => constant::are_equal(&left, &right),
        None => Term::of(left.node()).canonical() == Term::of(right.node()).canonical(),
    }
}

impl Selector {
    /// Whether an instance of the subject is meant. An error says where that cannot be told.
    pub fn admits<'a>(&self, index: &Index<'a>, instance: &Instance<'_, 'a>) -> Result<bool, Stop<'a>> {
        if self.name.as_ref().is_some_and(|name| !name.matches(&instance.name())) {
            return Ok(false);
        }
        let mut answers: Vec<_> = self.conditions.iter().map(|condition| condition.holds(index, instance)).collect();
        if let Some((wanted, published)) = self.version.as_ref().zip(instance.published.as_ref()) {
            let pin = published.pin.as_ref();
            let unsure = || {
                let reason = format!("its version may or may not be `{}`", wanted.text());
                Stop::new(
                    pin.map_or(published.node, |pin| pin.node),
                    reason,
                    "pin it to the version that it has installed",
                )
            };
            answers.push(pin.and_then(Pin::versions).and_then(|versions| wanted.covers(&versions)).ok_or_else(unsure));
        }
        if answers.iter().any(|answer| matches!(answer, Ok(false))) {
            return Ok(false);
        }
        answers.into_iter().find(Result::is_err).unwrap_or(Ok(true))
    }
}

impl Subject {
    /// False only if the file certainly holds no instance. It spares a parse.
    pub fn may_be_in(&self, file: &File) -> bool {
        match self {
            Self::Published(source) => {
                let name = source.short_name();
                file.mentions("source") && (file.mentions(name) || file.text().to_ascii_lowercase().contains(name))
            }
            Self::Local(_) => file.mentions("source") && file.mentions("\"."),
            Self::Resource(name) | Self::Data(name) | Self::Provider(name) | Self::Backend(name) => {
                file.mentions(name.start()) && file.mentions(self.keyword())
            }
        }
    }

    pub fn keyword(&self) -> &'static str {
        match self {
            Self::Published(_) | Self::Local(_) => "module",
            Self::Resource(_) => "resource",
            Self::Data(_) => "data",
            Self::Provider(_) => "provider",
            Self::Backend(_) => "backend",
        }
    }

    /// Its instances in the selected files, in the order of the files.
    pub fn instances<'i, 'a>(&self, index: &'i Index<'a>) -> Vec<Instance<'i, 'a>> {
        let workspace = index.workspace;
        let in_file = |file: &'a File| {
            // An override file may hold the only `source`.
            let may_hold = self.may_be_in(file) || matches!(self, Self::Published(_)) && has_overrides(index, file);
            let root = may_hold.then(|| file.tree().ok()).flatten().map(|tree| tree.root());
            root.into_iter().flat_map(|root| self.blocks_in(root)).filter_map(|block| self.of_block(index, block))
        };
        let files = workspace
            .files()
            .par_iter()
            .filter(|file| file.kind == FileKind::Config && workspace.is_selected_or_generated(file));
        let mut instances: Vec<Instance> = files.flat_map_iter(in_file).collect();
        match self {
            Self::Published(_) | Self::Local(_) => {
                let units = index.units().all.iter().filter(|unit| unit.file.is_selected);
                instances.extend(units.filter_map(|unit| self.of_unit(index, unit)));
            }
            Self::Backend(name) => instances.extend(terragrunt_backends(index, name)),
            _ => {}
        }
        instances
    }

    /// The instance that a `resource`, `data` or `provider` block is. `None` for an override of another block.
    pub fn instance_of<'i, 'a>(index: &Index<'a>, block: Node<'a>) -> Option<Instance<'i, 'a>> {
        let name = NamePattern { text: block.label_name(0).to_owned(), glob: None };
        let subject = match block.name() {
            "resource" => Self::Resource(name),
            "data" => Self::Data(name),
            _ => Self::Provider(name),
        };
        subject.of_block(index, block)
    }

    fn blocks_in<'a>(&self, root: Node<'a>) -> Vec<Node<'a>> {
        let (top_level, nested) = match self {
            Self::Backend(_) => (None, Some("terraform")),
            Self::Data(_) => (Some("data"), Some("check")),
            _ => (Some(self.keyword()), None),
        };
        let mut blocks: Vec<Node> = root.entries().filter(|block| Some(block.name()) == top_level).collect();
        for outer in root.entries().filter(|block| Some(block.name()) == nested) {
            for inner in outer.entries_named(self.keyword()) {
                // JSON has the label as one more level of keys.
                blocks.extend(if inner.kind() == Kind::Block { vec![inner] } else { inner.entries().collect() });
            }
        }
        blocks
    }

    fn of_block<'i, 'a>(&self, index: &Index<'a>, block: Node<'a>) -> Option<Instance<'i, 'a>> {
        let workspace = index.workspace;
        if let Self::Resource(name) | Self::Data(name) | Self::Provider(name) | Self::Backend(name) = self
            && !name.matches(block.label(0).unwrap_or(block).name())
        {
            return None;
        }
        // Terragrunt may generate code for a module that is not in this tree.
        let Some(&module) = index.sharers(block).first() else {
            let instance = Instance::of_blocks(block, [].into_iter());
            return match self {
                Self::Published(wanted) => calling(instance, wanted),
                Self::Local(_) => None,
                _ => Some(instance),
            };
        };
        let is_override = |block: &Node| workspace.is_override(module, block.file());
        let mut namesakes = Vec::new();
        // An override replaces a backend whole.
        if block.is_top_level() && has_overrides(index, workspace.file(block.file())) {
            let identity = |block: Node<'a>| (block.label_name(0), block.string_of("alias"));
            namesakes = match Symbol::declared_by(block).filter(|_| block.name() != "provider") {
                Some((symbol, _)) => index.declarations(module, symbol).to_vec(),
                None => {
                    workspace.blocks(module, "provider").filter(|&other| identity(other) == identity(block)).collect()
                }
            };
        }
        if is_override(&block) && !namesakes.iter().all(is_override) {
            return None;
        }
        let overrides = namesakes.into_iter().filter(|other| is_override(other) && *other != block);
        let mut instance = Instance::of_blocks(block, overrides);
        match self {
            Self::Published(wanted) => return calling(instance, wanted),
            Self::Local(dir) => {
                let callee = index.calls.edge(Site::new(module, block)).known();
                instance.callee = Some(callee.filter(|&callee| Some(callee) == workspace.module_at(dir))?);
            }
            Self::Backend(_) => {
                let dir = &workspace.module(module).dir;
                let files = workspace.members(module, FileKind::Settings).filter(|file| is_backend_settings(file, dir));
                instance.holders.extend(files.filter_map(|file| file.tree().ok()).map(|tree| tree.root()));
            }
            _ => {}
        }
        Some(instance)
    }

    /// The instance that a unit is, whether or not its file is selected.
    pub fn of_unit<'i, 'a>(&self, index: &Index<'a>, unit: &'i Unit<'a>) -> Option<Instance<'i, 'a>> {
        let root = unit.file.tree().ok()?.root();
        match self {
            Self::Local(dir) => {
                (unit.module? == index.workspace.module_at(dir)?).then(|| Instance::of_unit(index, unit, root))
            }
            Self::Published(wanted) => {
                let node = unit.source()?;
                let address = unit.address.as_ref()?;
                let source = Source::parse(address).filter(|source| wanted.takes_in(source))?;
                let published = Published { node, pin: pin_in(node, address, &source), source };
                Some(Instance { published: Some(published), ..Instance::of_unit(index, unit, root) })
            }
            _ => None,
        }
    }
}

/// A `module` block with its version, if it calls `wanted`.
fn calling<'i, 'a>(instance: Instance<'i, 'a>, wanted: &Source) -> Option<Instance<'i, 'a>> {
    let node = instance.argument("source")?;
    let address = node.string()?;
    let source = Source::parse(&address).filter(|source| wanted.takes_in(source))?;
    let pin = match source.is_registry {
        true => instance.argument("version").map(Pin::constraint),
        false => pin_in(node, &address, &source),
    };
    Some(Instance { published: Some(Published { node, source, pin }), ..instance })
}

/// The same for a block that is no instance, such as a test's.
pub fn published_call<'a>(block: Node<'a>, wanted: &Source) -> Option<Published<'a>> {
    calling(Instance::of_blocks(block, [].into_iter()), wanted)?.published
}

/// Whether a file is for `-backend-config`: `prod.tfbackend`, `backend.hcl`, `backends/prod.hcl`.
fn is_backend_settings(file: &File, module_dir: &Path) -> bool {
    let is_flat = |tree: &Tree| tree.root().entries().all(|it| it.kind() == Kind::Attribute && it.name() != "inputs");
    match file.path.extension().and_then(|extension| extension.to_str()) {
        Some("tfbackend" | "backend") => true,
        _ => relative_to(module_dir, &file.path).contains("backend") && file.tree().is_ok_and(is_flat),
    }
}

fn has_overrides(index: &Index, file: &File) -> bool {
    let members = |&module| &index.workspace.module(module).members;
    file.modules.first().into_iter().flat_map(members).any(|member| member.is_override)
}

/// The version in an address: in the string itself, or in a Terragrunt local that it takes in.
fn pin_in<'a>(source: Node<'a>, address: &str, parsed: &Source) -> Option<Pin<'a>> {
    let text = address.get(parsed.pin.clone()?)?;
    let locals = source.descendants().filter_map(Unit::local).map(Node::peel);
    let written = [source].into_iter().chain(locals).find_map(|node| {
        let after_sign = node.text().rfind(&format!("={text}")).map(|sign| sign + 1);
        let start =
            node.span().start() + after_sign.or((node.kind() == Kind::String && node.name() == text).then_some(1))?;
        Some((node, Span::new(start, start + text.len())))
    });
    let (node, span) = written.map_or((source, None), |(node, span)| (node, Some(span)));
    Some(Pin::in_address(node, span, text, parsed.is_registry))
}

/// Terragrunt's `remote_state` blocks.
fn terragrunt_backends<'i, 'a>(index: &Index<'a>, name: &NamePattern) -> Vec<Instance<'i, 'a>> {
    let mut blocks: Vec<Node> = index.units().all.iter().flat_map(|unit| unit.entries("remote_state")).collect();
    blocks.retain(|block| index.workspace.file(block.file()).is_selected);
    blocks.retain(|block| block.string_of("backend").is_some_and(|backend| name.matches(&backend)));
    blocks.sort_by_key(|block| block.place());
    blocks.dedup();
    let instance = |block: Node<'a>| {
        let config = block.value_of("config").map_or(block.key(), Node::peel);
        let (holders, opaque) = [config].into_iter().partition(|config| config.kind() == Kind::Object);
        Instance { holders, opaque, ..Instance::of_blocks(block, [].into_iter()) }
    };
    blocks.into_iter().map(instance).collect()
}

/// As a sentence names one of its instances.
impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Published(source) if source.subfolder.is_empty() => write!(f, "call of {}", source.repository),
            Self::Published(source) => write!(f, "call of {}//{}", source.repository, source.subfolder),
            Self::Local(dir) => write!(f, "call of the module `{}`", dir.file_name().unwrap_or_default().display()),
            Self::Resource(name) | Self::Data(name) | Self::Provider(name) | Self::Backend(name) => {
                write!(f, "`{}` block of type `{}`", self.keyword(), name.text)
            }
        }
    }
}
