//! The expression that gives what one instance of a `template_file` or a `null_data_source` gave.

use std::collections::BTreeMap;

use super::local::Replacement;
use crate::analysis::{Kinds, Site, Target, Values, targets_in};
use crate::rules::operations::constant;
use crate::rules::providers::{Obstacle, imports};
use crate::rules::snippet::Snippet;
use crate::syntax::parens::Slot;
use crate::syntax::{Argument, Code, Edit, Editor, Kind, Node, Patch, Role, Span, literal};
use crate::workspace::version::Version;

const FIRST_WITH_TEMPLATESTRING: Version = Version::new(1, 9, 0);

impl<'a> Replacement<'_, 'a> {
    /// `value` as the string that the provider made of it.
    fn string(&self, values: &Values<'_, 'a>, value: Node<'a>) -> Code {
        let is_text = matches!(value.peel().kind(), Kind::String | Kind::Template | Kind::Heredoc);
        match constant::of(value) {
            Some(constant @ (serde_json::Value::Number(_) | serde_json::Value::Bool(_))) => {
                Code::string(&constant.to_string())
            }
            _ if is_text || values.of(Site::new(self.module, value)).is(Kinds::STRING) => Code::of(value.peel()),
            _ => Code::call("tostring", [Code::of(value.peel())]),
        }
    }

    /// An argument that was a map of strings, with each value converted as it was.
    fn strings(&self, name: &str) -> Result<Code, Obstacle> {
        let values = Values::new(self.index);
        let Some(map) = self.block.value_of(name).map(Node::peel).filter(|map| map.kind() != Kind::Null) else {
            return Ok(Code::name("{}"));
        };
        let unwritable = |_| Obstacle::new("it cannot be copied", map.place());
        if map.kind() != Kind::Object {
            if values.of(Site::new(self.module, map)).element().is(Kinds::STRING) {
                return Ok(Code::of(map));
            }
            return Code::parse(&format!(
                "{{ for name, text in {} : name => tostring(text) }}",
                Code::of(map).fitted(Slot::CONDITION)
            ))
            .map_err(unwritable);
        }
        let mut editor = Editor::new();
        for item in Argument::all_in(map) {
            let converted = self.string(&values, item.value());
            if converted != Code::of(item.value().peel()) {
                editor.replace(item.value(), converted);
            }
        }
        let edited = editor.finish().map_err(|error| Obstacle::new(error.to_string(), error.place))?;
        let edits: Vec<Edit> =
            edited.edits.into_iter().map(|(_, edit)| edit).filter(|edit| map.span().contains(edit.span)).collect();
        Code::parse(&Patch::excerpt(map.tree().text(), map.span(), &edits).replace("\r\n", "\n")).map_err(unwritable)
    }

    pub fn inputs(&self) -> Result<Code, Obstacle> {
        Ok(Code::call("tomap", [self.strings("inputs")?]))
    }

    pub fn rendering(&self) -> Result<Code, Obstacle> {
        let Some(template) = self.block.value_of("template").map(Node::peel) else {
            return Self::stop("it has no `template`", self.block.key());
        };
        if let Some(path) = path_of(template) {
            // A template that is read late may be one that another resource writes.
            if let Some(order) = self
                .block
                .entry("depends_on")
                .filter(|order| order.text().contains("_file.") || order.text().contains("null_resource."))
            {
                return Self::stop("a local cannot use `depends_on` to wait for its file", order.key());
            }
            return Ok(Code::call("templatefile", [path, self.strings("vars")?]));
        }
        if let Some(plain) = self.inlined(template) {
            return Ok(plain);
        }
        let is_reference = template.kind() == Kind::Traversal
            && template.children().all(|part| !matches!(part.kind(), Kind::Splat | Kind::LegacySplat));
        if !is_reference {
            return Self::stop("its template is computed", template);
        }
        for root in self.index.roots_of(self.module) {
            imports::check_version(self.index, root, "`templatestring`", &FIRST_WITH_TEMPLATESTRING)?;
        }
        Ok(Code::call("templatestring", [Code::of(template), self.strings("vars")?]))
    }

    /// A template that is written out, as a plain one with its variables put in.
    fn inlined(&self, template: Node<'a>) -> Option<Code> {
        let values = Values::new(self.index);
        let mut vars = BTreeMap::new();
        match self.block.value_of("vars").map(Node::peel) {
            Some(map) if map.kind() != Kind::Object => return None,
            map => {
                for item in map.into_iter().flat_map(Argument::all_in) {
                    vars.insert(item.name()?, item.value());
                }
            }
        }
        let texts: Vec<Span> = match template.kind() {
            Kind::String => vec![template.name_span()],
            Kind::Template | Kind::Heredoc => {
                template.descendants().filter(|part| part.kind() == Kind::Text).map(Node::span).collect()
            }
            // With no variables, a computed template can only be its own text.
            _ => return (vars.is_empty() && template.is_call()).then(|| self.string(&values, template)),
        };
        let source = template.tree().text();
        let unescaped = |&span: &Span| Edit::replace(span, span.of(source).replace("$${", "${").replace("%%{", "%{"));
        let opened = Patch::excerpt(source, template.span(), &texts.iter().map(unescaped).collect::<Vec<_>>());
        let opened = Snippet::parse(&opened.replace("\r\n", "\n")).ok()?;
        let mut edits = Vec::new();
        for (name, target) in targets_in(opened.node()) {
            if name.parent().kind() == Kind::Traversal || matches!(target, Target::Loop(_)) {
                continue;
            }
            let (given, slot) = (*vars.get(name.text())?, name.parent());
            edits.push(match given.peel().string() {
                Some(text)
                    if slot.kind() == Kind::Interpolation
                        && !slot.text().contains('~')
                        && text.chars().all(|c| c.is_alphanumeric() || "-_./:".contains(c))
                        && !text.is_empty() =>
                {
                    Edit::replace(slot.span(), literal::escape(&text))
                }
                // Between other text, a value becomes a string anyway.
                _ if slot.kind() == Kind::Interpolation && opened.node().wrapped().is_none() => {
                    Edit::replace(name.span(), Code::of(given.peel()).fitted(Slot::ELEMENT))
                }
                _ => Edit::replace(name.span(), self.string(&values, given).fitted(Slot::of(name))),
            });
        }
        Code::parse(&Patch::excerpt(opened.node().tree().text(), opened.node().span(), &edits)).ok()
    }
}

/// The path of a template that is read from a file, or from one of two.
fn path_of(template: Node) -> Option<Code> {
    let template = template.peel();
    if template.calls("file") {
        return template.arguments().next().map(|path| Code::of(path.peel()));
    }
    let condition = template.find(Role::Condition).filter(|_| template.kind() == Kind::Conditional)?;
    let paths: Vec<Code> = template.all(Role::Branch).map(path_of).collect::<Option<_>>()?;
    let [condition, yes, no] =
        [&Code::of(condition), paths.first()?, paths.last()?].map(|code| code.fitted(Slot::CONDITION));
    Code::parse(&format!("{condition} ? {yes} : {no}")).ok()
}
