//! How a value moves on from the argument that it is assigned to.

use super::{Effect, Flow, Goal, Layer, Step, Trail};
use crate::analysis::{Parameter, Site, Symbol, SymbolKind, Target, Ty, targets_in};
use crate::syntax::{Kind, Node};
use crate::workspace::FileKind;

impl<'a> Flow<'_, 'a> {
    /// `site` is the value of an attribute.
    pub(super) fn assigned(&mut self, site: Site<'a>, trail: Trail<'a>) {
        let attribute = site.node.parent();
        let (name, owner, block) = (attribute.name(), attribute.owner(), attribute.top_level());
        let is_direct = owner == block;
        let is_config = self.index.workspace.file(attribute.file()).kind == FileKind::Config;
        match (block.name(), name) {
            ("locals", _) if is_direct && is_config => {
                self.follow_references(site.module, Symbol::new(SymbolKind::Local, name), &trail)
            }
            ("locals", _) if is_direct => {
                let locals = targets_in(attribute.tree().root()).filter_map(|(_, target)| target.reference());
                for local in locals.filter(|local| local.symbol == Symbol::new(SymbolKind::Local, name)) {
                    self.after_step(site.at(local.step), trail.clone());
                }
            }
            (_, "depends_on") if is_direct => {}
            (_, "replace_triggered_by" | "expect_failures" | "target") if !is_config || owner.name() == "lifecycle" => {
            }
            ("import" | "removed", "to" | "from") => {}
            ("module", _) if is_direct && self.index.sets_variable(site.module, attribute) => self.passed(site, trail),
            (_, "for_each") if is_direct || owner.name() == "dynamic" => self.repeated(site, trail),
            ("output", "value") if is_direct => self.returned(site, trail),
            // 0.11 wrote maps as blocks.
            ("locals" | "module" | "output", _) if !is_direct && self.index.is_legacy(site.module) => {
                self.assigned(site.at(owner.value()), trail.inside(Layer::Field(name)));
            }
            _ => match self.index.parameter(site.at(attribute)) {
                Parameter::Unknown if !is_direct && matches!(self.index.parameter(site.at(owner)).ty(), Ty::Map(_)) => {
                    self.assigned(site.at(owner.value()), trail.inside(Layer::Field(name)));
                }
                Parameter::Unknown if block.label(0).is_some_and(|ty| ty.name() == "terraform_data") => {
                    self.record(site, &trail, Effect::Stored);
                }
                Parameter::Unknown if matches!(block.name(), "resource" | "data" | "provider") => {
                    self.record(site, &trail, Effect::Undescribed)
                }
                Parameter::Unknown => {
                    self.record(site, &trail, Effect::Opaque("used in a way that tfmigrate cannot follow"))
                }
                parameter => self.convert(site, trail, &parameter.ty()),
            },
        }
    }

    /// Into a variable of a called module.
    fn passed(&mut self, site: Site<'a>, trail: Trail<'a>) {
        let (attribute, block) = (site.node.parent(), site.node.top_level());
        let variable = Symbol::new(SymbolKind::Variable, attribute.name());
        let callee = block.label(0).and_then(|label| self.index.callee(site.module, label.name()));
        let Some(callee) = callee.filter(|&callee| !self.index.is_broken(callee)) else {
            return self.record(site, &trail, Effect::Opaque("passed to a module outside this repository"));
        };
        let ty = self
            .index
            .scope(callee)
            .argument(variable, "type")
            .filter(|_| !self.index.is_legacy(callee))
            .map_or(Ty::Any, Ty::read);
        let part = trail.layers.iter().try_rfold(&ty, |ty, layer| match (ty, layer) {
            (Ty::Any, _) => Some(ty),
            (_, Layer::Field(name)) => self.field_of(ty, name),
            _ => ty.element(),
        });
        match part {
            Some(part @ Ty::Object(_)) if self.goal == Goal::Keys => {
                return self.record(site, &Trail::default(), Effect::Converted(part.clone()));
            }
            Some(part) if part.has_any() => {
                if ty != Ty::Any {
                    self.record(site, &trail, Effect::Unified(Vec::new()));
                }
                if let (Goal::Everything, Ty::List(_) | Ty::Set(_) | Ty::Map(_)) = (self.goal, part) {
                    let step = if matches!(part, Ty::Map(_)) { Step::Key } else { Step::Position };
                    self.record(site, &trail, Effect::Entered(step));
                }
            }
            _ => return self.convert(site, trail, &ty),
        }
        for exit in self.take_in(callee, variable, &trail, true) {
            self.follow_instances(site.at(block), exit);
        }
    }

    /// Out through an output, to the callers.
    fn returned(&mut self, site: Site<'a>, trail: Trail<'a>) {
        let output = site.node.top_level();
        let layer = Layer::Field(output.label_name(0));
        if self.is_in_call {
            return self.found.exits.push(trail.inside(layer));
        }
        if self.index.is_root(site.module) {
            self.record(site, &trail, Effect::Exported);
        }
        let trail = trail.inside(layer);
        let calls = self.index.calls.to(site.module).iter().map(|call| Site::new(call.caller, call.block));
        for call in calls.chain(self.index.calls.perhaps_to(site.module)) {
            self.follow_instances(call, trail.clone());
        }
    }

    /// Into `each`, or the iterator of a `dynamic` block.
    fn repeated(&mut self, site: Site<'a>, trail: Trail<'a>) {
        let block = site.node.parent().owner();
        if block.is_top_level() {
            self.record(site, &trail, Effect::Repeats);
        }
        let (mut reads_keys, mut elements) = (block.is_top_level(), Vec::new());
        for (name, _) in
            targets_in(block).filter(|(_, target)| matches!(target, Target::Iterator(own) if *own == block))
        {
            let step = name.later_siblings().next().filter(|_| name.parent().kind() == Kind::Traversal);
            match step.and_then(Node::step_key).map(Node::name) {
                Some("key") => reads_keys = true,
                Some("value") => elements.extend(step),
                _ => {
                    self.record(site.at(name), &trail, Effect::Opaque("used through the iterator of a `dynamic` block"))
                }
            }
        }
        self.iterate(site, trail, reads_keys, elements);
    }
}
