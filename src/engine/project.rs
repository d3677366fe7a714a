//! A tree that has been loaded, with its settings.

use std::path::{Path, PathBuf};

use super::config::{self, Config};
use super::options::{Options, RuleSet};
use super::review::{AcceptAll, Reviewer};
use super::session::Session;
use super::write::{Lock, Recovery, WriteError, recover};
use super::{Plan, RemoveRequest, RenameRequest};
use crate::analysis::dialect::Dialect;
use crate::analysis::residue::Residue;
use crate::analysis::{self, Index, Knowledge, Scripts};
use crate::interface::InterfaceError;
use crate::schema::{ImportError, Schemas, digest_of};
use crate::syntax::{self, FileId, Grammar, Span};
use crate::workspace::{
    Buffers, File, FileKind, Folders, Git, GitError, Globs, LoadError, ModuleId, Selection, Workspace, find_root,
    real_path,
};

/// Why a run could not be made. Nothing has been written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A path or a glob is wrong.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// `tfmigrate.hcl` is wrong.
    #[error("{}:{line}: {problem}", path.display())]
    Config {
        /// The file.
        path: PathBuf,
        /// The line, from 1.
        line: usize,
        /// What is wrong, and the next step.
        problem: String,
    },
    /// There is no rule or group of this name.
    #[error("there is no rule or group `{0}`; {1}")]
    UnknownRule(String, String),
    /// The folder holds no Terraform module.
    #[error("there is no module in {}; pass a folder that holds `.tf` files", .0.display())]
    NoModule(PathBuf),
    /// A change to a part of the tree was to be saved.
    #[error(
        "a saved change holds for the whole repository, so `apply` would make it where this run does not; \
         leave out `--save`, or run at the top with no PATH, `--exclude` or `--changed-since`"
    )]
    SavedInPart,
    /// A schema file is wrong.
    #[error(transparent)]
    Schema(#[from] ImportError),
    /// Git could not answer.
    #[error(transparent)]
    Git(#[from] GitError),
    /// A version of a module could not be read.
    #[error(transparent)]
    Interface(#[from] InterfaceError),
    /// The result could not be written.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// The reviewer stopped the run.
    #[error("stopped; nothing was written")]
    Interrupted,
}

/// Which files to read at the start. Any other is read when it is needed, which takes longer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Code,
    /// Those of other tools too, which a change that takes a name away looks into.
    OtherTools,
}

/// A tree of Terraform code, read into memory.
#[derive(Clone)]
pub struct Project {
    pub(crate) workspace: Workspace,
    pub(super) knowledge: Knowledge,
    pub(super) rules: RuleSet,
    pub(super) guess: bool,
    dialects: Vec<(Option<Globs>, Dialect)>,
}

impl Project {
    /// Reads the tree. Nothing on disk is changed.
    pub fn load(options: &Options) -> Result<Self, Error> {
        Self::read(options, Reach::Code, &Buffers::default())
    }

    /// `buffers` hold an editor's unsaved text, which takes the place of what is on disk.
    pub(crate) fn read(options: &Options, reach: Reach, buffers: &Buffers) -> Result<Self, Error> {
        let (root, paths) = find_root(options.root.as_deref(), &options.paths)?;
        for name in options.only.iter().chain(&options.skip).chain(&options.enable) {
            RuleSet::check_name(name).map_err(|help| Error::UnknownRule(name.clone(), help))?;
        }
        let config = read_config(&root)?;
        let rules = match (&options.only[..], &options.skip[..]) {
            ([], []) => RuleSet::new(&config.only, &config.skip, &[&config.enable[..], &options.enable].concat()),
            ([], skip) => RuleSet::new(&config.only, skip, &[&config.enable[..], &options.enable].concat()),
            (only, skip) => RuleSet::new(only, skip, &options.enable),
        };
        let schemas = Schemas::with(digest_of(&[&config.schemas[..], &options.schemas].concat())?);
        let excluded = Globs::new(&root, config.exclude.iter().chain(&options.exclude))?;
        let dialects = options.from.map_or(config.dialects, |dialect| vec![(None, dialect)]);

        // While this is held no other run writes, so a half-written tree is never read.
        let _lock = Lock::shared(&root);
        let reads_ahead = |path: &Path, kind| reach == Reach::OtherTools && Residue::may_need(path, kind);
        let mut workspace = Workspace::load(root.clone(), Selection { paths, excluded }, reads_ahead);
        workspace.lay_over(buffers);
        let knowledge = Knowledge { schemas, facts: config.facts };
        analysis::link(&mut workspace, &knowledge);
        if let Some(revision) = &options.changed_since {
            let git = Git::at(&root);
            workspace.narrow_to_modules_of(&git.changed_since(&git.commit(revision)?)?);
        }
        Ok(Self { workspace, knowledge, rules, guess: options.guess, dialects })
    }

    /// Puts right a write that an earlier run left unfinished. Call it before [`Project::load`].
    pub fn recover(options: &Options) -> Result<Option<Recovery>, Error> {
        Ok(recover(&find_root(options.root.as_deref(), &options.paths)?.0)?)
    }

    /// Runs the rules and the pending migrations in memory.
    pub fn plan(self) -> Result<Plan, Error> {
        self.plan_with(&AcceptAll)
    }

    pub(crate) fn plan_with(self, reviewer: &dyn Reviewer) -> Result<Plan, Error> {
        Session::run(self, reviewer, Session::all_rules)
    }

    pub(crate) fn rename(self, request: &RenameRequest, reviewer: &dyn Reviewer) -> Result<Plan, Error> {
        Session::run(self, reviewer, |session| session.rename(request))
    }

    pub(crate) fn remove(self, request: &RemoveRequest, reviewer: &dyn Reviewer) -> Result<Plan, Error> {
        Session::run(self, reviewer, |session| session.remove(request))
    }

    /// Fails if `apply` would take a saved change further than a run with `options` does.
    pub(crate) fn check_that_all_is_selected(&self, options: &Options) -> Result<(), Error> {
        let is_left_out = |file: &File| !file.is_selected && file.protection.is_none() && file.host.is_none();
        let mut code =
            self.workspace.files().iter().filter(|file| matches!(file.kind, FileKind::Config | FileKind::Settings));
        if !options.exclude.is_empty() || code.any(is_left_out) { Err(Error::SavedInPart) } else { Ok(()) }
    }

    /// A plan that only adds a file.
    pub(crate) fn adding(self, path: PathBuf, text: String) -> Result<Plan, Error> {
        Session::run(self, &AcceptAll, |session| session.add_file(path, text))
    }

    /// With the reading and parsing done that every plan starts with, for its clones to share.
    pub(crate) fn warmed_up(mut self) -> Self {
        Scripts::read(&mut self.workspace);
        drop(self.index());
        self
    }

    /// Reads every file that a module passes to `templatefile`.
    pub(crate) fn read_all_templates(&mut self) {
        let modules: Vec<ModuleId> = self.workspace.modules().iter().map(|module| module.id).collect();
        analysis::read_templates(&mut self.workspace, &self.knowledge, &modules);
    }

    pub(crate) fn index(&self) -> Index<'_> {
        Index::new(&self.workspace, &self.knowledge)
    }

    pub(crate) fn module_at(&self, dir: &Path) -> Result<ModuleId, Error> {
        let module = real_path(dir).ok().and_then(|dir| self.workspace.module_at(&dir));
        module.ok_or_else(|| Error::NoModule(dir.to_owned()))
    }

    /// The modules that a MODULE_DIR argument names. There is at least one.
    pub(super) fn modules_in(&self, folders: &Folders) -> Result<Vec<ModuleId>, Error> {
        let mut modules = folders.modules(&self.workspace);
        modules.retain(|&module| !folders.is_glob() || self.workspace.is_selected(module));
        let written = || folders.glob_from(&real_path(".").ok()?).map(PathBuf::from);
        if modules.is_empty() { Err(Error::NoModule(written().unwrap_or(folders.base.clone()))) } else { Ok(modules) }
    }

    /// What the user says of a module's dialect.
    pub(super) fn stated_dialect(&self, module: ModuleId) -> Option<Dialect> {
        let dir = &self.workspace.module(module).dir;
        self.dialects
            .iter()
            .find(|(paths, _)| paths.as_ref().is_none_or(|paths| paths.matches(dir, true)))
            .map(|&(_, dialect)| dialect)
    }
}

fn read_config(root: &Path) -> Result<Config, Error> {
    let path = root.join(config::FILE_NAME);
    if !path.is_file() {
        return Ok(Config::default());
    }
    let text = std::fs::read_to_string(&path).map_err(|error| LoadError::Path(path.clone(), error))?;
    let error = |span: Span, problem: String| Error::Config {
        path: path.clone(),
        line: text[..span.start()].matches('\n').count() + 1,
        problem,
    };
    let tree = syntax::parse(FileId(0), text.as_str().into(), Grammar::Hcl)
        .map_err(|fault| error(fault.span, format!("{fault}; correct the syntax")))?;
    Config::read(tree.root(), root).map_err(|invalid| error(invalid.place.span, invalid.to_string()))
}
