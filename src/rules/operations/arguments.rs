//! The operations that leave an argument where it is: set, default, remove, require and report.

use serde_json::Value;

use super::formula::is_null;
use super::members::{BY_HAND, Member, Stop, check_computed_keys};
use super::nulls::null_case;
use super::pass::{Pass, Truth};
use super::path::EACH;
use super::selector::are_alike;
use super::{Action, Formula, Report, constant};
use crate::analysis::{Index, Site, Symbol, SymbolKind, targets_in};
use crate::rules::Severity;
use crate::rules::snippet::Snippet;
use crate::syntax::parens::Slot;
use crate::syntax::{Code, Kind, Node};
use crate::workspace::ModuleId;

impl<'d> Pass<'d, '_, '_> {
    pub fn set(&mut self, value: &Formula, overwrites: bool) -> Result<(), Stop<'d>> {
        let path = self.operation.path.parts();
        let reach = self.reach(self.operation.path.parent())?;
        let ends = reach.holders.into_iter().map(|holder| (holder, path.len().saturating_sub(1)));
        for (holder, depth) in ends.chain(reach.dead_ends) {
            let rest: Vec<&str> = path[depth..].iter().map(String::as_str).collect();
            let members = if let [name] = rest[..] { Member::named(holder, name) } else { Vec::new() };
            if rest.contains(&EACH) || if members.is_empty() { value.mentions("old") } else { !overwrites } {
                continue;
            }
            if !overwrites {
                check_computed_keys(holder, rest[0])?;
            }
            let mut new = self.fill(value, holder, &members)?;
            match self.condition(holder, &members)? {
                Truth::Known(true) => {}
                Truth::Known(false) => continue,
                Truth::Depends(condition) => {
                    let (condition, otherwise) =
                        match members.last().and_then(|member| null_case(member.value()?, &condition)) {
                            Some(parts) => parts,
                            None => (condition, super::members::value_of(&members)?),
                        };
                    let otherwise = otherwise.fitted(Slot::CONDITION);
                    let [condition, then] = [&condition, &new].map(|code| code.fitted(Slot::CONDITION));
                    new = super::formula::code(&format!("{condition} ? {then} : {otherwise}"));
                }
            }
            let old = members.last().and_then(|member| member.value());
            if old.zip(Snippet::of(&new)).is_some_and(|(old, new)| is_spelled_alike(old, new.node())) {
                continue;
            }
            if is_null(&new) && value.node().kind() != Kind::Null {
                self.discard(&members);
                continue;
            }
            let blocks = (depth + 1..path.len()).take_while(|&end| self.is_block(&path[..end])).count();
            self.editor.set_path(holder, &rest, blocks, new).map_err(|error| Stop::of(&error, holder))?;
        }
        Ok(())
    }

    /// Whether a place that could set the argument does not.
    pub fn is_unset(&self) -> Result<bool, Stop<'d>> {
        Ok(!self.holders_without()?.is_empty())
    }

    fn holders_without(&self) -> Result<Vec<Node<'d>>, Stop<'d>> {
        let path = &self.operation.path;
        let mut lacking = Vec::new();
        for holder in self.reach(path.parent())?.holders {
            let is_absent = Member::named(holder, path.last()).is_empty();
            if is_absent && !matches!(self.condition(holder, &[])?, Truth::Known(false)) {
                lacking.push(holder);
            }
        }
        Ok(lacking)
    }

    pub fn require(&mut self, message: Option<&str>) -> Result<(), Stop<'d>> {
        for holder in self.holders_without()? {
            let reason = format!("the new version requires `{}`", self.operation.path);
            let help = message.unwrap_or("add what is required as you change the version by hand");
            self.reports.push((Severity::Error, Stop::new(holder, reason, help)));
        }
        Ok(())
    }

    pub fn report_absence(&mut self, report: &Report) -> Result<(), Stop<'d>> {
        for holder in self.holders_without()? {
            let help = "set it to the value that the object has now";
            self.reports.push((report.severity, Stop::new(holder, &report.message, help)));
        }
        Ok(())
    }

    pub fn report(&mut self, report: &Report) -> Result<(), Stop<'d>> {
        let path = &self.operation.path;
        let found = if path.parts().is_empty() { vec![(self.root(), Vec::new())] } else { self.occurrences()? };
        for (holder, members) in found {
            if !matches!(self.condition(holder, &members)?, Truth::Known(false)) {
                let at = members.first().map_or(holder, |member| member.word());
                self.reports.push((report.severity, Stop::new(at, &report.message, "")));
            }
        }
        Ok(())
    }

    pub fn remove(&mut self, otherwise: Option<&str>) -> Result<(), Stop<'d>> {
        let path = &self.operation.path;
        let is_gone = matches!(self.operation.action, Action::Remove { .. });
        for (holder, members) in self.occurrences()? {
            let at = members[0].word();
            // To a provider, null is the same as nothing.
            let has_no_effect = is_gone && !self.bench.instance().is_call() && Self::is_null(&members);
            let is_removed = match self.condition(holder, &members)? {
                _ if has_no_effect => true,
                Truth::Known(holds) => holds,
                Truth::Depends(condition) if is_gone => match self.holds_for_every_value(&condition) {
                    Some(name) => {
                        let reason = format!("`{path}` is gone, so `{name}` no longer has an effect on it");
                        self.reports.push((Severity::Note, Stop::new(at, reason, "")));
                        true
                    }
                    None => false,
                },
                Truth::Depends(_) => self.applies(holder, &members)?,
            };
            if is_removed {
                self.discard(&members);
            } else if is_gone {
                let reason = format!("the new version has no `{path}`");
                self.reports.push((Severity::Error, Stop::new(at, reason, otherwise.unwrap_or(BY_HAND))));
            }
        }
        Ok(())
    }

    /// The one variable or local that `condition` reads, if it holds for each value that the tree gives to that.
    fn holds_for_every_value(&self, condition: &Code) -> Option<String> {
        let (name, outcomes) = self.outcomes(condition)?;
        (!outcomes.is_empty() && outcomes.iter().all(|&holds| holds == Some(true))).then_some(name)
    }

    pub fn holds_for_some_value(&self, condition: &Code) -> bool {
        self.outcomes(condition).is_some_and(|(_, outcomes)| outcomes.contains(&Some(true)))
    }

    /// The one variable or local that `condition` reads, and whether it holds for each value of that, where that is known.
    fn outcomes(&self, condition: &Code) -> Option<(String, Vec<Option<bool>>)> {
        let (index, condition) = (self.bench.index, Snippet::of(condition)?);
        let mut symbols = targets_in(condition.node()).map(|(_, target)| Some(target.reference()?.symbol));
        let symbol = symbols.next()??;
        if symbols.any(|other| other != Some(symbol)) || self.bench.instance().unit.is_some() {
            return None;
        }
        let mut values: Vec<Option<Value>> = Vec::new();
        for &module in index.sharers(self.bench.instance().block) {
            add_values(index, module, symbol, 0, &mut values);
        }
        let is_gone = matches!(self.operation.action, Action::Remove { .. });
        let holds = |value: &Option<Value>| {
            let value = value.as_ref()?;
            let whole = |reference: Node| (reference.children().count() == 2).then(|| value.clone());
            match constant::evaluate(condition.node(), &whole) {
                Some(result) => constant::as_bool(&result),
                None => (is_gone && value.is_null() && !self.bench.instance().is_call()).then_some(true),
            }
        };
        Some((symbol.to_string(), values.iter().map(holds).collect()))
    }
}

/// Adds each value that the tree gives to a variable or local, and `None` for one that is not constant.
fn add_values(index: &Index, module: ModuleId, symbol: Symbol, depth: usize, values: &mut Vec<Option<Value>>) {
    const MAX_DEPTH: usize = 4;
    let given: Vec<Site> = match symbol.kind {
        SymbolKind::Local => {
            index.declarations(module, symbol).iter().map(|local| Site::new(module, local.value())).collect()
        }
        SymbolKind::Variable => {
            // Without a default, someone outside the tree may have to give it.
            if index.has_unread_caller(module) || index.scope(module).argument(symbol, "default").is_none() {
                values.push(None);
            }
            index.sources(module, symbol.name).iter().map(|source| source.value()).collect()
        }
        _ => return values.push(None),
    };
    for Site { module, node } in given {
        let is_plain = node.peel().kind() == Kind::Traversal && node.peel().children().count() == 2;
        match targets_in(node).next().and_then(|(_, target)| target.reference()) {
            Some(passed) if is_plain && depth < MAX_DEPTH && index.scope(module).declares(passed.symbol) => {
                add_values(index, module, passed.symbol, depth + 1, values);
            }
            _ => values.push(constant::of(node)),
        }
    }
}

/// Whether writing `new` in place of `old` would change nothing but layout.
fn is_spelled_alike(old: Node, new: Node) -> bool {
    are_alike(old, new) && constant::of(old) == constant::of(new)
}
