//! Keeps the effect of `depends_on` across the cut, and refuses a cut that would make a cycle.
//!
//! Values alone make none: Terraform orders each variable and each output of a module by itself.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Extraction;
use super::graph::{Awaited, declaration_around};
use super::ports::Port;
use super::reading::Reading;
use crate::analysis::{Reference, SymbolKind};
use crate::rules::restructure::{Purpose, listed_in, steps_after};
use crate::syntax::{Edit, Node, Role};

impl<'a> Extraction<'_, '_, 'a> {
    pub(super) fn keep_order(&mut self, inward: &[Reference<'a>], outward: &[Reference<'a>]) {
        let waits = |all: &[Reference<'a>]| -> Vec<Reference<'a>> {
            all.iter().copied().filter(|reference| Purpose::of(reference.traversal()) == Purpose::DependsOn).collect()
        };
        self.wait_inside(&waits(inward));
        self.wait_outside(&waits(outward));
        self.check_existing_call();
    }

    /// The call waits for what all the blocks wait for. Anything else comes in as a variable, which
    /// holds back only the block that names it.
    fn wait_inside(&mut self, references: &[Reference<'a>]) {
        let (cut, index) = (self.cut, self.cut.index);
        // A module that configures a provider cannot be under `depends_on`, and a call may lead to one.
        let call_can_wait = cut.existing.is_none() && cut.blocks.iter().all(|block| block.name() != "module");
        let mut is_awaited_by_all = FxHashMap::default();
        let mut removed = FxHashSet::default();
        for &reference in references {
            let traversal = reference.traversal();
            let Some(&target) = index.declarations(cut.module, reference.symbol).first() else { continue };
            let awaits = |&block: &Node<'a>| Awaited::by(index, cut.module, [block]).includes(target);
            // `module.a.b` waits for one output, and must not come to wait for the whole call.
            let is_block = !matches!(reference.symbol.kind, SymbolKind::Variable | SymbolKind::Local)
                && Reading::of(cut, reference).fields.is_empty();
            if call_can_wait
                && is_block
                && *is_awaited_by_all.entry(target).or_insert_with(|| cut.blocks.iter().all(awaits))
            {
                let address = reference.symbol.to_string();
                self.awaited.extend((!self.awaited.contains(&address)).then_some(address));
                removed.insert(element_of(traversal));
            } else {
                let port = Port::reading(self.change.values, cut, &Reading::of(cut, reference));
                let name = self.variables.add(port);
                self.edit(traversal, Edit::replace(traversal.span(), format!("var.{name}")));
            }
        }
        let lists: FxHashSet<Node> = removed.iter().map(|element| element.parent()).collect();
        for list in lists {
            let (gone, kept): (Vec<Node>, Vec<Node>) = list.children().partition(|element| removed.contains(element));
            match listed_in(gone[0]).filter(|_| kept.is_empty()) {
                Some(argument) => self.inner.remove(argument),
                None => gone.into_iter().for_each(|element| self.inner.remove(element)),
            }
        }
    }

    fn wait_outside(&mut self, references: &[Reference<'a>]) {
        let (cut, index) = (self.cut, self.cut.index);
        let needed = Awaited::by(index, cut.module, cut.members().chain(cut.existing.map(|existing| existing.call)));
        let mut lists = FxHashSet::default();
        for &reference in references {
            let (traversal, waiter) = (reference.traversal(), reference.step.top_level());
            // A data source that waits for more is read later, and leaves more unknown in a plan.
            let may_read_data = matches!(waiter.name(), "data" | "module" | "check");
            let waits_for_all = || {
                let awaited = Awaited::by(index, cut.module, [waiter]);
                cut.existing.is_none() && cut.blocks.iter().all(|&block| awaited.includes(block))
            };
            if may_read_data && !waits_for_all() && cut.existing.is_none_or(|existing| existing.call != waiter) {
                let name = self.outputs.add(Port::reading(self.change.values, cut, &Reading::of(cut, reference)));
                self.edit(traversal, Edit::replace(traversal.span(), format!("{}.{name}", cut.call())));
            } else if let Some(chain) = needed.chain_to(waiter) {
                self.refuse_cycle(chain, &cut.call().to_string(), traversal);
            } else if lists.insert(element_of(traversal).parent()) {
                self.edit(traversal, Edit::replace(traversal.span(), cut.call().to_string()));
            } else {
                self.change.editor.remove(element_of(traversal));
            }
        }
    }

    /// What waits for all of a module, and what that module waits for, now concern the new blocks too.
    fn check_existing_call(&mut self) {
        let (cut, index) = (self.cut, self.cut.index);
        let Some(existing) = cut.existing else { return };
        let needed = Awaited::by(index, cut.module, cut.members());
        for reference in index.references(cut.module, cut.call()) {
            let chain = needed.chain_to(declaration_around(reference.step));
            if let Some(chain) = chain.filter(|_| steps_after(reference.step).is_empty()) {
                self.refuse_cycle(chain, &cut.call().to_string(), reference.traversal());
            }
        }
        let Some(list) = existing.call.value_of("depends_on") else { return };
        let awaited = Awaited::by(index, cut.module, [list]);
        if let Some(mut chain) = cut.blocks.iter().find_map(|&block| awaited.chain_to(block)) {
            chain[0] = cut.call().to_string();
            self.refuse_cycle(chain, &cut.call().to_string(), list);
        } else if cut.blocks.iter().any(|block| block.name() != "resource") {
            self.change.refuse(
                "this would delay reading data sources until `apply`",
                list.place(),
                "extract into a new folder",
            );
        }
    }

    /// Each of `chain` waits for the next, and at `place` the last would wait for `whole`.
    pub(super) fn refuse_cycle(&mut self, chain: Vec<String>, whole: &str, place: Node) {
        let reason = format!("this would wait for all of `{whole}`, in a cycle: {} -> {whole}", chain.join(" -> "));
        self.change.refuse(reason, place.place(), "extract all the blocks of the cycle, or leave the first one out");
    }
}

fn element_of(traversal: Node<'_>) -> Node<'_> {
    traversal.ancestors().find(|node| node.role() == Role::Member).unwrap_or(traversal)
}
