//! Outputs.

use rustc_hash::FxHashSet;

use super::coerce::Want;
use super::maps::by_name;
use super::rewriter::Rewriter;
use super::stringify::Purpose;
use crate::analysis::{Reference, Site, SymbolKind, Traits, Upstream, Value};
use crate::syntax::{Kind, Node, layout};
use crate::workspace::ModuleId;

impl<'a> Rewriter<'_, '_, 'a> {
    pub fn outputs(&mut self, root: Node<'a>) {
        let sensitive = if self.is_legacy { self.sensitive_outputs(root) } else { FxHashSet::default() };
        root.entries_named("output").for_each(|block| self.output(block, &sensitive));
    }

    fn output(&mut self, block: Node<'a>, sensitive: &FxHashSet<Node<'a>>) {
        for entries in by_name(block, |entry| entry.name() == "value") {
            match entries[0].name() {
                "value" => self.output_value(block, &entries, sensitive),
                "sensitive" => self.expression(entries[0].value(), Want::CONDITION),
                _ => {}
            }
        }
    }

    fn output_value(&mut self, block: Node<'a>, entries: &[Node<'a>], sensitive: &FxHashSet<Node<'a>>) {
        let value = entries[0].value();
        self.assignment(entries, Want::Anything);
        if !self.is_legacy {
            return;
        }
        let nested = value.descendants().filter(|node| {
            matches!(node.kind(), Kind::Object | Kind::Body) && *node != value && node.parent().is_entry()
        });
        for map in nested.collect::<Vec<_>>() {
            self.differs(map, "0.11 put a map that is nested in an output into a list");
            self.note(
                map.parent().key(),
                "0.11 put a map that is nested in an output into a list; that is kept",
                "remove the brackets once nothing reads it that way",
            );
            if entries.len() == 1 && map.parent().label(0).is_none() {
                self.surround(self.mark(), map.span(), "[", "]");
            }
        }
        if !self.index.sharers(block).iter().any(|&module| self.index.is_root(module)) {
            return;
        }
        // A `bool` is a better output than "1", unless another stack reads it as text.
        let held = self.value_of(value);
        let has_readers = || self.index.states().readers_of(self.module).next().is_some();
        if held.holds(&Value::is_mixed_digit) || held.holds(&|part| part.has(Traits::DIGIT)) && has_readers() {
            self.stringify(value, Purpose::Digits);
        }
        let is_marked = block.value_of("sensitive").is_some_and(is_on);
        if !is_marked && sensitive.contains(&value) {
            self.note(
                block.label(0).unwrap_or(block),
                "this output holds a sensitive value, so today it must be marked `sensitive`",
                "read it with `terraform output -raw`",
            );
            match block.entry("sensitive") {
                Some(flag) => self.replace(flag.value().span(), "true"),
                None => self.edits.extend(layout::insert_entry(block, entries.first().copied(), "sensitive = true")),
            }
        }
    }

    /// The values of this file's outputs that are made from something sensitive, in any root that has the file.
    fn sensitive_outputs(&self, root: Node<'a>) -> FxHashSet<Node<'a>> {
        let values = root.entries_named("output").filter_map(|output| output.value_of("value"));
        let roots = self.index.sharers(root).iter().filter(|&&module| self.index.is_root(module));
        let starts: Vec<Site> =
            roots.flat_map(|&module| values.clone().map(move |value| Site::new(module, value))).collect();
        let tainted = Upstream::of(self.index, starts.iter().copied())
            .dependents_of(|module, reference| self.is_sensitive(module, reference));
        starts.into_iter().filter(|start| tainted.contains(start)).map(|start| start.node).collect()
    }

    fn is_sensitive(&self, module: ModuleId, reference: Reference<'a>) -> bool {
        if reference.symbol.kind == SymbolKind::Module {
            let flag = self
                .index
                .output_read_by(module, reference)
                .and_then(|(callee, output)| self.index.scope(callee).argument(output, "sensitive"));
            return flag.is_some_and(is_on);
        }
        let Some(&block) =
            self.index.declarations(module, reference.symbol).first().filter(|_| reference.symbol.kind.has_type())
        else {
            return false;
        };
        self.index.records(Site::new(module, block)).any(|mut record| {
            for key in reference.step.later_siblings().filter_map(Node::step_key) {
                match record.field(key.name()) {
                    Some(field) if field.is_sensitive() => return true,
                    Some(field) if field.nested().is_some() => record = field.nested().unwrap_or(record),
                    _ => break,
                }
            }
            false
        })
    }
}

fn is_on(flag: Node) -> bool {
    matches!(flag.name(), "true" | "1")
}
