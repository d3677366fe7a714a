//! `ignore_changes`. 0.11 flattened a resource into keys such as `tags.Name` and `disk.0.size`, and
//! ignored every key that started with an item. Today an item names one attribute, key or element.

use rustc_hash::FxHashSet;

use crate::analysis::{Index, Kinds, Symbol, Value};
use crate::rules::legacy::draft::Draft;
use crate::schema::{Field, Record, Type};
use crate::syntax::literal::{is_identifier, quote};
use crate::syntax::{Code, Entry, Kind, Node, Position};

/// Rewrites the list in place. Returns no entries if the argument goes, since it ignored nothing.
pub fn rewrite<'a>(draft: &mut Draft<'_, 'a>, entry: Node<'a>) -> Option<Vec<Entry>> {
    let list = Some(entry.value()).filter(|list| list.kind() == Kind::Tuple)?;
    if list.children().any(|item| item.name() == "*") {
        // In native syntax this is left to the `quoted-reference` rule.
        if draft.is_in_json() {
            draft.replace(list.span(), "\"all\"");
        }
        return None;
    }
    let mut written = FxHashSet::default();
    let mut rewritten = Vec::new();
    for item in list.children() {
        // Brackets were in no key, but are what the author would write today.
        let prefix = item.string().filter(|prefix| item.kind() == Kind::String && !prefix.contains('['));
        let mut paths = prefix.map(|prefix| covered_by(draft, item, &prefix));
        paths.iter_mut().for_each(|paths| paths.retain(|path| written.insert(path.clone())));
        rewritten.push((item, paths));
    }
    if !rewritten.is_empty() && rewritten.iter().all(|(_, paths)| paths.as_ref().is_some_and(Vec::is_empty)) {
        return Some(Vec::new());
    }
    for (item, paths) in rewritten {
        let Some(paths) = paths else { continue };
        let mut paths = paths.iter().map(|path| Code::name(path));
        match paths.next() {
            Some(first) => draft.editor.replace(item, first),
            None => draft.editor.remove(item),
        }
        paths.for_each(|path| draft.editor.insert(list, Position::After(item), Entry::element(path)));
    }
    None
}

/// Today's items for all that `prefix` covered.
fn covered_by<'a>(draft: &mut Draft<'_, 'a>, item: Node<'a>, prefix: &str) -> Vec<String> {
    let resource = draft.site(item.top_level());
    let declarations = Symbol::declared_by(resource.node)
        .map_or(&[][..], |(symbol, _)| draft.index.declarations(draft.module, symbol));
    let entries = declarations.iter().flat_map(|block| block.entries());
    let level = Level {
        path: String::new(),
        records: draft.index.records(resource).collect(),
        entries: entries.filter(|&entry| Index::core_parameter(entry).is_none()).collect(),
    };
    let paths = level.covered_by(draft, item, prefix);
    match paths.len() {
        0 => {
            draft.differs(item, "this ignored nothing in 0.11");
            let message = "0.11 ignored no value for this item, so it is removed";
            draft.note(item, message, "if that was a mistake, add the attribute or key that was meant");
        }
        1 if paths[0] == prefix || prefix.contains('.') => {}
        _ => draft.differs(item, "0.11 ignored every attribute and key that starts with this"),
    }
    paths
}

/// A resource, or a block in it.
struct Level<'a> {
    /// With a dot at its end, unless it is empty.
    path: String,
    /// Its schemas, the most believable first.
    records: Vec<Record<'a>>,
    /// What the code sets in it.
    entries: Vec<Node<'a>>,
}

impl<'a> Level<'a> {
    fn covered_by(&self, draft: &mut Draft<'_, 'a>, item: Node<'a>, prefix: &str) -> Vec<String> {
        let Some((name, rest)) = prefix.split_once('.') else { return self.attributes(draft, item, prefix) };
        let field = self.records.iter().find_map(|record| record.field(name));
        let written: Vec<Node> =
            self.entries.iter().filter(|entry| entry.name() == name).map(|entry| entry.value()).collect();
        if field.is_none() && written.is_empty() && !self.records.is_empty() || !is_identifier(name) {
            return Vec::new();
        }
        Part { path: format!("{}{name}", self.path), field, written }.covered_by(draft, item, rest)
    }

    fn attributes(&self, draft: &mut Draft<'_, 'a>, item: Node<'a>, prefix: &str) -> Vec<String> {
        let fields = self.records.iter().take(1).flat_map(|record| record.fields());
        let settable = fields.filter(|(_, field)| field.can_be_set()).map(|(name, _)| name);
        let mut names: Vec<&str> = settable.chain(self.entries.iter().map(|entry| entry.name())).collect();
        names.retain(|name| name.starts_with(prefix) && is_identifier(name));
        let is_described = self.records.iter().any(|record| record.field(prefix).is_some());
        if is_described || self.records.is_empty() && names.is_empty() && is_identifier(prefix) {
            names.push(prefix);
        }
        if self.records.is_empty() {
            let message = "0.11 ignored every attribute that starts with this, and with no schema only those that are set here are known";
            draft.note(item, message, "add any others, or pass the provider's schema with `--schema`");
        }
        names.sort_unstable();
        names.dedup();
        names.into_iter().map(|name| format!("{}{name}", self.path)).collect()
    }
}

/// An attribute or an element, which the rest of an item leads into.
struct Part<'a> {
    path: String,
    field: Option<Field<'a>>,
    /// Its value, or the bodies of its blocks.
    written: Vec<Node<'a>>,
}

impl<'a> Part<'a> {
    fn covered_by(self, draft: &mut Draft<'_, 'a>, item: Node<'a>, rest: &str) -> Vec<String> {
        let (step, after) = rest.split_once('.').map_or((rest, None), |(step, after)| (step, Some(after)));
        let position = step.parse::<usize>().ok();
        match (self.field.map(Field::ty), position) {
            (Some(Type::String | Type::Number | Type::Bool), _) => Vec::new(),
            // These keys held only the number of elements, and each element had a key of its own.
            _ if matches!(rest, "%" | "#") => Vec::new(),
            _ if rest.is_empty() => vec![self.path],
            (Some(Type::Set(_)), Some(_)) => {
                let message = "this names an element of a set by its hash, which today has no meaning";
                draft.proves_legacy();
                draft.error(item, message, "the whole set is now ignored; if that is too much, remove it");
                vec![self.path]
            }
            (Some(Type::List(_) | Type::Set(_)), None) => Vec::new(),
            (Some(Type::List(element)), Some(position)) => self.element(Some(element), position, after, draft, item),
            (None, Some(position)) => self.element(None, position, after, draft, item),
            (Some(Type::Record(record)), _) => self.level(Some(record)).covered_by(draft, item, rest),
            _ => self.keys(draft, item, rest),
        }
    }

    fn level(self, record: Option<Record<'a>>) -> Level<'a> {
        let entries = self.written.into_iter().flat_map(Node::entries).collect();
        Level { path: self.path + ".", records: Vec::from_iter(record), entries }
    }

    fn element(
        self,
        field: Option<Field<'a>>,
        position: usize,
        after: Option<&str>,
        draft: &mut Draft<'_, 'a>,
        item: Node<'a>,
    ) -> Vec<String> {
        let elements: Vec<Node> = match self.written[..] {
            [list] if list.kind() == Kind::Tuple => list.children().collect(),
            _ => self.written,
        };
        let Some(after) = after else {
            // `1` is also the start of `10`.
            let later =
                (position + 1..elements.len()).filter(|later| later.to_string().starts_with(&position.to_string()));
            return [position].into_iter().chain(later).map(|position| format!("{}[{position}]", self.path)).collect();
        };
        let written = Vec::from_iter(elements.get(position).copied());
        let element = Part { path: format!("{}[{position}]", self.path), field, written };
        if field.is_none() && !after.is_empty() {
            return element.level(None).covered_by(draft, item, after);
        }
        element.covered_by(draft, item, after)
    }

    fn keys(self, draft: &mut Draft<'_, 'a>, item: Node<'a>, prefix: &str) -> Vec<String> {
        // A map could be given in brackets.
        let opened = |map: Value<'a>| if map.is(Kinds::SEQUENCE) { map.element() } else { map };
        let maps: Vec<Value> = self.written.iter().map(|&map| opened(draft.value_of(map))).collect();
        let mut keys: Vec<&str> =
            maps.iter().flat_map(|map| map.known_keys()).filter(|key| key.starts_with(prefix)).collect();
        let message = format!("0.11 ignored every key that starts with `{prefix}`, and today each must be named");
        let help = "look in the state for other keys that start so, and add them";
        if keys.is_empty() {
            draft.differs(item, "0.11 ignored every key that starts with this");
            draft.error(item, message, help);
        } else if !keys.contains(&prefix) || maps.iter().any(|map| map.fields().is_none()) {
            draft.note(item, message, help);
        }
        keys.push(prefix);
        keys.sort_unstable();
        keys.dedup();
        keys.into_iter().map(|key| format!("{}[{}]", self.path, quote(key))).collect()
    }
}
