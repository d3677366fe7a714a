//! Keeps each use once, however many summaries hold it. A summary has only numbers, which are quick to copy
//! and to compare.

use std::hash::Hash;
use std::mem::{Discriminant, discriminant};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Effect, Goal, Layer, MAX_NESTING, Step, TOO_FAR, Trail, Use};
use crate::analysis::{Site, Ty};
use crate::syntax::{Kind, Place, Role};

#[derive(Default)]
pub(super) struct Ledger<'a> {
    /// Each with no layers and no path, and with the number of its kind once that has been asked for.
    sightings: Vec<(Use<'a>, Option<u32>)>,
    kinds: IndexSet<UseKind<'a>, FxBuildHasher>,
    layers: Lists<Layer<'a>>,
    paths: Lists<Step<'a>>,
    /// By two paths: the one and then the other, unless that is too long.
    joined: FxHashMap<(ListId, ListId), Option<ListId>>,
}

/// A [`Use`] in a [`Ledger`].
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub place: Place,
    sighting: u32,
    layers: ListId,
    /// `None` where the search gave up. That speaks of the whole value, whichever part was being followed.
    path: Option<ListId>,
}

impl<'a> Ledger<'a> {
    pub fn add(&mut self, site: Site<'a>, trail: &Trail<'a>, effect: Effect<'a>) -> Entry {
        let sighting = self.sightings.len() as u32;
        let bare = Use { site, effect, layers: Vec::new(), path: Vec::new(), is_blurred: trail.is_blurred };
        self.sightings.push((bare, None));
        let (layers, path) = (self.layers.id_of(&trail.layers), Some(self.paths.id_of(&trail.path)));
        Entry { place: site.place(), sighting, layers, path }
    }

    pub fn give_up(&mut self, site: Site<'a>, reason: &'static str) -> Entry {
        Entry { path: None, ..self.add(site, &Trail::default(), Effect::Opaque(reason)) }
    }

    pub fn site_of(&self, entry: Entry) -> Site<'a> {
        self.sightings[entry.sighting as usize].0.site
    }

    pub fn read(&self, entry: Entry) -> Use<'a> {
        let path = self.paths.get(entry.path.unwrap_or_default()).to_vec();
        Use {
            layers: self.layers.get(entry.layers).to_vec(),
            path,
            ..self.sightings[entry.sighting as usize].0.clone()
        }
    }

    /// Makes uses of the part of a value that `path` leads to into uses of the value.
    pub fn put_below(&mut self, path: &[Step<'a>], entries: &mut [Entry]) {
        if path.is_empty() || entries.is_empty() {
            return;
        }
        let outer = self.paths.id_of(path);
        for entry in entries {
            let Some(inner) = entry.path else { continue };
            let joined = *self.joined.entry((outer, inner)).or_insert_with(|| {
                let whole = [path, self.paths.get(inner)].concat();
                (whole.len() <= MAX_NESTING).then(|| self.paths.id_of(&whole))
            });
            *entry = match joined {
                Some(_) => Entry { path: joined, ..*entry },
                None => self.give_up(self.site_of(*entry), TOO_FAR),
            };
        }
    }

    pub fn change_layers(&mut self, entries: &mut [Entry], change: impl Fn(&mut [Layer<'a>])) {
        let mut changed = FxHashMap::default();
        for entry in entries.iter_mut().filter(|entry| entry.layers != ListId::default()) {
            entry.layers = *changed.entry(entry.layers).or_insert_with(|| {
                let mut layers = self.layers.get(entry.layers).to_vec();
                change(&mut layers);
                self.layers.id_of(&layers)
            });
        }
    }

    /// Keeps the first use of each kind.
    pub fn thin_out(&mut self, entries: &mut Vec<Entry>, goal: Goal) {
        entries.sort_by_key(|entry| entry.place);
        let mut seen = FxHashSet::with_capacity_and_hasher(entries.len(), FxBuildHasher);
        entries.retain(|entry| {
            let (found, kind) = &mut self.sightings[entry.sighting as usize];
            let is_wrapped = entry.layers != ListId::default();
            let kind =
                kind.get_or_insert_with(|| self.kinds.insert_full(UseKind::of(found, is_wrapped, goal)).0 as u32);
            seen.insert((*kind, entry.layers, entry.path))
        });
    }
}

/// The default is that of the empty list.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct ListId(u32);

struct Lists<T>(IndexSet<Box<[T]>, FxBuildHasher>);

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self(IndexSet::default())
    }
}

impl<T: Copy + Eq + Hash> Lists<T> {
    fn id_of(&mut self, list: &[T]) -> ListId {
        if list.is_empty() {
            return ListId::default();
        }
        ListId(1 + self.0.get_index_of(list).unwrap_or_else(|| self.0.insert_full(list.into()).0) as u32)
    }

    fn get(&self, ListId(id): ListId) -> &[T] {
        id.checked_sub(1).map_or(&[], |index| &self.0[index as usize])
    }
}

/// All that is asked of a use besides its layers and path, unless its very place is.
#[derive(PartialEq, Eq, Hash)]
struct UseKind<'a> {
    effect: Discriminant<Effect<'a>>,
    converted_to: Option<Ty>,
    step: Option<Step<'a>>,
    /// The constants that it is compared or unified with.
    constants: Vec<&'a str>,
    /// Whether it is blurred, attempted, in a validation, a bare reference, and a branch.
    circumstances: [bool; 5],
    /// The argument or function that it is given to, and the type of its resource.
    holder: [Option<&'a str>; 2],
    site: Option<Site<'a>>,
}

impl<'a> UseKind<'a> {
    fn of(found: &Use<'a>, is_wrapped: bool, goal: Goal) -> Self {
        let (node, top) = (found.site.node, found.site.node.top_level());
        let others = match &found.effect {
            Effect::Compared(other) => other.as_slice(),
            Effect::Unified(others) => others,
            Effect::Defaulted(other) => std::slice::from_ref(other),
            _ => &[],
        };
        let is_constant =
            |other: &Site| matches!(other.node.kind(), Kind::String | Kind::Number | Kind::Bool | Kind::Null);
        let is_particular = goal == Goal::Keys
            || node.kind() == Kind::Index
            || !others.iter().all(is_constant)
            || matches!(found.effect, Effect::Unified(_)) && is_wrapped;
        let has_name = node.parent().is_call() || node.parent().kind() == Kind::Attribute;
        Self {
            effect: discriminant(&found.effect),
            converted_to: if let Effect::Converted(ty) = &found.effect { Some(ty.clone()) } else { None },
            step: if let Effect::Entered(step) = found.effect { Some(step) } else { None },
            constants: others.iter().map(|other| other.node.text()).collect(),
            circumstances: [
                found.is_blurred(),
                found.is_attempted(),
                found.is_in_validation(),
                node.peel().kind() == Kind::Traversal,
                node.role() == Role::Branch,
            ],
            holder: [has_name.then(|| node.parent().name()), top.label(1).map(|_| top.label_name(0))],
            site: is_particular.then_some(found.site),
        }
    }
}
