//! Renames that the command line or a migration file asks for.

use std::path::PathBuf;

use heck::ToSnakeCase;
use regex::Regex;

use crate::analysis::{Index, SymbolKind};
use crate::engine::Error;
use crate::engine::session::Session;
use crate::migration::{self, Draft};
use crate::rules::rename::{self, RULE, Rename, RenameOptions};
use crate::rules::{FileOperation, Finding, Proposal, Severity};
use crate::syntax::{Edit, Place};
use crate::workspace::{FileKind, ModuleId, relative_to};

pub struct RenameRequest {
    pub kind: SymbolKind,
    pub dir: PathBuf,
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
        let module = self.project.module_at(&request.dir)?;
        self.project.workspace.read_prose();
        let (index, workspace) = (self.project.index(), &self.project.workspace);
        let start = Place::start_of(workspace.module(module).members[0].file);
        let place = index
            .scope(module)
            .symbols(request.kind)
            .next()
            .map_or(start, |symbol| Place::start_of(index.declarations(module, symbol)[0].file()));
        let finding = |severity, message: String| Proposal::from(Finding::new(&RULE, severity, place, message));
        let (mut proposal, renames) = match request.names.renames(&index, module, request.kind) {
            Err(reason) => (finding(Severity::Error, format!("cannot rename: {reason}")), Vec::new()),
            Ok(renames) => {
                let renames = rename::complete(&index, renames, request.options);
                let idle = match renames.first() {
                    Some(first) => format!(
                        "{} already has {} `{}`, and nothing refers to `{}`",
                        workspace.describe(module),
                        first.kind.keyword(),
                        first.to,
                        first.from
                    ),
                    None => {
                        format!(
                            "no {} of {} would get another name",
                            request.kind.keyword(),
                            workspace.describe(module)
                        )
                    }
                };
                (
                    rename::propose(&index, &renames, request.options, place)
                        .unwrap_or_else(|| finding(Severity::Note, idle)),
                    renames,
                )
            }
        };
        let record = (request.save && proposal.finding.severity != Severity::Error)
            .then(|| record(&index, module, &renames))
            .flatten();
        drop(index);
        if let Some((path, text)) = record {
            if proposal.fix.is_empty() {
                proposal = Proposal::new(&RULE, place, "record the rename", Vec::new());
            }
            proposal.fix.operations.push(FileOperation::Create { path, text });
        }
        self.settle(vec![proposal], |_| false).map(drop)
    }

    pub fn add_file(&mut self, path: PathBuf, text: String) -> Result<(), Error> {
        let place = Place::start_of(self.project.workspace.create(path));
        self.settle(vec![Proposal::local(&RULE, place, "record the renames", [Edit::insert(0, text)])], |_| false)
            .map(drop)
    }

    pub(super) fn migrations(&mut self) -> Result<(), Error> {
        if !self.project.rules.has(&RULE) {
            return Ok(());
        }
        let (mut migrations, mut faults) = migration::in_tree(&self.project.workspace);
        migrations.retain(|migration| migration.source.is_none());
        let workspace = &self.project.workspace;
        let is_selected = |migration: &migration::Migration| {
            workspace.file(migration.place.file).is_selected
                || workspace.module_at(&migration.module).is_some_and(|module| workspace.is_selected(module))
        };
        migrations.retain(is_selected);
        faults.extend(migration::check_cycles(&migrations).err());
        // Each migration may build on those before it, so none runs past a file that cannot be read.
        let is_unreadable =
            workspace.files_of(FileKind::Migration).any(|file| file.is_selected && file.fault().is_some());
        if !faults.is_empty() || is_unreadable {
            faults.into_iter().for_each(|fault| self.report(fault));
            return Ok(());
        }

        let options = RenameOptions { is_recorded: true, ..RenameOptions::default() };
        if !migrations.is_empty() {
            self.project.workspace.read_prose();
        }
        let mut remaining = &migrations[..];
        while !remaining.is_empty() {
            // One index serves for all the migrations that have nothing left to do.
            let (index, mut proposal) = (self.project.index(), None);
            while let ([migration, later @ ..], None) = (remaining, &proposal) {
                proposal = match migration::resolve(&index, migration, later, options) {
                    Ok(rename) => rename::propose(
                        &index,
                        &rename::complete(&index, rename.into_iter().collect(), options),
                        options,
                        migration.place,
                    ),
                    Err(finding) => Some(finding.into()),
                };
                if let Some(finding) = proposal
                    .as_mut()
                    .map(|proposal| &mut proposal.finding)
                    .filter(|finding| finding.place != migration.place)
                {
                    finding.related.push(("asked for".into(), migration.place));
                }
                remaining = later;
            }
            drop(index);
            self.settle(proposal.into_iter().collect(), |_| false)?;
        }
        Ok(())
    }
}

/// The path and text of a migration file for those of `renames` that none records yet.
fn record(index: &Index, module: ModuleId, renames: &[Rename]) -> Option<(PathBuf, String)> {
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
    let base = workspace
        .module(module)
        .dir
        .ancestors()
        .take_while(|dir| dir.starts_with(workspace.root()))
        .find(has_migrations)
        .unwrap_or(workspace.root());
    let mut draft = Draft::default();
    for rename in &renames {
        draft.rename(
            rename.kind,
            &relative_to(base, &workspace.module(rename.module).dir),
            &rename.qualified(&rename.from),
            &rename.qualified(&rename.to),
            None,
        );
    }
    let first = renames.first()?;
    Some((
        migration::next_path(workspace, base, &format!("rename-{}-{}", first.kind.keyword(), first.from)),
        draft.finish(),
    ))
}
