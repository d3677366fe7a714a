//! Renames that the command line asks for.

use std::path::PathBuf;

use heck::ToSnakeCase;
use rayon::prelude::*;
use regex::Regex;

use crate::analysis::residue::Residue;
use crate::analysis::{Index, SymbolKind};
use crate::engine::Error;
use crate::engine::session::Session;
use crate::migration::{self, Draft};
use crate::rules::rename::{self, RULE, Rename, RenameOptions, Renamer};
use crate::rules::{FileOperation, Finding, Proposal, Severity};
use crate::syntax::{Edit, Node, Place};
use crate::workspace::{FileKind, Folders, ModuleId, Workspace, relative_to};

pub struct RenameRequest {
    pub kind: SymbolKind,
    pub folders: Folders,
    pub names: Names,
    pub options: RenameOptions,
    /// Whether to record it as a migration file too.
    pub save: bool,
}

pub enum Names {
    One { from: String, to: String },
    Pattern { pattern: Regex, replacement: String },
    SnakeCase,
}

impl Names {
    fn renames(&self, index: &Index, module: ModuleId, kind: SymbolKind) -> Result<Vec<Rename>, String> {
        let each = |new_name: &dyn Fn(&str) -> String| {
            let symbols = index.scope(module).symbols(kind);
            let renames = symbols.map(|symbol| Rename {
                module,
                kind,
                ty: symbol.ty.to_owned(),
                from: symbol.name.to_owned(),
                to: new_name(symbol.name),
            });
            Ok(renames.filter(|rename| rename.from != rename.to).collect())
        };
        match self {
            Self::One { from, to } if from == to => Err("the two names are the same".to_owned()),
            Self::One { from, to } => Ok(vec![Rename::new(index, module, kind, from, to)?]),
            Self::Pattern { pattern, replacement } => each(&|name| pattern.replace_all(name, replacement).into_owned()),
            // A name that is lower case already keeps its underscores as they are.
            Self::SnakeCase => each(&|name| {
                if name.contains(char::is_uppercase) { name.to_snake_case() } else { name.replace('-', "_") }
            }),
        }
    }
}

impl Session<'_> {
    pub fn rename(&mut self, request: &RenameRequest) -> Result<(), Error> {
        let modules = self.project.modules_in(&request.folders)?;
        self.read_surroundings(if let Names::One { from, .. } = &request.names { Some(from) } else { None });
        let (index, workspace) = (self.project.index(), &self.project.workspace);
        let asked_at = place_for(&index, modules[0], request.kind, request.folders.is_glob());
        let finding = |severity, message: String| Proposal::from(Finding::new(&RULE, severity, asked_at, message));

        let in_module = |&module: &ModuleId| match &request.names {
            Names::One { from, .. } if request.folders.is_glob() && !may_declare(workspace, module, from) => {
                Ok(Vec::new())
            }
            names => {
                let mut renames = names.renames(&index, module, request.kind)?;
                renames.retain(|rename| !request.folders.is_glob() || index.scope(module).declares(rename.old()));
                // Now, while the module's trees are still in the cache from being parsed.
                index.look_for_references(module, &Vec::from_iter(renames.iter().map(Rename::old)));
                Ok(renames)
            }
        };
        let groups = match modules.par_iter().map(in_module).collect::<Result<Vec<_>, String>>() {
            Ok(groups) => groups,
            Err(reason) => {
                let refusal = finding(Severity::Error, format!("cannot rename: {reason}"));
                drop(index);
                return self.settle(vec![refusal], |_| false).map(drop);
            }
        };
        let groups = rename::complete_each(&index, groups, request.options);
        let mut proposals =
            Renamer::new(&index, groups.iter().flatten(), request.options).propose_each(&groups, asked_at);
        if proposals.is_empty() {
            let (kind, first) = (request.kind.keyword(), groups.iter().flatten().next());
            let place = if request.folders.is_glob() {
                "any module that matches".to_owned()
            } else {
                workspace.describe(modules[0])
            };
            proposals.push(finding(
                Severity::Note,
                match first {
                    Some(Rename { from, to, .. }) => {
                        format!("{place} already has {kind} `{to}`, and nothing refers to `{from}`")
                    }
                    None => format!("no {kind} of {place} needs renaming"),
                },
            ));
        }
        let done =
            proposals.iter_mut().find(|proposal| proposal.finding.severity != Severity::Error).filter(|_| request.save);
        if let Some((proposal, (path, text))) =
            done.and_then(|done| Some((done, record(&index, &request.folders, &groups.concat())?)))
        {
            if proposal.fix.is_empty() {
                *proposal = Proposal::new(&RULE, asked_at, "record the rename", Vec::new());
            }
            proposal.fix.operations.push(FileOperation::Create { path, text });
        }
        drop(index);
        self.settle(proposals, |_| false).map(drop)
    }

    pub fn add_file(&mut self, path: PathBuf, text: String) -> Result<(), Error> {
        let place = Place::start_of(self.project.workspace.create(path));
        self.settle(vec![Proposal::local(&RULE, place, "record the renames", [Edit::insert(0, text)])], |_| false)
            .map(drop)
    }

    /// Reads what only a change that takes a name away looks into. `name` is that name, if there is just one.
    pub(super) fn read_surroundings(&mut self, name: Option<&str>) {
        self.project.read_all_templates();
        let workspace = &mut self.project.workspace;
        workspace.read_prose();
        Residue::read_files(workspace, name.map(last_word));
        if workspace.module_in(workspace.top_level()).is_some() {
            workspace.ask_repository_name();
        }
    }
}

/// False only if the module certainly has nothing of this name. It spares a parse.
pub(super) fn may_declare(workspace: &Workspace, module: ModuleId, name: &str) -> bool {
    workspace.members(module, FileKind::Config).any(|file| file.mentions(last_word(name)))
}

/// `main` of `aws_vpc.main`.
fn last_word(address: &str) -> &str {
    address.rsplit('.').next().unwrap_or(address)
}

/// Where to report a name that is not declared: in the file that has the others of its kind.
pub(super) fn place_for(index: &Index, module: ModuleId, kind: SymbolKind, is_any: bool) -> Place {
    let declaration = || Some(*index.declarations(module, index.scope(module).symbols(kind).next()?).first()?);
    let file = (!is_any).then(declaration).flatten().map(Node::file);
    Place::start_of(file.unwrap_or(index.workspace.module(module).members[0].file))
}

/// The path and text of a migration file for those of `renames` that none records yet.
fn record(index: &Index, folders: &Folders, renames: &[Rename]) -> Option<(PathBuf, String)> {
    let workspace = index.workspace;
    let (recorded, _) = migration::in_tree(workspace);
    let is_recorded = |rename: &&Rename| {
        recorded.iter().any(|known| {
            known.kind == rename.kind
                && known.module == workspace.module(rename.module).dir
                && known.from == rename.qualified(&rename.from)
                && known.to == rename.qualified(&rename.to)
        })
    };
    let renames: Vec<&Rename> = renames.iter().filter(|rename| !is_recorded(rename)).collect();
    let has_migrations = |dir: &&std::path::Path| {
        workspace.files_of(FileKind::Migration).any(|file| file.dir() == dir.join("migrations"))
    };
    let start = crate::workspace::real_path(&folders.base).ok()?;
    let base = start
        .ancestors()
        .take_while(|dir| dir.starts_with(workspace.root()))
        .find(has_migrations)
        .unwrap_or(workspace.root());
    let (mut draft, mut written) = (Draft::default(), rustc_hash::FxHashSet::default());
    for rename in &renames {
        let module = folders.glob_from(base).unwrap_or_else(|| relative_to(base, &workspace.module(rename.module).dir));
        let (from, to) = (rename.qualified(&rename.from), rename.qualified(&rename.to));
        let is_known =
            recorded.iter().any(|known| known.module == base.join(&module) && (&known.from, &known.to) == (&from, &to));
        if !is_known && written.insert((module.clone(), from.clone())) {
            draft.rename(rename.kind, &module, &from, &to, None);
        }
    }
    written.iter().next()?;
    let first = renames.first()?;
    Some((
        migration::next_path(workspace, base, &format!("rename-{}-{}", first.kind.keyword(), first.from)),
        draft.finish(),
    ))
}
