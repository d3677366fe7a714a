//! `extract`, `for-each` and `move`.

use std::path::{Path, PathBuf};

use crate::analysis::Values;
use crate::engine::session::Session;
use crate::engine::{Error, Plan, Project, Reviewer};
use crate::rules::restructure::{extract, for_each};
use crate::rules::snippet::Snippet;
use crate::workspace::{LoadError, normalize, real_path};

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

impl Project {
    pub(crate) fn extract(self, request: &ExtractRequest, reviewer: &dyn Reviewer) -> Result<Plan, Error> {
        let request = extract::Request {
            module: self.module_at(&request.module_dir)?,
            addresses: &request.addresses,
            into: destination(&request.into)?,
            name: request.name.as_deref(),
        };
        Session::run(self, reviewer, |session| {
            session.read_surroundings();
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
            session.read_surroundings();
            let proposal = for_each::propose(&Values::new(&session.project.index()), &request);
            session.settle(vec![proposal], |_| false).map(drop)
        })
    }
}

/// The real path of a folder that may not exist yet.
fn destination(path: &Path) -> Result<PathBuf, LoadError> {
    let failure = |error| LoadError::Path(path.to_owned(), error);
    let absolute = std::path::absolute(path).map_err(failure)?;
    let existing = absolute.ancestors().find(|dir| dir.exists()).unwrap_or(&absolute);
    let rest = absolute.strip_prefix(existing).unwrap_or(Path::new(""));
    Ok(normalize(&real_path(existing).map_err(failure)?.join(rest)))
}
