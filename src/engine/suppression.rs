//! `# tfmigrate-ignore` comments, and the files that nothing may change.

use rustc_hash::FxHashMap;

use crate::rules::{Finding, Group, Proposal, Rule, Severity, legacy};
use crate::syntax::{FileId, Place, Span, layout};
use crate::workspace::{File, Workspace};

const MARKER: &str = "tfmigrate-ignore";

struct Suppression<'a> {
    span: Span,
    /// Rules and groups; none means all.
    names: Vec<&'a str>,
}

fn in_file(file: &File) -> Vec<Suppression<'_>> {
    let (true, Ok(tree)) = (file.mentions(MARKER), file.tree()) else { return Vec::new() };
    let text = tree.text();
    let read = |comment: &Span| {
        let directive = comment
            .of(text)
            .trim_start_matches(['#', '/', '*', ' ', '\t'])
            .trim_end_matches(['*', '/'])
            .strip_prefix(MARKER)?;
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
        Some(Suppression { span: entry?.span(), names })
    };
    tree.comments().iter().filter_map(read).collect()
}

/// Drops what is suppressed or protected. A change that cannot be split is refused whole instead.
pub fn apply(workspace: &Workspace, proposals: Vec<Proposal>) -> Vec<Proposal> {
    let mut cache: FxHashMap<FileId, Vec<Suppression>> = FxHashMap::default();
    let mut is_suppressed = |rule: &Rule, place: Place| {
        let covers = |suppression: &Suppression| {
            suppression.span.contains(place.span)
                && (suppression.names.is_empty()
                    || suppression.names.iter().any(|&name| name == rule.name || name == rule.group.name()))
        };
        cache.entry(place.file).or_insert_with(|| in_file(workspace.file(place.file))).iter().any(covers)
    };
    let settle = |mut proposal: Proposal| {
        let rule = proposal.finding.rule;
        let is_whole = matches!(rule.group, Group::Migrations | Group::Other) || rule == &legacy::UPGRADE;
        let obstacle = proposal.fix.iter().filter(|(_, edit)| !edit.is_empty()).find_map(|(file, edit)| {
            let place = Place { file: *file, span: edit.span };
            Some((
                workspace
                    .file(*file)
                    .protection
                    .or(is_suppressed(rule, place).then_some("a `tfmigrate-ignore` comment covers it"))?,
                place,
            ))
        });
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
                        .help("the change is made whole or not at all: lift that, or leave all of it out")
                        .into(),
                )
            }
            Some(_) => None,
            None if (!is_whole || proposal.fix.is_empty() && rule.group != Group::Migrations)
                && is_suppressed(rule, proposal.finding.place) =>
            {
                None
            }
            None => {
                proposal.remarks.retain(|remark| !is_suppressed(remark.rule, remark.place));
                Some(proposal)
            }
        }
    };
    proposals.into_iter().filter_map(settle).collect()
}
