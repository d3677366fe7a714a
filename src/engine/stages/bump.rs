//! Moves a published module's calls, or the constraints on Terraform, to a new version.

use std::collections::hash_map::Entry;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::edits::{Recording, Tallied};
use crate::engine::session::Session;
use crate::engine::{Error, Project, Reviewer};
use crate::interface::Releases;
use crate::migration::catalogue;
use crate::rules::bump::RULE;
use crate::rules::bump::calls::{Bump, Start};
use crate::rules::bump::constraints::{self, Constrained};
use crate::rules::edit::Survey;
use crate::rules::operations::Subject;
use crate::workspace::Source;
use crate::workspace::version::Requested;

pub struct ModuleBump<'r> {
    pub source: &'r Source,
    /// The source as the user wrote it.
    pub address: &'r str,
    pub to: &'r Requested,
    pub clone: Option<&'r Path>,
    /// The commit of the new version, if there is no clone to tell.
    pub commit: Option<&'r str>,
    pub keeps_defaults: bool,
    /// Whether to make the renames that the clone only suggests.
    pub guesses: bool,
    /// Whether to record what the clone shows as a migration file.
    pub saves: bool,
}

impl Project {
    pub(crate) fn bump_module(self, request: &ModuleBump, reviewer: &dyn Reviewer) -> Result<Tallied, Error> {
        self.tallied(&RULE, reviewer, |session| session.bump_module(request))
    }

    pub(crate) fn bump_constraints(
        self,
        constrained: &Constrained,
        to: &Requested,
        reviewer: &dyn Reviewer,
    ) -> Result<Tallied, Error> {
        self.tallied(&RULE, reviewer, |session| {
            let mut survey = constraints::propose(&session.project.workspace, constrained, to);
            survey.proposals.extend(session.unreadable_among(|file| constrained.may_be_in(file)));
            session.settle_survey(survey, None)
        })
    }
}

impl Session<'_> {
    fn bump_module(&mut self, request: &ModuleBump) -> Result<usize, Error> {
        let Some(own) = self.readable_migration_files()? else { return Ok(0) };
        let own = own.into_iter().filter(|file| file.is_about(request.source));
        let recorded = own.chain(catalogue(request.source)).collect();
        let mut releases =
            Releases::new(request.source, request.to.version.clone(), recorded, request.clone, request.guesses)?;

        let (index, subject) = (self.project.index(), Subject::Published(request.source.clone()));
        let calls = subject.instances(&index);
        let mut routes = FxHashMap::default();
        for published in calls.iter().filter_map(|call| call.published.as_ref()) {
            if let Entry::Vacant(slot) = routes.entry(Start::of(published)) {
                slot.insert(releases.route(&published.source.subfolder, published.pin.as_ref())?);
            }
        }
        let ModuleBump { to, commit, keeps_defaults, .. } = *request;
        let mut proposals =
            Bump { subject: &subject, to, commit, keeps_defaults, routes: &routes }.propose(&index, &calls);
        proposals.extend(self.unreadable_among(|file| subject.may_be_in(file)));
        let survey = Survey { proposals, matched: calls.len() };
        drop(calls);
        drop(index);

        let text = releases.unrecorded(request.address).filter(|_| request.saves);
        let record = text.map(|text| Recording { subject: format!("{}-v{}", request.source.name(), to.version), text });
        self.settle_survey(survey, record)
    }
}
