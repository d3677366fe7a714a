//! What an argument or nested block of a resource, provider or provisioner takes.

use smallvec::SmallVec;

use super::{Index, Site, Ty};
use crate::schema::{Field, Record, Subject};
use crate::syntax::{Kind, Node};

/// Names that, in the providers that we know, are nearly always maps.
pub const USUAL_MAPS: [&str; 5] = ["tags", "labels", "annotations", "vars", "config_vars"];

#[derive(Clone)]
pub enum Parameter<'a> {
    /// Described by a provider's schema.
    Field(Field<'a>),
    /// An argument that Terraform itself defines.
    Core(Ty),
    /// A nested block that Terraform itself defines.
    CoreBlock,
    Unknown,
}

impl Parameter<'_> {
    pub fn ty(&self) -> Ty {
        match self {
            Self::Field(field) => Ty::of_field(*field),
            Self::Core(ty) => ty.clone(),
            Self::CoreBlock | Self::Unknown => Ty::Any,
        }
    }
}

impl<'a> Index<'a> {
    /// Whether any module that has this declaration is a root.
    pub fn is_in_root(&self, declaration: Node<'a>) -> bool {
        self.sharers(declaration).iter().any(|&module| self.is_root(module))
    }

    /// What an attribute or nested block, anywhere below a top-level block, takes.
    pub fn parameter(&self, entry: Site<'a>) -> Parameter<'a> {
        Self::core_parameter(entry.node)
            .or_else(|| self.fields(entry).next().map(Parameter::Field))
            .unwrap_or(Parameter::Unknown)
    }

    /// An entry as each known release of its provider describes it, the most believable first.
    pub fn fields(&self, entry: Site<'a>) -> impl Iterator<Item = Field<'a>> {
        let path = path_of(entry.node);
        self.records(entry.at(entry.node.top_level())).filter_map(move |record| {
            let (name, blocks) = path.split_last()?;
            blocks.iter().try_fold(record, |record, block| record.field(block)?.nested())?.field(name)
        })
    }

    /// Whether `test` holds of an entry, whichever release of the provider its module uses.
    ///
    /// 0.11 code uses an old release. Modern code may use any, even one that is newer than all that
    /// we know, so it takes two releases that agree, a supplied schema, or a name beyond doubt.
    pub fn is_always(&self, entry: Site<'a>, test: impl Fn(Field<'a>) -> bool) -> bool {
        let (mut fields, is_legacy) = (self.fields(entry), self.is_legacy(entry.module));
        let Some(first) = fields.next().filter(|&field| test(field)) else { return false };
        is_legacy
            || fields
                .next()
                .map_or_else(|| self.schemas.is_supplied(first) || USUAL_MAPS.contains(&entry.node.name()), test)
    }

    /// The argument or block that Terraform itself defines under this name, if any.
    pub fn core_parameter(entry: Node<'a>) -> Option<Parameter<'a>> {
        core(entry.top_level(), &path_of(entry))
    }

    /// The schemas of a top-level `resource`, `data` or `provider` block.
    pub fn records(&self, block: Site<'a>) -> impl Iterator<Item = Record<'a>> + use<'a> {
        let subject = match block.node.name() {
            "resource" => Some(Subject::Resource),
            "data" => Some(Subject::Data),
            "provider" => Some(Subject::Provider),
            _ => None,
        };
        let (schemas, era) = (self.schemas, self.era(block.module));
        subject
            .zip(block.node.label(0))
            .into_iter()
            .flat_map(move |(subject, ty)| schemas.records(subject, ty.name(), era))
    }
}

/// The names from below the top-level block down to `entry`, as if no block were `dynamic`.
fn path_of(entry: Node<'_>) -> SmallVec<[&str; 6]> {
    let entries = entry.ancestors().filter(|node| node.is_entry()).take_while(|node| !node.is_top_level());
    let name = |node: Node<'_>| (node.kind() == Kind::Block && node.name() == "dynamic").then_some(());
    let mut path: SmallVec<[&str; 6]> = entries
        .filter(|&node| !is_json_label(node))
        .filter(|node| node.name() != "content" || name(node.owner()).is_none())
        .map(|node| name(node).and(node.label(0)).unwrap_or(node).name())
        .collect();
    path.reverse();
    path
}

/// JSON has the label of a provisioner as a level of keys.
fn is_json_label(entry: Node) -> bool {
    let outer = || entry.ancestors().skip(1).find(|outer| outer.is_entry());
    entry.kind() == Kind::Item && entry.tree().is_json() && outer().is_some_and(|outer| outer.name() == "provisioner")
}

fn core(block: Node, path: &[&str]) -> Option<Parameter<'static>> {
    let reads_state = block.label(0).is_some_and(|ty| ty.name() == "terraform_remote_state");
    Some(Parameter::Core(match path {
        ["lifecycle" | "connection" | "provisioner"]
        | ["provisioner", "connection"]
        | ["lifecycle", "precondition" | "postcondition"] => {
            return Some(Parameter::CoreBlock);
        }
        ["count"] => Ty::Number,
        ["provider" | "depends_on" | "for_each"] => Ty::Any,
        ["alias" | "version"] if block.name() == "provider" => Ty::String,
        ["lifecycle", "create_before_destroy" | "prevent_destroy"]
        | [.., "connection", "agent" | "https" | "insecure" | "use_ntlm"] => Ty::Bool,
        ["validation" | "precondition" | "assert", "condition"] | ["lifecycle", _, "condition"] => Ty::Bool,
        ["validation" | "precondition" | "assert", "error_message"] | ["lifecycle", _, "error_message"] => Ty::String,
        ["connection", "port" | "bastion_port"] | ["provisioner", "connection", "port" | "bastion_port"] => Ty::Number,
        ["provisioner", "inline" | "scripts" | "interpreter"] => Ty::list(Ty::String),
        ["provisioner", "environment"] => Ty::map(Ty::String),
        ["provisioner", "command" | "working_dir" | "script" | "source" | "content" | "destination"] => Ty::String,
        ["connection", _] | ["provisioner", "connection", _] => Ty::String,
        ["backend" | "workspace"] if reads_state => Ty::String,
        // Each backend converts its own settings, nearly all of which are strings.
        ["config"] if reads_state => Ty::map(Ty::String),
        ["defaults"] if reads_state => Ty::map(Ty::Any),
        _ => return None,
    }))
}
