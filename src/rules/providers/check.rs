//! The last check: what the schema of the new version would reject.

use super::position::{Passage, Position};
use super::{Destination, error, usage};
use crate::analysis::{Effect, Flow, Goal, Index, Kinds, Site, Step, Symbol, Values};
use crate::rules::operations::{Action, Instance, Member, Subject, constant};
use crate::rules::{Finding, nearest};
use crate::schema::{self, Field, Record, Type};
use crate::syntax::{Kind, Node, Role};
use crate::workspace::ModuleId;
use crate::workspace::version::Version;

pub fn check(index: &Index, module: ModuleId, destination: &Destination, position: &Position) -> Vec<Finding> {
    let mut findings = Vec::new();
    if !destination.has_schema(index.schemas) {
        return findings;
    }
    // Code for the same major version may be for a release that is later than the schema.
    let is_behind = position.passage_to(&Version::new(destination.to.version.major, 0, 0)) != Passage::None;
    let knows_all = destination.is_supplied(index.schemas) || is_behind && destination.sibling.is_none();
    let values = Values::new(index);
    for block in usage::blocks_of(index, module, &destination.source) {
        let Some(instance) = Subject::instance_of(index, block) else { continue };
        let mut check =
            Check { values: &values, module, destination, instance: &instance, knows_all, findings: &mut findings };
        match destination.record(index.schemas, block.name(), destination.type_of(block)) {
            Some(record) => {
                check.body(record, &instance.holders, &mut Vec::new(), block.label(1).unwrap_or(block.key()));
                check.reads(record);
            }
            None => check.missing(block.label(1).unwrap_or(block.key()), &[], None),
        }
    }
    findings
}

struct Check<'c, 'i, 'a> {
    values: &'c Values<'i, 'a>,
    module: ModuleId,
    destination: &'c Destination,
    instance: &'c Instance<'i, 'a>,
    /// Whether a name that no schema has is wrong, and not merely unknown.
    knows_all: bool,
    findings: &'c mut Vec<Finding>,
}

impl<'a> Check<'_, '_, 'a> {
    fn reject(&mut self, at: Node, fault: String, help: impl Into<crate::rules::Text>) {
        let version = format!("{} {}", self.destination.source.name(), self.destination.describe_version());
        self.findings.push(error(at.place(), format!("{version} {fault}")).help(help));
    }

    /// Checks the bodies that make up one block. `at` is where to say that something is lacking.
    fn body(&mut self, record: Record, holders: &[Node<'a>], path: &mut Vec<&'a str>, at: Node<'a>) {
        let members: Vec<Member> = holders.iter().flat_map(|&holder| Member::all(holder)).collect();
        for &member in &members {
            let name = member.word().name();
            if path.is_empty() && self.instance.is_meta(name) || name == "//" {
                continue;
            }
            path.push(name);
            match record.field(name) {
                Some(field) => self.member(field, member, path),
                None => self.missing(member.word(), path, Some(record)),
            }
            path.pop();
        }
        // A provider's settings may come from the environment, or from a caller.
        if self.instance.block.name() == "provider"
            && path.is_empty()
            && members.iter().all(|it| self.instance.is_meta(it.word().name()))
        {
            return;
        }
        for (name, _) in record.fields().filter(|(_, field)| field.is_required()) {
            let is_given = |member: &Member| {
                member.word().name() == name && member.value().is_none_or(|value| value.kind() != Kind::Null)
            };
            if !members.iter().any(is_given)
                && (self.destination.sibling.is_none() || self.was_known(&[path, &[name][..]].concat()))
            {
                let full = [path, &[name][..]].concat();
                let help =
                    self.advice(&full).unwrap_or_else(|| "set it to the value that the object has now".to_owned());
                self.reject(at, format!("requires `{}`", full.join(".")), help);
            }
        }
    }

    fn member(&mut self, field: Field, member: Member<'a>, path: &mut Vec<&'a str>) {
        let (word, name) = (member.word(), path.join("."));
        let is_json = word.tree().is_json();
        // A value that never could be set must have been null.
        let could_be_set =
            || self.earlier_records().filter_map(|it| it.field_at(path.iter().copied())).any(Field::can_be_set);
        let is_set = |value: Node| value.kind() != Kind::Null && (constant::of(value).is_some() || could_be_set());
        match (member.value(), field.nested()) {
            _ if !field.can_be_set() && member.value().is_none_or(is_set) => {
                let help = self.advice(path).unwrap_or_else(|| "remove it".to_owned());
                self.reject(word, format!("does not let `{name}` be set"), help);
            }
            (Some(_), _) if field.is_block() && !is_json => {
                self.reject(word, format!("takes `{name}` as a block"), "write it without `=`")
            }
            (Some(value), _) if !field.is_block() => self.value(field, value, path),
            (None, None) => {
                let help = self.advice(path).unwrap_or_else(|| "write it with `=`".to_owned());
                self.reject(word, format!("takes `{name}` as an argument"), help);
            }
            (_, nested) => {
                let earlier = member.node().parent().children().take_while(|&other| other != member.node());
                let is_repeated =
                    matches!(member, Member::Block(_)) && earlier.into_iter().any(|other| other.name() == word.name());
                if field.is_single() && is_repeated {
                    self.reject(word, format!("takes only one `{name}` block"), "join them");
                }
                for (holder, nested) in member.holders().unwrap_or_default().into_iter().zip(nested.into_iter().cycle())
                {
                    self.body(nested, &[holder], path, word);
                }
            }
        }
    }

    fn value(&mut self, field: Field, value: Node<'a>, path: &[&'a str]) {
        let (wanted, misfits) = match field.ty() {
            Type::String | Type::Number | Type::Bool => {
                ("a single value", Kinds::SEQUENCE | Kinds::OBJECT | Kinds::MAP)
            }
            Type::List(_) | Type::Set(_) if !value.tree().is_json() => {
                ("a list", Kinds::PRIMITIVE | Kinds::OBJECT | Kinds::MAP)
            }
            Type::Map(_) => ("a map", Kinds::PRIMITIVE | Kinds::SEQUENCE),
            _ => return,
        };
        let literal = value.peel();
        let is_misspelled = literal.kind() == Kind::String
            && literal.string().is_some_and(|text| match field.ty() {
                Type::Bool => !matches!(&*text, "true" | "false" | "1" | "0"),
                Type::Number => text.parse::<f64>().is_err(),
                _ => false,
            });
        // Only a type that has changed is worth the cost of following a value.
        let is_followed = literal.kind() != Kind::String && self.has_changed_type(field, path)
            || matches!(literal.kind(), Kind::Tuple | Kind::Object) && wanted == "a single value";
        let is_misfit = match literal.kind() {
            Kind::String | Kind::Number | Kind::Bool => misfits.contains(Kinds::STRING),
            _ => {
                is_followed && {
                    let found = self.values.of(Site::new(self.module, value));
                    found.is(misfits) && !found.is_void()
                }
            }
        };
        if is_misfit || is_misspelled {
            let wanted = match field.ty() {
                Type::Bool => "`true` or `false`",
                Type::Number => "a number",
                _ => wanted,
            };
            let help = self.advice(path).unwrap_or_else(|| "change the value".to_owned());
            self.reject(value, format!("takes {wanted} for `{}`", path.join(".")), help);
        }
    }

    fn earlier_records(&self) -> impl Iterator<Item = Record<'static>> {
        let block = self.instance.block;
        let subject = schema::Subject::of_keyword(block.name());
        self.destination
            .schemas
            .iter()
            .rev()
            .skip(1)
            .filter_map(move |release| release.record(subject?, self.destination.type_of(block)))
    }

    fn has_changed_type(&self, field: Field, path: &[&str]) -> bool {
        let is_single = |field: Field| matches!(field.ty(), Type::String | Type::Number | Type::Bool);
        self.destination
            .recipes_for(self.instance.block)
            .iter()
            .any(|(_, recipe)| recipe.operations.iter().any(|it| it.path.last() == path[path.len() - 1]))
            && self
                .earlier_records()
                .filter_map(|record| record.field_at(path.iter().copied()))
                .any(|old| is_single(old) != is_single(field))
    }

    fn was_known(&self, path: &[&str]) -> bool {
        self.earlier_records().any(|record| path.is_empty() || record.field_at(path.iter().copied()).is_some())
    }

    /// Reports a name that `holder` lacks, or with an empty path a type that the provider lacks.
    fn missing(&mut self, at: Node, path: &[&str], holder: Option<Record>) {
        let was_known = self.was_known(path);
        // A provider that has more than its sibling may have kept what that one lost.
        if !self.knows_all && (!was_known || self.destination.sibling.is_some() && self.advice(path).is_none()) {
            return;
        }
        let name = if path.is_empty() { self.instance.block.label_name(0).to_owned() } else { path.join(".") };
        let similar =
            holder.zip(path.last()).and_then(|(holder, name)| nearest(name, holder.fields().map(|(name, _)| name)));
        let help = self.advice(path).unwrap_or_else(|| {
            let hint = similar.map_or(String::new(), |similar| format!("; the nearest name is `{similar}`"));
            match self
                .destination
                .schemas
                .last()
                .filter(|_| !was_known && !self.destination.is_supplied(self.values.index.schemas))
            {
                Some(release) => format!(
                    "see the provider's upgrade guide{hint}; if a release after {} has it, pass `--schema`",
                    release.version
                ),
                None => format!("see the provider's upgrade guide{hint}"),
            }
        });
        self.reject(at, format!("has no `{name}`"), help);
    }

    /// What the migration files say to do about a path.
    fn advice(&self, path: &[&str]) -> Option<String> {
        for (_, recipe) in self.destination.recipes_for(self.instance.block).into_iter().rev() {
            if let Some(change) = recipe.reshaping.type_change.as_ref().filter(|_| path.is_empty()) {
                return Some(format!("use `{}`", change.to));
            }
            if let Some(split) =
                recipe.reshaping.splits.iter().find(|split| split.parts.iter().any(|part| path == [part]))
            {
                return Some(format!("move it to a resource of type `{}`, and import that", split.to));
            }
            if let Some(split) =
                recipe.reshaping.splits.iter().find(|split| split.attributes.iter().any(|name| path == [name]))
            {
                return Some(format!("read it from a resource of type `{}`", split.to));
            }
            for operation in
                recipe.operations.iter().filter(|operation| operation.path.names().eq(path.iter().copied()))
            {
                match (&operation.action, operation.destination()) {
                    (_, Some(to)) | (Action::Attribute { to: Some(to), .. }, _) => return Some(format!("use `{to}`")),
                    (Action::Remove { otherwise: Some(help) } | Action::Require { message: Some(help) }, _) => {
                        return Some(help.clone());
                    }
                    (Action::Report(report) | Action::Attribute { report: Some(report), .. }, _) => {
                        return Some(report.message.clone());
                    }
                    _ => {}
                }
            }
        }
        None
    }

    /// Checks the attributes that are read from the instance.
    fn reads(&mut self, record: Record) {
        let (index, block) = (self.values.index, self.instance.block);
        let Some((symbol, _)) = Symbol::declared_by(block) else { return };
        let mut is_passed_on = false;
        for reference in index.references(self.module, symbol) {
            let mut steps = reference.step.later_siblings().filter(|step| step.role() == Role::Step).peekable();
            while steps.next_if(|step| step.kind() != Kind::Field).is_some() {}
            is_passed_on |= steps.peek().is_none();
            self.steps(record, steps.collect());
        }
        if is_passed_on {
            for found in Flow::new(index, Goal::Keys).uses_of_instances(Site::new(self.module, block)) {
                if let (Effect::Entered(Step::Field(name)), []) = (&found.effect, &found.path[..])
                    && record.field(name).is_none()
                    && self.was_known(&[name])
                    && !found.is_attempted()
                    && !found.site.node.parent().calls("lookup")
                {
                    self.missing(found.site.node, &[name], Some(record));
                }
            }
        }
    }

    /// Follows the steps of a reference, from its first attribute on.
    fn steps(&mut self, record: Record, steps: Vec<Node<'a>>) {
        let (mut ty, mut path) = (Type::Record(record), Vec::new());
        let mut is_in_legacy_splat = false;
        for step in steps {
            is_in_legacy_splat |= step.parent().children().any(|part| part.kind() == Kind::LegacySplat);
            ty = match (ty, step.kind()) {
                // After `.*`, a bracket indexes the list that the splat makes.
                (_, Kind::Index) if is_in_legacy_splat => return,
                (Type::Record(holder), Kind::Field) => {
                    path.push(step.text());
                    match holder.field(step.text()) {
                        Some(field) => field.ty(),
                        // `try` hides the loss of an attribute, but not the change of value that comes of it.
                        None if step.is_in_try_or_can() && !self.was_known(&path) => return,
                        None => return self.missing(step, &path, Some(holder)),
                    }
                }
                (Type::List(element), Kind::Index | Kind::LegacyIndex | Kind::Splat | Kind::LegacySplat)
                | (Type::Set(element), Kind::Splat | Kind::LegacySplat) => element.ty(),
                (Type::Set(_), Kind::Index | Kind::LegacyIndex) => {
                    let fault = format!("makes `{}` a set, which has no index", path.join("."));
                    return self.reject(step, fault, "pick the element with a `for` expression, or use `one(...)`");
                }
                (Type::List(_) | Type::Set(_), Kind::Field) => {
                    let fault = format!("makes `{}` a list, which has no `{}`", path.join("."), step.text());
                    return self.reject(step, fault, "put `[0]` before it");
                }
                _ => return,
            };
        }
    }
}
