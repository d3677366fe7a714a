//! Moves the providers of the modules that calls or shared files join: each constraint, or none.

use std::collections::BTreeMap;

use super::destination::Work;
use super::pinning::{self, Pin};
use super::position::{self, Passage, Position};
use super::{Destination, Obstacle, RULE, error, note, usage};
use crate::analysis::Index;
use crate::rules::bump::constraints::Constrained;
use crate::rules::operations::{self, Instance, Job, Subject, Task};
use crate::rules::{Finding, Fix, Proposal};
use crate::syntax::{Code, Editor, Node, Place};
use crate::workspace::version::{Constraint, Range};
use crate::workspace::{File, FileKind, ModuleId};

/// One provider of one module, on its way.
pub struct Passenger<'t> {
    pub module: ModuleId,
    pub destination: &'t Destination,
    /// Where it was before the bump.
    pub position: Position,
}

#[derive(Default)]
pub struct Outcome<'t> {
    pub proposals: Vec<Proposal>,
    pub passengers: Vec<Passenger<'t>>,
    /// The roots in which `terraform init` must be run again.
    pub roots: Vec<ModuleId>,
    /// Whether it has a provider that was asked for.
    pub is_matched: bool,
}

struct Family<'i, 'a> {
    index: &'i Index<'a>,
    /// The selected modules, and those that they call.
    members: Vec<ModuleId>,
    /// Each module in which Terraform is run, with all that it loads.
    roots: Vec<(ModuleId, Vec<ModuleId>)>,
    /// The members that a root which is not selected loads too, each with such a root.
    shared: BTreeMap<ModuleId, ModuleId>,
}

/// What one provider needs of a family.
struct Move<'t, 'a> {
    destination: &'t Destination,
    constraints: Vec<(Node<'a>, String)>,
    unpinned: Vec<ModuleId>,
    positions: BTreeMap<ModuleId, Position>,
    /// The provider's blocks, in each module that has any.
    blocks: Vec<(ModuleId, Vec<Node<'a>>)>,
    past: Vec<Finding>,
}

pub fn propose<'t>(index: &Index, modules: &[ModuleId], destinations: &'t [Destination]) -> Outcome<'t> {
    let (family, mut outcome, mut moves) = (Family::new(index, modules), Outcome::default(), Vec::new());
    for destination in destinations {
        let Some(place) = family.first_use(destination) else { continue };
        outcome.is_matched = true;
        match family.survey(destination) {
            Ok(found) => moves.push((place, found)),
            Err((obstacle, help)) => outcome.proposals.push(left(destination, place, obstacle).help(help).into()),
        }
    }
    let Some(&(place, _)) = moves.iter().find(|(_, it)| it.is_needed()).or(moves.first()) else { return outcome };
    let moves: Vec<Move> = moves.into_iter().map(|(_, found)| found).collect();
    let proposal =
        family.plan(&moves, place).and_then(|proposal| family.check_shared(&proposal.fix).map(|()| proposal));
    match proposal {
        Ok(proposal) if proposal.fix.is_empty() => {
            outcome.proposals.extend(proposal.remarks.into_iter().map(Proposal::from))
        }
        Ok(proposal) => {
            outcome.roots = family.moving_roots().filter(|&root| !usage::is_reusable(index, root)).collect();
            outcome.proposals.push(proposal);
        }
        Err((obstacle, help)) => {
            outcome.proposals.push(left(moves[0].destination, place, obstacle).help(help).into());
            return outcome;
        }
    }
    for Move { destination, positions, blocks, .. } in moves {
        for (module, _) in blocks.into_iter().filter(|(module, _)| !family.shared.contains_key(module)) {
            outcome.passengers.push(Passenger { module, destination, position: positions[&module].clone() });
        }
    }
    outcome
}

/// An obstacle, and the next step.
type Refusal = (Obstacle, &'static str);

fn left(destination: &Destination, place: Place, obstacle: Obstacle) -> Finding {
    error(place, format!("{} is left at its version", destination.address)).because(obstacle.reason, obstacle.place)
}

impl Move<'_, '_> {
    fn is_needed(&self) -> bool {
        !self.constraints.is_empty() || !self.unpinned.is_empty()
    }
}

impl<'i, 'a> Family<'i, 'a> {
    fn new(index: &'i Index<'a>, modules: &[ModuleId]) -> Self {
        let members = usage::selected_modules(index, modules);
        let (mut roots, mut shared) = (Vec::new(), BTreeMap::new());
        for &root in modules.iter().filter(|&&module| !members.is_empty() && index.is_root(module)) {
            let loaded = usage::with_callees(index, &[root]);
            if members.binary_search(&root).is_err() {
                shared.extend(loaded.iter().map(|&module| (module, root)));
            }
            roots.push((root, loaded));
        }
        Self { index, members, roots, shared }
    }

    fn moving_roots(&self) -> impl Iterator<Item = ModuleId> {
        self.roots.iter().map(|(root, _)| *root).filter(|root| !self.shared.contains_key(root))
    }

    fn files(&self, module: ModuleId) -> impl Iterator<Item = &'a File> {
        self.index.workspace.members(module, FileKind::Config)
    }

    fn constraints(&self, module: ModuleId, destination: &Destination) -> Vec<Node<'a>> {
        let provider = Constrained::Provider(destination.source.clone());
        self.files(module).flat_map(|file| provider.constraints_in(self.index.workspace, file)).collect()
    }

    fn first_use_in(&self, module: ModuleId, destination: &Destination) -> Option<Place> {
        self.files(module)
            .find(|file| file.mentions(destination.source.name()) || file.mentions("required_providers"))?;
        let names = usage::local_names(self.index, module, &destination.source);
        let entry = usage::listed(self.index, module).into_iter().find(|entry| names.contains(&entry.name()));
        let block = || usage::blocks_of(self.index, module, &destination.source).first()?.label(0);
        entry.map(Node::key).or_else(block).map(Node::place)
    }

    fn first_use(&self, destination: &Destination) -> Option<Place> {
        let modules = self.moving_roots().chain(self.members.iter().copied());
        modules.into_iter().find_map(|module| self.first_use_in(module, destination))
    }

    /// Finds a provider's constraints, and the version that each module has by them.
    fn survey<'t>(&self, destination: &'t Destination) -> Result<Move<'t, 'a>, Refusal> {
        let (mut constraints, mut past) = (Vec::new(), Vec::new());
        // By module: what its constraints admit, before and after.
        let mut ranges: BTreeMap<ModuleId, Vec<(Range, Range, Place)>> = BTreeMap::new();
        for &module in &self.members {
            self.check_readable(module, destination)?;
            for value in self.constraints(module, destination) {
                let Some(current) = value.string().and_then(|text| Constraint::parse(&text)) else {
                    return Err((
                        Obstacle::new("this is not a version constraint in quotes", value.place()),
                        "write it as one",
                    ));
                };
                let can_stay = self.shared.contains_key(&module) && current.admits(&destination.to.version);
                let new = destination.in_place_of(&current).filter(|_| !can_stay);
                let after = new.as_deref().and_then(Range::parse).unwrap_or_else(|| current.range.clone());
                if current.range.lowest > destination.to.version && destination.latest.is_none() {
                    past.push(note(value.place(), format!("this is already past {}", destination.to.version)));
                }
                constraints.extend(new.map(|new| (value, new)));
                ranges.entry(module).or_default().push((current.range, after, value.place()));
            }
        }
        constraints.sort_by_key(|(value, _)| value.place());
        constraints.dedup_by_key(|(value, _)| value.place());

        let (mut positions, mut unpinned) = (BTreeMap::<ModuleId, Position>::new(), Vec::new());
        for (root, loaded) in self.roots.iter().filter(|(root, _)| !self.shared.contains_key(root)) {
            let combined: Vec<_> = loaded.iter().filter_map(|module| ranges.get(module)).flatten().collect();
            let after = position::intersection(combined.iter().map(|(_, after, _)| after));
            if let Some((.., place)) = combined.iter().find(|(_, own, _)| after.is_below(&own.lowest)) {
                let obstacle = Obstacle::new("this constraint does not allow the new version", *place);
                return Err((obstacle, "bump to a version that it allows"));
            }
            let allowed = position::intersection(combined.iter().map(|(before, ..)| before));
            let position = Position::of_root(self.index, *root, destination, &allowed);
            loaded.iter().for_each(|&module| positions.entry(module).or_default().join(&position));
            let uses_it = || loaded.iter().any(|&module| self.first_use_in(module, destination).is_some());
            let is_behind = position.passage_to(&destination.to.version) != Passage::None || combined.is_empty();
            let is_fragment = self.index.workspace.module(*root).is_fragment;
            if !ranges.contains_key(root) && is_behind && !is_fragment && uses_it() {
                unpinned.push(*root);
            }
        }
        let mut blocks: Vec<_> = positions
            .keys()
            .map(|&module| (module, usage::blocks_of(self.index, module, &destination.source)))
            .collect();
        blocks.retain(|(_, blocks)| !blocks.is_empty());
        Ok(Move { destination, constraints, unpinned, positions, blocks, past })
    }

    /// A file that cannot be read may hold a constraint, or code that must change with them.
    fn check_readable(&self, module: ModuleId, destination: &Destination) -> Result<(), Refusal> {
        let may_use = |file: &&File| file.text().is_empty() || file.mentions(destination.source.name());
        match self.files(module).filter(may_use).find_map(|file| Some((file.id, file.fault()?))) {
            Some((file, fault)) => Err((
                Obstacle::new(format!("this file cannot be read: {fault}"), fault.place_in(file)),
                "fix it first; `tfmigrate apply` upgrades code for Terraform 0.11",
            )),
            None => Ok(()),
        }
    }

    /// The new constraints, and all the operations that can be made.
    fn plan(&self, moves: &[Move<'_, 'a>], place: Place) -> Result<Proposal, Refusal> {
        let index = self.index;
        let (mut editor, mut pins) = (Editor::new(), BTreeMap::<ModuleId, Vec<Pin>>::new());
        let mut work: Vec<(Instance, Work, &Destination)> = Vec::new();
        for Move { destination, constraints, unpinned, positions, blocks, .. } in moves {
            constraints.iter().for_each(|(value, new)| editor.replace(*value, Code::string(new)));
            unpinned.iter().for_each(|&root| pins.entry(root).or_default().push(Pin::new(index, root, destination)));
            for &(module, ref blocks) in blocks {
                for &block in blocks {
                    // A file that is linked into several modules is changed once, for all of them.
                    let mut sharers = index.sharers(block).iter().filter(|sharer| positions.contains_key(sharer));
                    if sharers.next() != Some(&module) {
                        continue;
                    }
                    let mut position = positions[&module].clone();
                    sharers.for_each(|sharer| position.join(&positions[sharer]));
                    let found = destination.work_for(index.schemas, block, &position);
                    if !found.operations.is_empty() {
                        work.extend(Subject::instance_of(index, block).map(|instance| (instance, found, *destination)));
                    }
                }
            }
        }
        let by_hand =
            |error: crate::syntax::EditError| (Obstacle::new(error.to_string(), error.place), "change it by hand");
        let mut fix = Fix::from(editor.finish().map_err(by_hand)?);
        for (&root, pins) in &pins {
            let mut editor = Editor::new();
            let homeless =
                (Obstacle::new("a root has no file of its own for a constraint", place), "add a `versions.tf`");
            pinning::write(index, root, pins, &mut editor).ok_or(homeless)?;
            fix.edits.extend(editor.finish().map_err(by_hand)?.edits);
        }
        let mut tasks = Vec::new();
        for (instance, Work { operations, optional }, destination) in &work {
            tasks.push(Task {
                optional: *optional,
                keeps_defaults: destination.keeps_defaults,
                ..Task::new(instance, operations)
            });
        }
        let moving = moves.iter().filter(|it| it.is_needed() || moves.iter().all(|other| !other.is_needed()));
        let steps: Vec<String> =
            moving.map(|it| format!("{} to {}", it.destination.address, it.destination.describe_version())).collect();
        let remarks = moves.iter().flat_map(|it| it.past.iter().cloned()).collect();
        let job = Job {
            tasks,
            fix,
            remarks,
            place,
            summary: format!("move {}", steps.join(", ")),
            if_refused: String::new(),
        };
        Ok(operations::plan_what_can_be_done(index, &RULE, &job))
    }

    /// A module that a root which stays loads too must stay as it is.
    fn check_shared(&self, fix: &Fix) -> Result<(), Refusal> {
        for (file, edit) in &fix.edits {
            let modules = &self.index.workspace.file(*file).modules;
            if let Some(&root) = modules.iter().find_map(|module| self.shared.get(module)) {
                let reason = format!("{} loads this too, and is not selected", self.index.workspace.describe(root));
                return Err((Obstacle::new(reason, Place { file: *file, span: edit.span }), "bump both at once"));
            }
        }
        Ok(())
    }
}
