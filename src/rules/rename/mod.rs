//! Renames: a declaration, and every reference to it in the root, or nothing.

pub(super) mod address;
mod alias;
pub(super) mod change;
mod checks;
pub(super) mod doubts;
pub(super) mod keys;
mod mentions;
pub(super) mod output;
mod propose;
mod provider;
mod published;
pub(super) mod readme;
pub mod terragrunt;
pub(super) mod variable;

use std::fmt;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Group, Rule};
use crate::analysis::{Index, Symbol, SymbolKind};
use crate::workspace::ModuleId;
pub use alias::Alias;
pub use propose::{Renamer, forced_variable, references};

pub static RULE: Rule = Rule {
    name: "rename",
    group: Group::Migrations,
    summary: "Make the renames that migration files ask for",
    explanation: "Runs `migrations/*.migration.hcl` in file-name order. A rename whose old name is still declared is \
        made. One that is done has any stale references repaired, such as those of a branch that was merged later. \
        The example assumes a migration that renames the local `env` to `environment`.",
    before: "locals {\n  env  = \"prod\"\n  name = \"api-${local.env}\"\n}\n",
    after: "locals {\n  environment = \"prod\"\n  name        = \"api-${local.environment}\"\n}\n",
    ..Rule::DEFAULT
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rename {
    pub module: ModuleId,
    pub kind: SymbolKind,
    /// The type of a resource or data source.
    pub ty: String,
    pub from: String,
    pub to: String,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct RenameOptions {
    pub alias: Alias,
    /// Also rename the outputs of callers that pass this one on under the same name.
    pub cascade: bool,
    /// The renames come from a migration file, and so may have been made by other means.
    pub is_recorded: bool,
}

/// What the code says of a rename.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Pending,
    Done,
    /// Done, with the old output kept beside the new one.
    Aliased,
    Conflict,
    Unknown,
}

impl Rename {
    /// Reads names as users write them: `main`, `aws_vpc.main`, `var.region`.
    pub fn new(index: &Index, module: ModuleId, kind: SymbolKind, from: &str, to: &str) -> Result<Self, String> {
        let prefix = if kind == SymbolKind::Variable { "var." } else { &format!("{}.", kind.keyword()) };
        let [from, to] = [from, to].map(|name| name.strip_prefix(prefix).unwrap_or(name));
        let [(old_type, from), (new_type, to)] =
            [from, to].map(|name| name.split_once('.').filter(|_| kind.has_type()).unwrap_or(("", name)));
        let named = |name| {
            let symbols = kind.has_type().then(|| index.scope(module).symbols(kind)).into_iter().flatten();
            symbols.filter(move |symbol| symbol.name == name).map(|symbol| symbol.ty)
        };
        let types: Vec<&str> = named(if named(from).next().is_some() { from } else { to }).collect();
        let ty = match (old_type, new_type, &types[..]) {
            ("", "", [only]) => only,
            ("", "", [first, _, ..]) => {
                return Err(format!("`{from}` is the name of more than one block; write it as `{first}.{from}`"));
            }
            (ty, "", _) | ("", ty, _) => ty,
            _ if old_type == new_type => old_type,
            _ => {
                return Err(format!(
                    "`{old_type}` cannot become `{new_type}`, as a rename keeps the type; give only the new name"
                ));
            }
        };
        Ok(Self { module, kind, ty: ty.to_owned(), from: from.to_owned(), to: to.to_owned() })
    }

    /// To the search for references, a removal is such a rename, and so is the question where a name is used.
    pub fn to_no_name(module: ModuleId, symbol: Symbol) -> Self {
        Self { module, kind: symbol.kind, ty: symbol.ty.to_owned(), from: symbol.name.to_owned(), to: String::new() }
    }

    pub fn old(&self) -> Symbol<'_> {
        Symbol { kind: self.kind, ty: &self.ty, name: &self.from }
    }

    pub fn renamed(&self) -> Symbol<'_> {
        Symbol { name: &self.to, ..self.old() }
    }

    /// `name` as a migration file spells it.
    pub fn qualified(&self, name: &str) -> String {
        if self.ty.is_empty() { name.to_owned() } else { format!("{}.{name}", self.ty) }
    }

    pub fn status(&self, index: &Index, options: RenameOptions) -> Status {
        let scope = index.scope(self.module);
        match (scope.declares(self.old()), scope.declares(self.renamed())) {
            (true, false) => Status::Pending,
            (false, true) => Status::Done,
            (true, true) if alias::exists(scope, self, options.is_recorded || options.alias == Alias::Drop) => {
                Status::Aliased
            }
            (true, true) => Status::Conflict,
            (false, false) => Status::Unknown,
        }
    }
}

impl fmt::Display for Rename {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} `{}` to `{}`", self.kind.keyword(), self.qualified(&self.from), self.to)
    }
}

/// Adds the renames that `renames` bring with them: in modules that share the declaring file and,
/// on request, in callers that pass an output on.
pub fn complete(index: &Index, mut renames: Vec<Rename>, options: RenameOptions) -> Vec<Rename> {
    let mut seen: FxHashSet<Rename> = renames.iter().cloned().collect();
    let (mut next, mut shared) = (0, FxHashSet::default());
    while let Some(rename) = renames.get(next).cloned() {
        let declarations =
            [rename.old(), rename.renamed()].into_iter().flat_map(|symbol| index.declarations(rename.module, symbol));
        let sharers =
            declarations.filter(|&&block| shared.insert(block)).flat_map(|&block| index.sharers(block)).copied();
        let reexports = if options.cascade { output::reexports(index, &rename) } else { Vec::new() };
        let callers = reexports.into_iter().map(|site| site.module);
        renames.extend(
            sharers
                .chain(callers)
                .map(|module| Rename { module, ..rename.clone() })
                .filter(|more| seen.insert(more.clone())),
        );
        next += 1;
    }
    renames
}

/// The sets of renames that can each be made by itself. No rename is in two.
pub fn complete_each(index: &Index, groups: Vec<Vec<Rename>>, options: RenameOptions) -> Vec<Vec<Rename>> {
    // Most bring no other with them, and no other brings them.
    let stands_alone = |rename: &Rename| {
        let mut declarations =
            [rename.old(), rename.renamed()].into_iter().flat_map(|symbol| index.declarations(rename.module, symbol));
        rename.kind != SymbolKind::Output && declarations.all(|&block| index.sharers(block).len() == 1)
    };
    let is_complete: Vec<bool> = groups.par_iter().map(|group| group.iter().all(stands_alone)).collect();
    let incomplete = groups.iter().zip(&is_complete).filter(|(_, is_complete)| !**is_complete);
    let mut pending: FxHashSet<Rename> = incomplete.flat_map(|(group, _)| group).cloned().collect();
    // An alias repeats its output's value, in which a called module's output may be renamed too.
    let may_get_alias = |module| {
        options.alias == Alias::Keep
            || index.states().readers_of(module).next().is_some()
            || index.units().running(module).next().is_some()
    };
    let mut complete_groups = Vec::new();
    for (mut group, is_complete) in groups.into_iter().zip(is_complete) {
        if is_complete {
            complete_groups.extend((!group.is_empty()).then_some(group));
            continue;
        }
        group.retain(|rename| pending.remove(rename));
        let mut next = 0;
        while let Some(rename) =
            group.get(next).filter(|rename| rename.kind == SymbolKind::Output && !pending.is_empty()).cloned()
        {
            let calls = index.calls.to(rename.module).iter().chain(index.calls.made_by(rename.module));
            let neighbours =
                calls.filter(|call| may_get_alias(call.caller)).flat_map(|call| [call.caller, call.callee]);
            group.extend(neighbours.filter_map(|module| pending.take(&Rename { module, ..rename.clone() })));
            next += 1;
        }
        let group = complete(index, group, options);
        group.iter().for_each(|rename| _ = pending.remove(rename));
        complete_groups.extend((!group.is_empty()).then_some(group));
    }
    complete_groups
}
