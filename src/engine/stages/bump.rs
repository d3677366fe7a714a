//! Moves the callers of a published module to a new version.

use std::collections::hash_map::Entry;
use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::engine::Error;
use crate::engine::session::Session;
use crate::interface::{Releases, Unroutable};
use crate::migration::{self, catalogue};
use crate::rules::bump::{self, Caller};
use crate::rules::{Finding, Proposal, Severity, UNREADABLE};
use crate::workspace::version::Version;
use crate::workspace::{FileKind, Source};

impl Session<'_> {
    pub fn bump(&mut self, source: &Source, to: &Version, clone: Option<&Path>) -> Result<(), Error> {
        let (own, faults) = migration::in_tree(&self.project.workspace);
        if !faults.is_empty() {
            faults.into_iter().for_each(|fault| self.report(fault));
            return Ok(());
        }
        let recorded = own
            .into_iter()
            .chain(catalogue())
            .filter(|migration| migration.source.as_ref().is_some_and(|own| own.repository == source.repository));
        let releases = Releases::new(to.clone(), recorded.collect(), clone)?;
        let index = self.project.index();
        let callers = bump::callers(&index, source);
        let mut routes = FxHashMap::default();
        for caller in &callers {
            if let (Entry::Vacant(slot), Some(from)) =
                (routes.entry((&caller.subfolder, caller.pinned())), caller.versions())
            {
                slot.insert(releases.route(&caller.subfolder, &from)?);
            }
        }
        let propose = |caller| match (Caller::versions(caller), routes.get(&(&caller.subfolder, caller.pinned()))) {
            (Some(from), _) if from.lowest > *to => Some(
                Finding::new(&bump::RULE, Severity::Note, caller.place(), format!("this is already past {to}")).into(),
            ),
            (_, Some(Ok(route))) => caller.bump(&index, to, route),
            (_, Some(Err(Unroutable::Untagged))) => {
                Some(caller.left("the clone has no tag for it", "fetch the clone's tags"))
            }
            (_, Some(Err(Unroutable::Ambiguous))) => {
                Some(caller.left("a rename falls within its range", "pin it to the version that it has installed"))
            }
            (_, None) => {
                Some(caller.left("which version that is cannot be told", "pin it to the version that it has installed"))
            }
        };
        let mut proposals: Vec<Proposal> = callers.par_iter().filter_map(propose).collect();
        let files = index
            .workspace
            .files()
            .iter()
            .filter(|file| file.is_selected && matches!(file.kind, FileKind::Config | FileKind::Migration));
        for (file, fault) in files
            .filter(|file| file.kind == FileKind::Migration || file.is_known_to_be_faulty())
            .filter_map(|file| Some((file, file.fault()?)))
        {
            let finding = Finding::new(
                &UNREADABLE,
                Severity::Error,
                fault.place_in(file.id),
                format!("any call in this file is left alone: {fault}"),
            );
            proposals.push(finding.help(fault.next_step()).into());
        }
        drop(index);
        self.settle(proposals, |_| false).map(drop)
    }
}
