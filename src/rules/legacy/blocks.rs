//! The walk over blocks, and blocks that were written as maps.

use rustc_hash::FxHashSet;

use super::coerce::Want;
use super::maps::by_name;
use super::rewriter::Rewriter;
use crate::analysis::dialect::is_map_as_block;
use crate::analysis::{Kinds, Parameter, Symbol, SymbolKind, Ty, USUAL_MAPS};
use crate::syntax::literal::{is_identifier, quote};
use crate::syntax::{Kind, Node, Span, layout};

impl<'a> Rewriter<'_, '_, 'a> {
    pub fn configuration(&mut self, root: Node<'a>) {
        for block in root.entries() {
            match block.name() {
                "variable" => self.variable(block),
                "module" => self.module_call(block),
                "locals" => self.arguments(block, &|_, _| Ty::Any),
                "resource" | "data" | "provider" => {
                    self.body(block);
                    self.provisioners(block);
                }
                "terraform" => self.terraform_block(block),
                "atlas" => self.error(
                    block.key(),
                    "the `atlas` block was removed in Terraform 0.12",
                    "remove it, and configure a `remote` backend if one is needed",
                ),
                _ => {}
            }
        }
        self.outputs(root);
    }

    /// A body in which everything is an argument, of the type that `type_of` gives for its name.
    pub fn arguments(&mut self, block: Node<'a>, type_of: &dyn Fn(&Self, &'a str) -> Ty) {
        for entries in by_name(block, |entry| entry.kind() == Kind::Block) {
            if entries[0].kind() != Kind::Block || is_map_as_block(self.index, self.site(entries[0])) {
                // Only a bracket or a block can be the wrong shape for a variable.
                let matters = entries[0].value().kind() == Kind::Tuple;
                let ty = if matters { type_of(self, entries[0].name()) } else { Ty::Any };
                self.assignment(&entries, Want::of(&ty));
            }
        }
    }

    fn module_call(&mut self, block: Node<'a>) {
        let callee = block.label(0).and_then(|label| self.index.callee(self.module, label.name()));
        if let Some(source) = block.value_of("source").filter(|_| callee.is_some()) {
            let is_bare =
                !source.name().starts_with(['.', '/']) && (self.is_legacy || source.name().matches('/').count() != 2);
            if is_bare || matches!(source.name(), "." | "..") {
                self.proves_legacy();
                self.insert(
                    if is_bare { source.span().start() + 1 } else { source.span().end() - 1 },
                    if is_bare { "./" } else { "/" },
                );
            }
            // 0.11 ignored the version of a local module.
            self.edits.extend(block.entry("version").map(layout::delete_entry));
        }
        for entry in block
            .entries()
            .filter(|entry| {
                self.is_legacy && callee.is_none() && matches!(entry.name(), "count" | "for_each" | "depends_on")
            })
            .collect::<Vec<_>>()
        {
            self.differs(entry, "0.11 passed this to a variable of the module");
            let message = format!(
                "in 0.11 `{}` was a variable of this module; today Terraform takes it for itself",
                entry.name()
            );
            self.error(entry.key(), message, "move to a version of the module that has renamed the variable");
        }
        self.arguments(block, &|this, name| {
            let declaration = callee.and_then(|callee| {
                Some((callee, *this.index.declarations(callee, Symbol::new(SymbolKind::Variable, name)).first()?))
            });
            match declaration {
                Some((callee, variable)) if this.index.is_legacy(callee) => this.outer_type(variable),
                Some((_, variable)) => variable
                    .value_of("type")
                    .map(Ty::read)
                    .filter(|ty| !this.is_legacy || matches!(ty, Ty::Map(_)))
                    .unwrap_or(Ty::Any),
                None => Ty::Any,
            }
        });
    }

    /// The body of a resource, a provider, or a block nested in one.
    pub fn body(&mut self, block: Node<'a>) {
        let is_map = |entry: Node<'a>| {
            entry.kind() == Kind::Block && (is_map_as_block(self.index, self.site(entry)) || self.is_likely_map(entry))
        };
        let maps: FxHashSet<Node> = block.entries().filter(|&entry| is_map(entry)).collect();
        for entries in by_name(block, |entry| entry.name() == "lifecycle" || maps.contains(&entry)) {
            let entry = entries[0];
            match entry.kind() {
                _ if entries.len() > 1 && entry.name() == "lifecycle" => {
                    self.proves_legacy();
                    self.merged(&entries, &mut Self::body);
                    if entry.value().kind() == Kind::Object {
                        self.replace(entry.key().span().until(entry.value().span()), " ");
                    }
                }
                Kind::Block if !maps.contains(&entry) => {
                    self.report_if_undecided(entry);
                    self.body(entry);
                }
                // In code that runs today, only a collection or a count can be wrong for its argument.
                _ if !self.is_legacy && entry.name() != "count" && !may_be_misshapen(entry.value()) => {
                    self.expression(entry.value(), Want::Anything);
                }
                _ => self.argument_or_blocks(&entries),
            }
        }
    }

    fn argument_or_blocks(&mut self, entries: &[Node<'a>]) {
        let (entry, site) = (entries[0], self.site(entries[0]));
        let parameter = self.index.parameter(site);
        let record = match &parameter {
            Parameter::Field(field) if self.is_legacy || self.index.is_always(site, |field| field.is_block()) => {
                field.nested()
            }
            _ => None,
        };
        let value = entry.value();
        let has_odd_key = |map: Node| map.entries().any(|item| !is_identifier(item.name()));
        if (record.is_some() || matches!(parameter, Parameter::CoreBlock))
            && let Some(map) =
                value.children().chain([value]).find(|&map| map.kind() == Kind::Object && has_odd_key(map))
        {
            return self.error(
                map,
                "this must become a block, but one of its keys is no valid name",
                "correct the key",
            );
        }
        let is_literal = value.kind() == Kind::Object
            || value.kind() == Kind::Tuple && value.children().all(|element| element.kind() == Kind::Object);
        let is_only_a_block = matches!(&parameter, Parameter::CoreBlock)
            || matches!(&parameter, Parameter::Field(field) if field.is_block());
        match (record, &parameter) {
            (Some(_), _) | (_, Parameter::CoreBlock)
                if is_literal
                    && (is_only_a_block || value.kind() == Kind::Object || value.children().next().is_some()) =>
            {
                self.as_blocks(entry)
            }
            (Some(record), _) if !is_literal => {
                let has_a_literal =
                    value.kind() == Kind::Tuple && value.children().any(|item| item.kind() == Kind::Object);
                if !is_only_a_block && !has_a_literal {
                    let help = format!("to remove them all, write `{} = []`", entry.name());
                    self.note(
                        entry.key(),
                        "an empty list removed all of these; today no blocks leave them as they are",
                        help,
                    );
                }
                self.as_dynamic(entry, record);
            }
            _ if matches!(entry.name(), "depends_on" | "provider") && entry.owner().is_top_level() => {}
            _ if entry.name() == "ignore_changes" => self.ignored_changes(entry),
            _ if entry.name() == "environment"
                && self.is_legacy
                && Symbol::declared_by(entry.owner()).is_some_and(|(symbol, _)| symbol.reads_state()) =>
            {
                self.replace(entry.key().span(), "workspace");
                self.expression(value, Want::TEXT);
            }
            _ if entry.name() == "count" && entry.owner().is_top_level() => self.expression(value, Want::INTEGER),
            _ => {
                self.report_if_undecided(entry);
                let ty = parameter.ty();
                let is_settled = || {
                    matches!(parameter, Parameter::Core(_))
                        || self.index.is_always(site, |field| Ty::of_field(field) == ty)
                };
                let ty = if self.is_legacy || value.kind() != Kind::Tuple || is_settled() { ty } else { Ty::Any };
                let mark = self.mark();
                self.assignment(entries, Want::of(&ty));
                // 0.11 let a lone string stand for a list of one.
                if self.is_legacy
                    && matches!(ty, Ty::List(_) | Ty::Set(_))
                    && self.value_of(value).is(Kinds::PRIMITIVE)
                    && value.kind() != Kind::Heredoc
                {
                    self.surround(mark, value.span(), "[", "]");
                }
            }
        }
    }

    /// `a = { }` and `a = [{ }, { }]` become one block for each map.
    fn as_blocks(&mut self, entry: Node<'a>) {
        self.proves_legacy();
        let (value, tree) = (entry.value(), entry.tree());
        let maps: Vec<Node> = if value.kind() == Kind::Object { vec![value] } else { value.children().collect() };
        let (Some(first), Some(last)) = (maps.first(), maps.last()) else {
            return self.edits.push(layout::delete_entry(entry));
        };
        let line_break = self.line_break(entry, 0);
        let comments =
            |gap: Span| tree.comments_in(gap).iter().map(|comment| comment.of(tree.text())).collect::<Vec<_>>();
        let header =
            |gap: Span| comments(gap).into_iter().chain([entry.name()]).collect::<Vec<_>>().join(&line_break) + " ";
        let opening = Span::new(entry.span().start(), first.span().start());
        self.replace(opening, header(opening));
        for pair in maps.windows(2) {
            let gap = pair[0].span().until(pair[1].span());
            self.replace(gap, format!("{}{line_break}{}", layout::newline(tree.text()), header(gap)));
        }
        let closing = Span::new(last.span().end(), value.span().end());
        self.replace(
            closing,
            comments(closing).iter().map(|comment| format!("{line_break}{comment}")).collect::<String>(),
        );
        maps.into_iter().for_each(|map| self.as_body(entry, map));
    }

    /// Puts each item of an object on a line of its own, with no comma and no quotes.
    fn as_body(&mut self, entry: Node<'a>, map: Node<'a>) {
        let (tree, mut end) = (map.tree(), map.span().start() + 1);
        for (item, start) in
            map.entries().map(|item| (Some(item), item.span().start())).chain([(None, map.span().end() - 1)])
        {
            let gap = Span::new(end, start);
            let is_code = |&(offset, _): &(usize, &str)| {
                !tree.comments_in(gap).iter().any(|comment| comment.range().contains(&(end + offset)))
            };
            let comma = gap
                .of(tree.text())
                .match_indices(',')
                .find(is_code)
                .map(|(offset, _)| Span::at(end + offset).first_byte());
            comma.into_iter().for_each(|comma| self.replace(comma, ""));
            if !gap.of(tree.text()).contains('\n') && map.entries().next().is_some() {
                let spaces = Span::new(end + gap.of(tree.text()).trim_end().len(), start);
                self.replace(spaces, self.line_break(entry, usize::from(item.is_some())));
            }
            if let Some(item) = item {
                let becomes_block = matches!(self.index.parameter(self.site(item)), Parameter::Field(field) if field.nested().is_some());
                if item.key().kind() == Kind::String && !becomes_block {
                    self.replace(item.key().span(), item.name().to_owned());
                }
                end = item.span().end();
            }
        }
        self.body(map);
    }

    fn has_no_schema(&self, entry: Node<'a>) -> bool {
        self.is_legacy
            && entry.owner().is_top_level()
            && matches!(self.index.parameter(self.site(entry)), Parameter::Unknown)
            && self.index.records(self.site(entry.owner())).next().is_none()
    }

    fn is_likely_map(&self, block: Node<'a>) -> bool {
        USUAL_MAPS.contains(&block.name()) && self.has_no_schema(block)
    }

    /// Without a schema, nothing tells a map from a block, or a boolean argument from a string one.
    fn report_if_undecided(&mut self, entry: Node<'a>) {
        let doubt = match entry.value().kind() {
            Kind::Body if self.is_likely_map(entry) => "is taken for a map by its name",
            Kind::Body => "is left as a block, but may be a map",
            Kind::Object if entry.entries().all(|item| is_identifier(item.name())) => {
                "is left as a map, but may be a block"
            }
            Kind::Bool => "is left as a boolean; if it takes a string, 0.11 passed \"1\" or \"0\"",
            _ => return,
        };
        if self.has_no_schema(entry) {
            let message = format!("no schema describes `{}`: `{}` {doubt}", entry.owner().label_name(0), entry.name());
            self.note(
                entry.key(),
                message,
                "pass the provider's schema with `--schema`, or check with `terraform validate`",
            );
        }
    }

    /// 0.11 ignored every attribute whose name began with an item. Today an item must be one.
    fn ignored_changes(&mut self, entry: Node<'a>) {
        let Some(record) = self.index.records(self.site(entry.top_level())).next().filter(|_| self.is_legacy) else {
            return;
        };
        let (index, resource) = (self.index, self.site(entry.top_level()));
        let meant_by = |item: Node| {
            let name =
                item.name().split(['.', '[']).next().filter(|_| item.kind() == Kind::String && item.name() != "*")?;
            let fields =
                record.fields().map(|(field, _)| field).filter(|field| field.starts_with(name.trim_end_matches('*')));
            index
                .records(resource)
                .all(|record| record.field(name).is_none())
                .then(|| fields.map(quote).collect::<Vec<_>>())
        };
        for item in entry.value().children().filter(|_| entry.value().kind() == Kind::Tuple) {
            match meant_by(item) {
                None => {}
                Some(meant) if meant.is_empty() => {
                    self.note(
                        item,
                        "the resource has no such attribute, so this had no effect; it is removed",
                        "add the attribute that was meant, if any",
                    );
                    self.edits.push(layout::delete_element(item, |other| meant_by(other).is_some()));
                }
                Some(meant) => self.replace(item.span(), meant.join(", ")),
            }
        }
    }
}

/// Whether a value is of a form that 0.11 took for another: a map for a block, or a list for its elements.
fn may_be_misshapen(value: Node) -> bool {
    match value.kind() {
        Kind::Tuple => {
            value.children().next().is_none()
                || value.children().any(|element| !matches!(element.kind(), Kind::String | Kind::Number))
        }
        kind => matches!(kind, Kind::Object | Kind::Body) || value.wrapped().is_some(),
    }
}
