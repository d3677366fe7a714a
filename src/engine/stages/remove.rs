//! Removes a declaration by name, or all that are unused.

use rayon::prelude::*;

use super::renames::{may_declare, place_for};
use crate::analysis::{Index, Symbol, SymbolKind};
use crate::engine::Error;
use crate::engine::session::Session;
use crate::rules::remove::{self, RULE};
use crate::rules::{Finding, Severity, suggestion};
use crate::workspace::{Folders, ModuleId};

pub struct RemoveRequest {
    pub kind: SymbolKind,
    pub folders: Folders,
    /// `None` asks for all that are unused.
    pub name: Option<String>,
}

impl Session<'_> {
    pub fn remove(&mut self, request: &RemoveRequest) -> Result<(), Error> {
        let mut modules = self.project.modules_in(&request.folders)?;
        self.read_surroundings(request.name.as_deref());
        if let Some(name) = &request.name {
            return self.remove_named(request, &modules, name);
        }
        // What was read only by what has gone is unused in turn.
        while !modules.is_empty() && !self.has_quit() {
            let index = self.project.index();
            let wanted: Vec<_> =
                modules.par_iter().map(|&module| (module, remove::unread(&index, module, request.kind))).collect();
            let proposals = remove::propose(&index, &wanted, true);
            let workspace = index.workspace;
            // A variable's removal can only leave a caller's unused, and an output's only a callee's.
            let is_linked = |module| !index.calls.to(module).is_empty() || !index.calls.made_by(module).is_empty();
            modules.retain(|&module| matches!(request.kind, SymbolKind::Local | SymbolKind::Data) || is_linked(module));
            let near = |module: ModuleId| {
                let callers = index.calls.to(module).iter().map(|call| call.caller).chain([module]);
                callers.flat_map(|module| workspace.module(module).members.iter().map(|member| member.file)).collect()
            };
            let files: Vec<Vec<_>> = modules.iter().map(|&module| near(module)).collect();
            drop(index);
            let changed = self.settle(proposals, |_| false)?;
            let mut files = files.iter();
            modules.retain(|_| files.next().is_some_and(|files| files.iter().any(|file| changed.contains(file))));
        }
        Ok(())
    }

    fn remove_named(&mut self, request: &RemoveRequest, modules: &[ModuleId], name: &str) -> Result<(), Error> {
        let (index, kind) = (self.project.index(), request.kind);
        let declared = |&module: &ModuleId| {
            let symbols = may_declare(index.workspace, module, name).then(|| named(&index, module, kind, name))?;
            (!symbols.is_empty()).then_some((module, symbols))
        };
        let wanted: Vec<_> = modules.par_iter().filter_map(declared).collect();
        let place = place_for(&index, modules[0], kind, request.folders.is_glob());
        let proposals = match &wanted[..] {
            [] if request.folders.is_glob() => {
                let message = format!("no module that matches has {} `{name}`", kind.keyword());
                vec![Finding::new(&RULE, Severity::Note, place, message).into()]
            }
            [] => {
                let names: Vec<&str> = index.scope(modules[0]).symbols(kind).map(|symbol| symbol.name).collect();
                let message = format!("{} has no {} `{name}`", index.workspace.describe(modules[0]), kind.keyword());
                vec![Finding::new(&RULE, Severity::Error, place, message).help(suggestion(name, names)).into()]
            }
            _ if wanted.iter().any(|(_, symbols)| symbols.len() > 1) => {
                let message = format!("more than one data source is named `{name}`");
                vec![
                    Finding::new(&RULE, Severity::Error, place, message)
                        .help(format!("write it as `TYPE.{name}`"))
                        .into(),
                ]
            }
            _ => remove::propose(&index, &wanted, false),
        };
        drop(index);
        self.settle(proposals, |_| false).map(drop)
    }
}

/// `name` may be written as a reference is: `var.region`, `data.aws_ami.base`, `aws_ami.base`.
fn named<'a>(index: &Index<'a>, module: ModuleId, kind: SymbolKind, name: &str) -> Vec<Symbol<'a>> {
    let is_meant = |symbol: &Symbol| name.ends_with(symbol.name) && format!(".{symbol}").ends_with(&format!(".{name}"));
    index.scope(module).symbols(kind).filter(is_meant).collect()
}
