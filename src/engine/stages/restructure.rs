//! `extract`, `for-each` and `move`.

use std::path::{Path, PathBuf};

use crate::analysis::Values;
use crate::engine::session::Session;
use crate::engine::{Error, Plan, Project, Reviewer};
use crate::rules::restructure::folder::{self, Shift};
use crate::rules::restructure::{extract, for_each};
use crate::rules::snippet::Snippet;
use crate::rules::{Finding, Severity};
use crate::syntax::Place;
use crate::workspace::{File, FileKind, LoadError, normalize, real_path};

pub struct ExtractRequest {
    pub module_dir: PathBuf,
    /// Resources, data sources and calls, as references name them. Each may be a glob.
    pub addresses: Vec<String>,
    pub into: PathBuf,
    /// The label of the call; by default, the name of the folder.
    pub name: Option<String>,
}

pub struct ForEachRequest {
    pub module_dir: PathBuf,
    pub address: String,
    /// Gives an element's key; by default, the element itself.
    pub key: Option<Snippet>,
    /// What the list is in every state, if the tree does not tell.
    pub list: Option<Snippet>,
}

pub struct MoveRequest {
    pub from: PathBuf,
    pub to: PathBuf,
}

impl Project {
    pub(crate) fn move_folder(self, request: &MoveRequest, reviewer: &dyn Reviewer) -> Result<Plan, Error> {
        let shift = Shift { from: destination(&request.from)?, to: destination(&request.to)? };
        let is_code =
            |file: &&File| matches!(file.kind, FileKind::Config | FileKind::Settings) && shift.moves(&file.path);
        let first = self.workspace.files().iter().find(is_code).map(|file| file.id);
        let first =
            first.or_else(|| Some(self.workspace.module(self.workspace.module_at(&shift.from)?).members[0].file));
        let place = Place::start_of(first.ok_or_else(|| Error::NoModule(request.from.clone()))?);
        Session::run(self, reviewer, |session| {
            // Joining two modules would change both.
            if shift.to.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
                let message =
                    format!("cannot move there: {} exists already", session.project.workspace.relative(&shift.to));
                let refusal = Finding::new(&folder::RULE, Severity::Error, place, message);
                session.report(refusal.help("give the whole path that the folder is to have"));
                return Ok(());
            }
            let (workspace, name) =
                (&mut session.project.workspace, shift.from.file_name().unwrap_or_default().to_string_lossy());
            let may_name_it = |path: &Path, kind| kind == FileKind::Prose || may_list_folders(path);
            workspace.read_unread(may_name_it, |text, kind| kind == FileKind::Prose || text.contains(&*name));
            let links = workspace.symbolic_links();
            let proposal = folder::propose(&Values::new(&session.project.index()), &shift, &links, place);
            session.settle(vec![proposal], |_| false).map(drop)
        })
    }

    pub(crate) fn extract(self, request: &ExtractRequest, reviewer: &dyn Reviewer) -> Result<Plan, Error> {
        let request = extract::Request {
            module: self.module_at(&request.module_dir)?,
            addresses: &request.addresses,
            into: destination(&request.into)?,
            name: request.name.as_deref(),
        };
        Session::run(self, reviewer, |session| {
            session.read_surroundings(None);
            let proposal = extract::propose(&Values::new(&session.project.index()), &request);
            session.settle(vec![proposal], |_| false).map(drop)
        })
    }

    pub(crate) fn for_each(self, request: &ForEachRequest, reviewer: &dyn Reviewer) -> Result<Plan, Error> {
        let request = for_each::Request {
            module: self.module_at(&request.module_dir)?,
            address: &request.address,
            key: request.key.as_ref(),
            list: request.list.as_ref(),
        };
        Session::run(self, reviewer, |session| {
            session.read_surroundings(None);
            let proposal = for_each::propose(&Values::new(&session.project.index()), &request);
            session.settle(vec![proposal], |_| false).map(drop)
        })
    }
}

/// Whether a file is of a kind in which tools are told about folders: CODEOWNERS, `.gitignore`, `dependabot.yml`.
fn may_list_folders(path: &Path) -> bool {
    path.extension().is_none_or(|extension| {
        ["yaml", "yml", "json", "json5", "toml", "go", "rb"].iter().any(|known| extension == *known)
    })
}

/// The real path of a folder that may not exist yet.
fn destination(path: &Path) -> Result<PathBuf, LoadError> {
    let failure = |error| LoadError::Path(path.to_owned(), error);
    let absolute = std::path::absolute(path).map_err(failure)?;
    let existing = absolute.ancestors().find(|dir| dir.exists()).unwrap_or(&absolute);
    let rest = absolute.strip_prefix(existing).unwrap_or(Path::new(""));
    Ok(normalize(&real_path(existing).map_err(failure)?.join(rest)))
}
