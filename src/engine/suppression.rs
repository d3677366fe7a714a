//! `# tfmigrate-ignore` comments, and the files that nothing may change.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::rules::{Finding, Group, Proposal, Severity};
use crate::syntax::{FileId, Place, Span, layout};
use crate::workspace::{File, Workspace};

const MARKER: &str = "tfmigrate-ignore";
const TFLINT_MARKER: &str = "tflint-ignore";

struct Suppression<'a> {
    span: Span,
    /// Rules and groups; none means all.
    names: Vec<&'a str>,
    /// It is TFLint's comment, and names TFLint's rules.
    is_for_tflint: bool,
}

impl Suppression<'_> {
    fn names_rule_of(&self, finding: &Finding) -> bool {
        if self.is_for_tflint {
            return finding.rule.tflint_rule.is_some_and(|rule| self.names.contains(&rule) || self.names == ["all"]);
        }
        let own_names = [finding.rule_name(), finding.rule.name, finding.rule.group.name()];
        self.names.is_empty() || self.names.iter().any(|name| own_names.contains(name))
    }
}

fn in_file(file: &File) -> Vec<Suppression<'_>> {
    let Some(Ok(tree)) = file.may_hold("-ignore").then(|| file.tree()) else { return Vec::new() };
    let text = tree.text();
    let read = |comment: &Span| {
        let words = comment.of(text).trim_start_matches(['#', '/', '*', ' ', '\t']).trim_end_matches(['*', '/']);
        let is_for_tflint = words.starts_with(TFLINT_MARKER);
        let directive = words.strip_prefix(if is_for_tflint { TFLINT_MARKER } else { MARKER })?;
        let (is_whole_file, rest) = directive.strip_prefix("-file").map_or((false, directive), |rest| (true, rest));
        // Whatever follows the last name is a reason, for people.
        let names = rest
            .trim_start()
            .strip_prefix(':')
            .map_or(Vec::new(), |names| names.split(',').filter_map(|name| name.split_whitespace().next()).collect());
        let line_start = layout::line_start(text, comment.start());
        let entry = match text[line_start..comment.start()].trim() {
            _ if is_whole_file => Some(tree.root()),
            "" => tree
                .node_after(comment.start())
                .map(|node| if node.kind() == crate::syntax::Kind::Word { node.parent() } else { node }),
            _ => tree
                .node_at(comment.start())?
                .ancestors()
                .filter(|node| node.is_entry() && node.span().start() >= line_start)
                .last(),
        };
        Some(Suppression { span: entry?.span(), names, is_for_tflint })
    };
    tree.comments().iter().filter_map(read).collect()
}

/// Drops what is suppressed or protected. A change that cannot be split is refused whole instead.
pub fn apply(workspace: &Workspace, proposals: Vec<Proposal>) -> Vec<Proposal> {
    let findings = proposals.iter().flat_map(|proposal| proposal.remarks.iter().chain([&proposal.finding]));
    let edited = proposals.iter().flat_map(|proposal| proposal.fix.files());
    let mut files: Vec<FileId> = edited.chain(findings.map(|finding| finding.place.file)).collect();
    files.sort_unstable();
    files.dedup();
    let suppressions = files.into_par_iter().map(|file| (file, in_file(workspace.file(file))));
    let by_file: FxHashMap<FileId, Vec<Suppression>> = suppressions.filter(|(_, found)| !found.is_empty()).collect();
    let is_suppressed = |finding: &Finding, place: Place| {
        let covers =
            |suppression: &Suppression| suppression.span.contains(place.span) && suppression.names_rule_of(finding);
        by_file.get(&place.file).is_some_and(|suppressions| suppressions.iter().any(covers))
    };
    let settle = |mut proposal: Proposal| {
        let rule = proposal.finding.rule;
        let is_whole = !proposal.fix.is_splittable;
        let covered = proposal.fix.edits.iter().find_map(|(file, edit)| {
            let place = Place { file: *file, span: edit.span };
            let protection = workspace.file(*file).protection;
            let comment = is_suppressed(&proposal.finding, place).then_some("a `tfmigrate-ignore` comment covers it");
            Some((protection.or(comment)?, place))
        });
        let interpolated = workspace.move_edits_to_hosts(&mut proposal.fix.edits).err();
        let obstacle = covered.or(interpolated.map(|place| ("Terragrunt builds this code from a template", place)));
        match obstacle {
            Some((reason, place)) if is_whole => {
                let finding = Finding::new(
                    rule,
                    Severity::Error,
                    proposal.finding.place,
                    format!("cannot {}", proposal.finding.message),
                );
                Some(
                    finding
                        .because(format!("this must change too, but {reason}"), place)
                        .help("half of this change would break the code, so none of it was made; let this place change, then run again")
                        .into(),
                )
            }
            Some(_) => None,
            None if (!is_whole || proposal.fix.is_empty() && rule.group != Group::Migrations)
                && is_suppressed(&proposal.finding, proposal.finding.place) =>
            {
                None
            }
            None => {
                proposal.remarks.retain(|remark| !is_suppressed(remark, remark.place));
                Some(proposal)
            }
        }
    };
    proposals.into_par_iter().filter_map(settle).collect()
}
