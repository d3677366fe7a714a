//! What the names in a module stand for.

use super::pattern::HOLE;
use super::{Frame, Resolver, Term};
use crate::analysis::{Origin, Symbol, SymbolKind, Target};
use crate::syntax::Node;
use crate::workspace::{ModuleId, with_slashes};

impl<'a> Resolver<'_, 'a> {
    pub(super) fn in_module(
        &self,
        module: ModuleId,
        name: Node<'a>,
        target: Target<'a>,
    ) -> Option<(Vec<Term<'a>>, Node<'a>)> {
        let (index, frame) = (self.index, Frame::Module(module));
        if let Target::Symbol(reference) = target {
            let terms = match reference.symbol.kind {
                SymbolKind::Local => {
                    let locals = index.in_force(module, reference.symbol);
                    locals.first()?;
                    locals.iter().flat_map(|local| self.terms(&frame, local.value())).collect()
                }
                SymbolKind::Variable if self.trusts_defaults => self.variable(module, reference.symbol)?,
                _ => return None,
            };
            return Some((terms, reference.step));
        }
        let step = name.later_siblings().next()?;
        let folder = |module| Term::Text(with_slashes(&index.workspace.module(module).dir));
        let terms = match (target, name.text(), step.step_key()?.name()) {
            (Target::Iterator(block), _, "key") => self.keys(&self.terms(&frame, block.value_of("for_each")?)),
            (Target::Iterator(block), _, "value") => self.elements(&self.terms(&frame, block.value_of("for_each")?)),
            (_, "path", "module") => vec![folder(module)],
            (_, "path", "root" | "cwd") => index.roots_of(module).into_iter().map(folder).collect(),
            _ => return None,
        };
        Some((terms, step))
    }

    fn variable(&self, module: ModuleId, variable: Symbol<'a>) -> Option<Vec<Term<'a>>> {
        let index = self.index;
        let sources = index.sources(module, variable.name);
        let count = |origin| sources.iter().filter(|source| source.origin == origin).count();
        let is_always_passed = !index.is_root(module) && count(Origin::Caller) >= index.calls.to(module).len();
        let mut terms = Vec::new();
        for source in sources {
            let value = source.value();
            match source.origin {
                Origin::Default if is_always_passed => {}
                // An empty default is a way to say that the value comes from elsewhere.
                Origin::Default if value.node.text() == "\"\"" => terms.push(Term::Text(HOLE.to_owned())),
                Origin::Default | Origin::VarFile | Origin::Caller | Origin::Atmos => {
                    terms.extend(self.terms(&Frame::Module(value.module), value.node));
                }
                Origin::Component => terms.push(Term::Unknown(value.node)),
                Origin::Test | Origin::Terragrunt => {}
            }
        }
        for unit in index.units().running(module).take(self.fuel.get()) {
            terms.extend(self.field(&self.inputs(&unit.config), variable.name));
        }
        let settings = index.command_line_values(module, variable.name);
        terms.extend(settings.iter().map(|setting| Term::Text(setting.text.as_deref().unwrap_or(HOLE).to_owned())));
        (!terms.is_empty()).then_some(terms)
    }
}
