//! Renames: a declaration, and every reference to it in the root, or nothing.

mod address;
mod alias;
pub(super) mod change;
mod checks;
pub(super) mod keys;
mod mentions;
mod output;
mod readme;
pub mod terragrunt;
mod variable;

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Finding, Group, Proposal, Rule, Severity};
use crate::analysis::{Index, Site, Symbol, SymbolKind, Values};
use crate::syntax::Place;
use crate::workspace::ModuleId;
pub use alias::Alias;
use change::Change;
use checks::{check_names, refuse_for_unread_files};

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
        let named =
            |name| index.scope(module).symbols(kind).filter(move |symbol| symbol.name == name).map(|symbol| symbol.ty);
        let types: Vec<&str> = named(if named(from).next().is_some() { from } else { to }).collect();
        let ty = match (old_type, new_type, &types[..]) {
            ("", "", [only]) => only,
            ("", "", [first, _, ..]) => {
                return Err(format!("several types have a `{from}`; write it as `{first}.{from}`"));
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
    let mut next = 0;
    while let Some(rename) = renames.get(next).cloned() {
        let declarations =
            [rename.old(), rename.renamed()].into_iter().flat_map(|symbol| index.declarations(rename.module, symbol));
        let sharers = declarations.flat_map(|&block| index.sharers(block)).copied();
        let callers = output::reexports(index, &rename).into_iter().map(|site| site.module).filter(|_| options.cascade);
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

/// One change that makes all of `renames`, or the reasons why not. `None` if nothing is left to do.
///
/// `asked_at` is where to report a name that is not declared.
pub fn propose<'a>(index: &Index<'a>, renames: &[Rename], options: RenameOptions, asked_at: Place) -> Option<Proposal> {
    let first = renames.first()?;
    let declaration = [first.old(), first.renamed()]
        .into_iter()
        .find_map(|symbol| Symbol::declared_by(*index.declarations(first.module, symbol).first()?));
    let place = declaration.map_or(asked_at, |(_, word)| word.place());
    let distinct: FxHashSet<_> = renames.iter().map(|rename| (&rename.ty, &rename.from)).collect();
    let subject =
        if distinct.len() == 1 { first.to_string() } else { format!("{} {}s", distinct.len(), first.kind.keyword()) };
    let refusal = |place, reason: String| {
        Finding::new(&RULE, Severity::Error, place, format!("cannot rename {subject}: {reason}"))
    };

    let mut targets = FxHashMap::default();
    for rename in renames {
        if let Some(other) = targets.insert((rename.module, rename.renamed()), &rename.from) {
            return Some(
                refusal(place, format!("both `{other}` and `{}` would become `{}`", rename.from, rename.to))
                    .help("give them different names")
                    .into(),
            );
        }
        if let Err((reason, at, help)) = check_names(index, rename, options) {
            let is_unknown = rename.status(index, options) == Status::Unknown;
            return Some(refusal(at.unwrap_or(if is_unknown { asked_at } else { place }), reason).help(help).into());
        }
    }

    let values = Values::new(index);
    let mut change = Change::new(&values);
    for rename in renames {
        let status = rename.status(index, options);
        change.is_pending = status == Status::Pending || status == Status::Aliased && options.alias == Alias::Drop;
        refuse_for_unread_files(&mut change, rename);
        terragrunt::refuse_if_generated(&mut change, rename);
        if status == Status::Pending {
            let declarations =
                index.declarations(rename.module, rename.old()).iter().filter_map(|&node| Symbol::declared_by(node));
            declarations.for_each(|(_, word)| change.word(Site::new(rename.module, word), &rename.to));
            readme::update(&mut change, rename);
            mentions::list(&mut change, rename);
        }
        let words_before = change.words.len();
        for reference in index.references(rename.module, rename.old()) {
            change.word(Site::new(rename.module, reference.word()), &rename.to);
        }
        match rename.kind {
            SymbolKind::Output => output::rename(&mut change, rename, renames, status, options, words_before),
            SymbolKind::Variable => variable::rename(&mut change, rename),
            SymbolKind::Local => {}
            _ => address::rename(&mut change, rename, status),
        }
    }
    alias::add(&mut change);
    let verb = match (first.status(index, options), options.alias) {
        (Status::Pending, _) => "rename",
        (Status::Aliased, Alias::Drop) => "drop the alias left by renaming",
        _ => "repair the references missed when renaming",
    };
    match change.finish() {
        Ok((fix, _)) if fix.is_empty() => None,
        Ok((fix, remarks)) => {
            Some(Proposal { remarks, ..Proposal::new(&RULE, place, format!("{verb} {subject}"), fix) })
        }
        Err(refusal) => Some(refusal.into_finding(&RULE, place, format!("cannot {verb} {subject}")).into()),
    }
}
