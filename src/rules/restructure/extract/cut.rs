//! What goes into the other module, and which module that is.

use std::path::{Path, PathBuf};

use globset::Glob;
use rustc_hash::FxHashSet;

use super::{RULE, Request};
use crate::analysis::{Index, Symbol, SymbolKind, repetition, targets_in};
use crate::rules::rename::change::Change;
use crate::rules::restructure::{copied_folder, entanglement, given_up, is_shared, label_of};
use crate::rules::{Finding, Severity, suggestion};
use crate::syntax::{Node, Place, literal};
use crate::workspace::{FileKind, ModuleId};

const KINDS: [SymbolKind; 3] = [SymbolKind::Resource, SymbolKind::Data, SymbolKind::Module];
const NEW_FOLDER: &str = "extract into a new folder";

pub struct Cut<'i, 'a> {
    pub index: &'i Index<'a>,
    pub module: ModuleId,
    pub into: PathBuf,
    /// The label of the call.
    pub name: String,
    pub existing: Option<Existing<'a>>,
    /// What was asked for, in the order of the code, and the block of each.
    pub symbols: Vec<Symbol<'a>>,
    pub blocks: Vec<Node<'a>>,
    /// The locals that only those read.
    pub locals: Vec<Node<'a>>,
    members: FxHashSet<Node<'a>>,
}

/// A module that is there already, and its call.
#[derive(Clone, Copy)]
pub struct Existing<'a> {
    pub module: ModuleId,
    pub call: Node<'a>,
}

impl<'i, 'a> Cut<'i, 'a> {
    pub fn choose(index: &'i Index<'a>, request: &Request) -> Result<Self, Box<Finding>> {
        let (workspace, module) = (index.workspace, request.module);
        let start = Place::start_of(workspace.module(module).members[0].file);
        let error = |message: String, help: String| Finding::new(&RULE, Severity::Error, start, message).help(help);
        let existing = match workspace.module_at(&request.into) {
            None => None,
            Some(callee) => match index.calls.made_by(module).iter().find(|call| call.callee == callee) {
                Some(call) => Some(Existing { module: callee, call: call.block }),
                None => {
                    let message =
                        format!("{} does not call {}", workspace.describe(module), workspace.describe(callee));
                    return Err(error(message, NEW_FOLDER.to_owned()).into());
                }
            },
        };
        let name = match (existing, request.name) {
            (Some(existing), _) => existing.call.label_name(0).to_owned(),
            (None, Some(name)) => name.to_owned(),
            (None, None) => {
                request.into.file_name().unwrap_or_default().to_string_lossy().replace(['-', ' ', '.'], "_")
            }
        };
        if !literal::is_identifier(&name) || request.name.is_some_and(|asked| asked != name) {
            let help = match existing {
                Some(_) => format!("the module is called as `{name}` already; leave `--name` out"),
                None => "give `--name` a name of letters, digits and `_` that starts with a letter".to_owned(),
            };
            return Err(error(format!("the call cannot be named `{}`", request.name.unwrap_or(&name)), help).into());
        }

        let declared = |module| -> Vec<(String, Symbol<'a>)> {
            let symbols = KINDS.into_iter().flat_map(|kind| index.scope(module).symbols(kind));
            symbols.map(|symbol| (symbol.to_string(), symbol)).collect()
        };
        let mut candidates = declared(module);
        candidates.retain(|&(_, symbol)| existing.is_none() || symbol != Symbol::new(SymbolKind::Module, &name));
        let mut symbols = Vec::new();
        for address in request.addresses {
            let glob = Glob::new(address).ok().map(|glob| glob.compile_matcher());
            let matches = |(own, _): &&(String, Symbol)| glob.as_ref().is_some_and(|glob| glob.is_match(own));
            let before = symbols.len();
            symbols.extend(candidates.iter().filter(matches).map(|&(_, symbol)| symbol));
            let is_done = existing.is_some_and(|existing| declared(existing.module).iter().any(|own| matches(&own)));
            if symbols.len() == before && !is_done {
                let help = suggestion(address, candidates.iter().map(|(own, _)| &**own));
                return Err(error(format!("{} has no `{address}`", workspace.describe(module)), help).into());
            }
        }
        if symbols.is_empty() {
            let message = format!("all of that is in {} already", workspace.relative(&request.into));
            return Err(Finding::new(&RULE, Severity::Note, start, message).into());
        }
        let block = |symbol: Symbol| index.declarations(module, symbol)[0];
        symbols.sort_by_key(|&symbol| block(symbol).place());
        symbols.dedup();
        let blocks: Vec<Node> = symbols.iter().map(|&symbol| block(symbol)).collect();
        let (members, into) = (blocks.iter().copied().collect(), request.into.clone());
        let mut cut = Self { index, module, into, name, existing, symbols, blocks, locals: Vec::new(), members };
        cut.take_locals();
        Ok(cut)
    }

    fn take_locals(&mut self) {
        let (index, module) = (self.index, self.module);
        let mut pending = self.blocks.clone();
        while let Some(member) = pending.pop() {
            for symbol in targets_in(member).filter_map(|(_, target)| Some(target.reference()?.symbol)) {
                let &[local] = index.declarations(module, symbol) else { continue };
                let goes_along = symbol.kind == SymbolKind::Local
                    && !self.members.contains(&local)
                    && entanglement(index, module, symbol).is_none()
                    && !self.is_declared_there(symbol)
                    && !index.unread_code(module).any(|code| code.text().contains(symbol.name))
                    && index.references(module, symbol).iter().all(|reference| self.holds(reference.step));
                if goes_along {
                    self.members.insert(local);
                    self.locals.push(local);
                    pending.push(local);
                }
            }
        }
        self.locals.sort_by_key(|local| local.place());
    }

    pub fn dir(&self) -> &'a Path {
        &self.index.workspace.module(self.module).dir
    }

    pub fn members(&self) -> impl Iterator<Item = Node<'a>> {
        self.blocks.iter().chain(&self.locals).copied()
    }

    pub fn holds(&self, node: Node<'a>) -> bool {
        node.ancestors().any(|outer| self.members.contains(&outer))
    }

    pub fn takes(&self, symbol: Symbol) -> bool {
        self.index.declarations(self.module, symbol).iter().any(|node| self.members.contains(node))
    }

    pub fn is_declared_there(&self, symbol: Symbol) -> bool {
        self.existing.is_some_and(|existing| self.index.scope(existing.module).declares(symbol))
    }

    /// The call, as a reference names it.
    pub fn call(&self) -> Symbol<'_> {
        Symbol::new(SymbolKind::Module, &self.name)
    }

    /// Refuses if the other module cannot take the blocks.
    pub fn check(&self, change: &mut Change<'_, '_, 'a>) {
        let index = self.index;
        for unit in index.with_callers(self.module).into_iter().flat_map(|module| index.units().running(module)) {
            if let Some((folder, source)) = copied_folder(index, unit).zip(unit.source())
                && !self.into.starts_with(folder)
            {
                let help = "put `//` in that source after a folder that holds both modules";
                change.refuse("Terragrunt would not copy the other module along", source.place(), help);
            }
        }
        if let Some(existing) = self.existing {
            return self.check_existing(change, existing);
        }
        let help = "choose another name with `--name`";
        if let Some(&taken) = index.declarations(self.module, self.call()).first() {
            change.refuse(format!("there is a `{}` already", self.call()), label_of(taken), help);
        }
        for from in given_up(index, self.module, &self.call().to_string()) {
            change.refuse(
                format!("`{}` is the old address in a `moved` or `removed` block", self.call()),
                from.place(),
                help,
            );
        }
    }

    fn check_existing(&self, change: &mut Change<'_, '_, 'a>, Existing { module, call }: Existing<'a>) {
        let index = self.index;
        let others = index.calls.to(module).iter().map(|other| other.block).filter(|&block| block != call);
        let doubtful = index.calls.perhaps_to(module).map(|site| site.node);
        for other in others.chain(doubtful).chain(index.tests().blocks(module).first().copied()) {
            change.refuse("this loads that module too, and would get the blocks", other.key().place(), NEW_FOLDER);
        }
        if index.is_root(module) || index.is_broken(module) || index.has_unread_caller(module) {
            let reason = "that module is also a root module, or a file of it or of a caller cannot be read";
            change.refuse(reason, label_of(call), NEW_FOLDER);
        }
        if let Some(argument) = repetition(index.declarations(self.module, self.call())) {
            change.refuse("each instance of the call would get the blocks", argument.place(), NEW_FOLDER);
        }
        if let Some((reason, node)) = entanglement(index, self.module, self.call()) {
            change.refuse(reason, label_of(node), NEW_FOLDER);
        }
        for tree in index.workspace.trees(module, FileKind::Config) {
            let is_written = ["main.tf", "variables.tf", "outputs.tf", "versions.tf"]
                .iter()
                .any(|name| index.workspace.file(tree.file()).is_named(name));
            if is_written && is_shared(index, module, tree.root()) {
                change.refuse("other modules have this file too", Place::start_of(tree.file()), NEW_FOLDER);
            }
        }
        for &symbol in &self.symbols {
            let help = "give it another name first, with `tfmigrate rename`";
            for &taken in index.declarations(module, symbol) {
                change.refuse(format!("that module has a `{symbol}` already"), label_of(taken), help);
            }
            let inside = given_up(index, module, &symbol.to_string());
            for from in inside.into_iter().chain(given_up(index, self.module, &format!("{}.{symbol}", self.call()))) {
                change.refuse(
                    format!("`{symbol}` is the old address in a `moved` or `removed` block there"),
                    from.place(),
                    help,
                );
            }
        }
    }
}
