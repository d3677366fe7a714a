//! Moves the calls of a published module to another version, with the changes in between.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{RULE, already_past};
use crate::analysis::{Index, Unit};
use crate::rules::operations::{self, Instance, Job, Operation, Pin, Published, Signature, Spelling, Subject, Task};
use crate::rules::{Edits, Finding, Fix, Proposal, Severity};
use crate::syntax::{Edit, Kind, Node, Place, Role, Span};
use crate::workspace::FileKind;
use crate::workspace::version::{Requested, Version};

/// What lies between one version of the module and the new one.
#[derive(Default)]
pub struct Route {
    pub operations: Vec<Operation>,
    /// The renames among them that no migration file records.
    pub detected: Vec<String>,
    /// The new version, if a clone is at hand.
    pub destination: Option<Destination>,
}

pub struct Destination {
    /// The tag, as the repository spells it.
    pub tag: String,
    pub commit: String,
    pub signature: Signature,
}

/// Why a call is not carried over.
pub enum Unroutable {
    /// It is at a later version.
    Past,
    Unknown,
    /// A change falls inside the range of versions that it may be at.
    Ambiguous,
    /// The clone lacks its version.
    Untagged,
    /// The new version has no module in its folder.
    Gone,
}

/// Where a call is now: its folder in the repository, and its pin as it is written, with any comment.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Start {
    pub folder: String,
    pin: String,
    version: Option<Version>,
}

impl Start {
    pub fn of(published: &Published) -> Self {
        let pin = published.pin.as_ref();
        Self {
            folder: published.source.subfolder.clone(),
            pin: pin.map_or_else(String::new, |pin| format!("{} {}", published.source.is_registry, pin.text)),
            version: pin.and_then(Pin::versions).map(|versions| versions.lowest),
        }
    }
}

pub struct Bump<'b> {
    pub subject: &'b Subject,
    pub to: &'b Requested,
    /// The commit of that version, as the user gives it.
    pub commit: Option<&'b str>,
    pub keeps_defaults: bool,
    pub routes: &'b FxHashMap<Start, Result<Route, Unroutable>>,
}

impl Bump<'_> {
    pub fn propose<'i, 'a>(&self, index: &'i Index<'a>, calls: &[Instance<'i, 'a>]) -> Vec<Proposal> {
        // Terragrunt units that get their version from one place move together.
        let mut groups: Vec<(Place, Vec<(&Instance, &Published)>)> = Vec::new();
        let mut positions: FxHashMap<Place, usize> = FxHashMap::default();
        for (call, published) in calls.iter().filter_map(|call| Some((call, call.published.as_ref()?))) {
            let position = *positions.entry(place_of(published)).or_insert(groups.len());
            groups.extend((position == groups.len()).then(|| (place_of(published), Vec::new())));
            groups[position].1.push((call, published));
        }
        let unselected = index.units().all.iter().filter(|unit| !unit.file.is_selected);
        let unselected = unselected.filter_map(|unit| self.subject.of_unit(index, unit));
        let staying: FxHashMap<Place, Place> =
            unselected.filter_map(|call| Some((place_of(call.published.as_ref()?), call.place()))).collect();

        let (mut jobs, mut proposals) = (Vec::new(), Vec::new());
        for (place, group) in &groups {
            match (self.job(*place, group), staying.get(place)) {
                (Ok(Some(job)), Some(&other)) => {
                    let finding = Finding::new(&RULE, Severity::Error, *place, job.if_refused);
                    let finding = finding.because(
                        "this Terragrunt unit shares that `source`, and is outside the paths that you named",
                        other,
                    );
                    proposals
                        .push(finding.help("bump all the units that share it, or give each its own `source`").into());
                }
                (Ok(Some(job)), None) => match other_reader(index, group) {
                    Some(reader) => {
                        let finding = Finding::new(&RULE, Severity::Error, *place, job.if_refused);
                        let finding = finding.because("this reads the same local, and would change too", reader);
                        proposals.push(finding.help("give the module's version a local of its own").into());
                    }
                    None => jobs.push(job),
                },
                (Ok(None), _) => {}
                (Err(finding), _) => proposals.push((*finding).into()),
            }
        }
        proposals.extend(operations::plan(index, &RULE, &jobs));
        proposals.extend(self.in_tests(index).map(Proposal::from));
        proposals
    }

    /// A test's `run` may load the module too. Its arguments are the test's variables, which no operation changes.
    fn in_tests(&self, index: &Index) -> impl Iterator<Item = Finding> {
        let files =
            index.workspace.files_of(FileKind::Test).filter(|file| file.is_selected && self.subject.may_be_in(file));
        let runs = files.filter_map(|file| file.tree().ok()).flat_map(|tree| tree.root().entries_named("run"));
        runs.filter_map(|run| {
            let (Subject::Published(wanted), block) = (self.subject, run.entry("module")?) else { return None };
            let published = operations::published_call(block, wanted)?;
            let is_behind = published.pin.as_ref()?.versions()?.is_below(&self.to.version);
            let note = Finding::new(
                &RULE,
                Severity::Note,
                place_of(&published),
                "this test loads an older version of the module",
            );
            is_behind.then(|| note.help("move it by hand, with the test's variables"))
        })
    }

    /// `None` if the calls are at the new version already.
    fn job<'t, 'i, 'a>(
        &'t self,
        place: Place,
        group: &[(&'t Instance<'i, 'a>, &'t Published<'a>)],
    ) -> Result<Option<Job<'t, 'i, 'a>>, Box<Finding>> {
        let (name, published) = (group[0].0.describe(), group[0].1);
        let left = |reason: &str, help: &'static str| {
            Box::new(
                Finding::new(&RULE, Severity::Error, place, format!("{name} is left at its version: {reason}"))
                    .help(help),
            )
        };
        const PIN_IT: &str = "pin it to the version that it has installed";
        let mut routes = Vec::new();
        for (_, published) in group {
            routes.push(match self.routes.get(&Start::of(published)) {
                Some(Ok(route)) => route,
                Some(Err(Unroutable::Past)) => return Err(Box::new(already_past(place, &self.to.version))),
                Some(Err(Unroutable::Ambiguous)) => {
                    return Err(left("its constraint allows versions both before and after a breaking change", PIN_IT));
                }
                Some(Err(Unroutable::Untagged)) => {
                    return Err(left(
                        "`--module-repo` has no tag for that version",
                        "run `git fetch --tags` in the clone",
                    ));
                }
                Some(Err(Unroutable::Gone)) => {
                    let reason = format!("the new version has no module in `{}`", published.source.subfolder);
                    return Err(left(&reason, "find what took its place in the release's notes"));
                }
                _ if published.pin.as_ref().is_some_and(|pin| matches!(pin.spelling, Spelling::Commit(_))) => {
                    let help = "pass `--module-repo`, or name its tag in a comment on the line";
                    return Err(left("it is pinned to a commit of unknown version", help));
                }
                _ => return Err(left("it is not pinned to one known version", PIN_IT)),
            });
        }
        let Some((pin, span)) = published.pin.as_ref().and_then(|pin| Some((pin, pin.span?))) else {
            return Err(left("its version is computed", "write the version as a plain string"));
        };
        let no_commit = || left("the new version's commit is not known", "pass `--module-repo` or `--commit`");
        let Some((new, comment)) = self.new_pin(pin, routes[0]) else {
            return if pin.versions().is_some_and(|it| it.lowest == self.to.version) {
                Ok(None)
            } else {
                Err(no_commit())
            };
        };
        if new == pin.text {
            return Ok(None);
        }
        let discards = comment.iter().flat_map(|edit| comment_around(pin, edit.span)).collect();
        let edits: Edits =
            [Edit::replace(span, new.clone())].into_iter().chain(comment).map(|edit| (place.file, edit)).collect();
        let task = |(&(instance, _), route): (&(&'t Instance<'i, 'a>, _), &&'t Route)| Task {
            signature: route.destination.as_ref().map(|destination| &destination.signature),
            keeps_defaults: self.keeps_defaults,
            ..Task::new(instance, &route.operations)
        };
        let detected = Some(&routes[0].detected).filter(|detected| !detected.is_empty()).map(|detected| {
            let message =
                format!("no migration file records these renames, which the clone shows: {}", detected.join(", "));
            Finding::new(&RULE, Severity::Note, place, message).help("they are made wherever a call needs them")
        });
        let [from, to] = [&pin.text, &new].map(|text| match pin.spelling {
            Spelling::Commit(_) => text.get(..7).unwrap_or(text),
            _ => text,
        });
        Ok(Some(Job {
            tasks: group.iter().zip(&routes).map(task).collect(),
            fix: Fix { edits, discards, ..Fix::default() },
            remarks: detected.into_iter().collect(),
            place,
            summary: format!("move {name} from {from} to {to}"),
            if_refused: format!("{name} is left at {from}"),
        }))
    }

    /// The new text of a pin, and the edit of the comment that names a commit's tag.
    fn new_pin(&self, pin: &Pin, route: &Route) -> Option<(String, Option<Edit>)> {
        let (to, destination) = (&self.to.version, route.destination.as_ref());
        let tag_like = |spelled: String| match destination {
            Some(Destination { tag, .. })
                if *tag != spelled.trim_start_matches("refs/").trim_start_matches("tags/") =>
            {
                tag.clone()
            }
            _ => spelled,
        };
        Some(match &pin.spelling {
            // An address holds one version, not a constraint.
            Spelling::Constraint(current) if pin.node.name() != pin.text => (current.moved_to(to), None),
            Spelling::Constraint(current) => (self.to.in_place_of(current), None),
            Spelling::Tag(tag) => (tag_like(tag.spelling_of(to)), None),
            Spelling::Commit(comment) => {
                let commit = self.commit.or(destination.map(|destination| &*destination.commit))?;
                let comment = comment.as_ref().map(|(tag, span)| Edit::replace(*span, tag_like(tag.spelling_of(to))));
                (commit.get(..pin.text.len()).unwrap_or(commit).to_owned(), comment)
            }
            Spelling::Other => return None,
        })
    }
}

/// Where the Terragrunt local that holds the version of `calls` is read for anything but their `source`.
fn other_reader(index: &Index, calls: &[(&Instance, &Published)]) -> Option<Place> {
    let value = calls[0].1.pin.as_ref()?.node;
    let local = value.ancestors().find(|outer| outer.is_entry()).filter(|local| local.owner().name() == "locals")?;
    let is_read = |node: &Node| {
        let mut steps =
            node.all(Role::Step).filter_map(Node::step_key).map(Node::name).skip_while(|&it| it != "locals");
        Unit::local(*node) == Some(local.value()) || steps.nth(1) == Some(local.name())
    };
    // Other files reach it only by including or reading this one.
    let includers = index.units().loading(index, local.file()).map(|unit| unit.config.root);
    let roots: FxHashSet<Node> = includers.chain([local.tree().root()]).collect();
    let sources: FxHashSet<Node> = calls.iter().map(|(_, published)| published.node).collect();
    let reads =
        roots.into_iter().flat_map(Node::descendants).filter(|node| node.kind() == Kind::Traversal).filter(is_read);
    reads.filter(|read| !read.ancestors().any(|outer| sources.contains(&outer))).map(Node::place).min()
}

/// A comment that is respelled counts as one that goes.
fn comment_around(pin: &Pin, part: Span) -> Option<Place> {
    let comments = pin.node.tree().comments_in(pin.node.span().through(part));
    comments.last().map(|&span| Place { file: pin.node.file(), span })
}

fn place_of(published: &Published) -> Place {
    published.pin.as_ref().map_or(published.node.place(), Pin::place)
}
