//! Makes parts of a resource into resources of their own, and imports those.

use super::imports::{self, Import};
use super::{Destination, Obstacle, RULE, error, note};
use crate::analysis::{Index, Symbol, SymbolKind, repetition};
use crate::rules::operations::{self, Instance, Member, Split};
use crate::rules::{Finding, Fix, Proposal, Severity};
use crate::syntax::parens::Slot;
use crate::syntax::{Code, Editor, Entry, Kind, Node, Position};

/// A new resource, ready to be written.
struct Offshoot<'s, 'a> {
    split: &'s Split,
    members: Vec<Member<'a>>,
    resource: Entry,
    imports: Vec<(Node<'a>, Entry)>,
    notes: Vec<Finding>,
}

/// One proposal for the splits that can be made, and a finding for each that cannot.
pub fn propose<'a>(
    index: &Index<'a>,
    instance: &Instance<'_, 'a>,
    splits: &[&Split],
    destination: &Destination,
) -> Vec<Proposal> {
    let (mut proposals, mut offshoots) = (Vec::new(), Vec::new());
    for split in splits {
        let in_holder = |&holder: &Node<'a>| split.parts.iter().flat_map(move |part| Member::named(holder, part));
        let members: Vec<Member> = instance.holders.iter().flat_map(in_holder).collect();
        let Some(word) = members.first().map(|member| member.word()) else { continue };
        match offshoot(index, instance, split, members) {
            Ok(offshoot) => offshoots.push(offshoot),
            Err(Obstacle { reason, place }) => {
                let record = destination.record(index.schemas, "resource", instance.block.label_name(0));
                let finding = match record.is_none_or(|record| record.field(word.name()).is_some()) {
                    true => note(word.place(), format!("`{}` is deprecated, but still works and stays", word.name())),
                    false => error(word.place(), format!("the new version has no `{}`", word.name())),
                };
                let help = format!("move it to a resource of type `{}`, and import that", split.to);
                proposals.push(finding.because(reason, place).help(help).into());
            }
        }
    }
    if offshoots.is_empty() {
        return proposals;
    }

    let (block, mut editor, mut remarks) = (instance.block, Editor::new(), Vec::new());
    let names: Vec<String> = offshoots.iter().map(|it| format!("`{}`", it.split.parts[0])).collect();
    for Offshoot { split, members, resource, notes, .. } in &offshoots {
        members.iter().for_each(|member| editor.discard(member.extent()));
        editor.insert(block.parent(), Position::After(block), resource.clone());
        redirect_reads(index, instance, split, &mut editor);
        remarks.extend_from_slice(notes);
    }
    offshoots.into_iter().for_each(|offshoot| imports::insert(&mut editor, offshoot.imports));
    let summary = format!("split {} off {}, with imports", names.join(", "), instance.describe());
    proposals.push(match editor.finish() {
        Ok(edited) => Proposal { remarks, ..Proposal::new(&RULE, instance.place(), summary, Fix::from(edited)) },
        Err(stop) => error(stop.place, format!("cannot {summary}: {stop}")).help("change it by hand").into(),
    });
    proposals
}

fn offshoot<'s, 'a>(
    index: &Index<'a>,
    instance: &Instance<'_, 'a>,
    split: &'s Split,
    members: Vec<Member<'a>>,
) -> Result<Offshoot<'s, 'a>, Obstacle> {
    let (block, name, place) = (instance.block, instance.name(), members[0].word().place());
    check_alone(index, instance, split)?;
    let own = repetition(&[block]);
    let repeated = match (own, presence(&members)) {
        (None, presence) => presence.map(|count| ("count", count)),
        (Some(own), None) => Some((own.name(), Code::of(own.value().peel()))),
        (Some(_), Some(_)) => return Err(Obstacle::new("only some instances of the resource may have it", place)),
    };
    let key = own.map_or("", |own| if own.name() == "count" { "[count.index]" } else { "[each.key]" });
    let origin = Code::name(&format!("{}.{name}{key}", block.label_name(0)));

    let mut head = Vec::from_iter(repeated.clone().map(|(keyword, value)| Entry::argument(keyword, value)));
    head.extend(block.value_of("provider").map(|provider| Entry::argument("provider", Code::of(provider))));
    let mut link = split.link.fill(&|names| (names[0] == "self").then(|| (origin.clone(), 1)));
    if let (false, Some(first)) = (head.is_empty(), link.first_mut()) {
        *first = first.clone().set_apart();
    }
    let parts = members.iter().map(|member| Entry::of(member.node()));
    let entries = head.into_iter().chain(link).chain(parts).collect();
    let (entries, findings) = operations::transformed(index, &RULE, instance, entries, &split.operations, place)
        .ok_or_else(|| Obstacle::new("it cannot be copied", place))?;
    if let Some(error) = findings.iter().find(|finding| finding.severity == Severity::Error) {
        let help = error.help.iter().map(|help| format!(" ({help})")).collect::<String>();
        return Err(Obstacle::new(format!("{}{help}", error.message), place));
    }
    let import =
        Import { origin: instance, to: &split.to, repetition: repeated, id: &split.import, can_read_origin: true };
    let (resource, imports) =
        (Entry::block("resource", &[&split.to, &name], entries), imports::blocks(index, &import)?);
    Ok(Offshoot { split, members, resource, imports, notes: findings })
}

/// The `count` of a resource that stands for `dynamic` blocks alone, which may make none.
fn presence(members: &[Member]) -> Option<Code> {
    let has_any = |member: &Member| {
        let Member::Dynamic(block) = member else { return None };
        Some(format!("length({}) > 0", Code::of(block.value_of("for_each")?.peel()).fitted(Slot::ELEMENT)))
    };
    let tests: Vec<String> = members.iter().map(has_any).collect::<Option<_>>()?;
    Code::parse(&format!("{} ? 1 : 0", tests.join(" || "))).ok()
}

/// Fails if something else has a say in the parts: an override, `ignore_changes`, or a resource of the new type.
fn check_alone<'a>(index: &Index<'a>, instance: &Instance<'_, 'a>, split: &Split) -> Result<(), Obstacle> {
    let block = instance.block;
    imports::check_home(index, block)?;
    if let [_, override_body, ..] = instance.holders[..] {
        return Err(Obstacle::new("an override file adds to the resource", override_body.place()));
    }
    let ignored = block.entries_named("lifecycle").filter_map(|lifecycle| lifecycle.value_of("ignore_changes"));
    for word in ignored.flat_map(Node::descendants).filter(|node| matches!(node.kind(), Kind::Name | Kind::String)) {
        let head = word.text().trim_matches('"').split(['.', '[']).next().unwrap_or_default();
        if head == "all" || split.parts.iter().any(|part| part == head) {
            return Err(Obstacle::new("it is listed in `ignore_changes`", word.place()));
        }
    }
    let (own, name) = (format!("{}.{}", block.label_name(0), instance.name()), instance.name());
    for &module in index.sharers(block) {
        let is_rival = |other: &Node| {
            other.label_name(0) == split.to
                && (other.label_name(1) == name
                    || other.text().contains(&format!("{own}."))
                    || other.text().contains(&format!("{own}[")))
        };
        if let Some(rival) = index.workspace.blocks(module, "resource").find(is_rival) {
            return Err(Obstacle::new(
                format!("there is a `{}` of that name, or for that resource", split.to),
                rival.key().place(),
            ));
        }
    }
    Ok(())
}

/// Points the reads of the attributes that go with a part at the new resource, which has the same name and keys.
fn redirect_reads<'a>(index: &Index<'a>, instance: &Instance<'_, 'a>, split: &Split, editor: &mut Editor<'a>) {
    let block = instance.block;
    let is_conditional = split
        .parts
        .iter()
        .flat_map(|part| Member::named(block.value(), part))
        .all(|it| matches!(it, Member::Dynamic(_)));
    if split.attributes.is_empty() || is_conditional {
        return;
    }
    let symbol = Symbol { kind: SymbolKind::Resource, ty: block.label_name(0), name: block.label_name(1) };
    for reference in index.sharers(block).iter().flat_map(|&module| index.references(module, symbol)) {
        let attribute = reference.step.later_siblings().find(|step| step.kind() == Kind::Field);
        if attribute.is_some_and(|attribute| split.attributes.iter().any(|name| name == attribute.text())) {
            super::retype::type_word(*reference).into_iter().for_each(|word| editor.rename(word, &split.to));
        }
    }
}
