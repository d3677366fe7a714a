//! A private copy of one block, which can be edited and parsed again many times.

use crate::syntax::layout::{self, Style};
use crate::syntax::{self, Edit, FileId, Node, Patch, Place, Role, Span, Tree};

pub struct Scratch {
    file: FileId,
    /// The part of the file that it started as.
    region: Span,
    /// The length of what is put before that part, to give it the file's style and a place to stand.
    lead: usize,
    tree: Tree,
    /// The positions of the children that lead from the last top-level entry to the holder.
    /// `None` if the holder is the whole file.
    route: Option<Vec<usize>>,
    /// The edits of the file so far, in order, each with the span of its text in the copy.
    edits: Vec<(Span, Span)>,
    /// The code whose comments were dropped on purpose.
    pub discards: Vec<Place>,
}

impl Scratch {
    /// A copy of the top-level entry around `holder`, a body or an object.
    pub fn of(holder: Node) -> Option<Self> {
        let (tree, top) = (holder.tree(), holder.top_level());
        let (text, Style { newline, unit }) = (tree.text(), tree.style());
        let (lead, region, tail) = if holder.role() == Role::Root {
            (String::new(), Span::new(0, text.len()), String::new())
        } else if tree.is_json() {
            let labels = top.all(Role::Label).count();
            let indent = layout::indentation(text, top.span().start());
            let keys = format!("{}:{}", top.key().text(), "{\"_\":".repeat(labels));
            (format!("{{{newline}{unit}{keys}{newline}{indent}"), top.span(), "}".repeat(labels + 1))
        } else {
            let indent = layout::indentation(text, top.span().start());
            (format!("_ {{{newline}{unit}_ = 0{newline}}}{newline}{indent}"), top.span(), newline.to_owned())
        };
        let copy = format!("{lead}{}{tail}", region.of(text));
        Some(Self {
            file: tree.file(),
            region,
            lead: lead.len(),
            tree: syntax::parse(tree.file(), copy.into(), tree.grammar()).ok()?,
            route: route_to(holder),
            edits: Vec::new(),
            discards: Vec::new(),
        })
    }

    pub fn holder(&self) -> Node<'_> {
        let root = self.tree.root();
        let Some((route, top)) = self.route.as_ref().zip(root.children().last()) else { return root };
        route.iter().try_fold(top, |node, &position| node.children().nth(position)).unwrap_or(top)
    }

    /// Goes on with the value of the file's last entry, which an edit has just added, as the holder.
    pub fn enter_last_entry(&mut self) {
        self.route = self.tree.root().children().last().and_then(|entry| route_to(entry.value()));
    }

    pub fn owns(&self, node: Node) -> bool {
        std::ptr::eq(node.tree(), &self.tree)
    }

    /// Makes edits of the file itself. It must come first.
    pub fn seed<'e>(&mut self, edits: impl Iterator<Item = &'e Edit>) -> Option<()> {
        let shift = |offset: usize| offset - self.region.start() + self.lead;
        let shifted =
            |edit: &Edit| Edit::replace(Span::new(shift(edit.span.start()), shift(edit.span.end())), edit.text.clone());
        self.apply(edits.map(shifted).collect(), &[])
    }

    /// Makes edits of the copy. `None` if they overlap, or the result does not parse.
    pub fn apply(&mut self, mut edits: Vec<Edit>, discards: &[Span]) -> Option<()> {
        if edits.is_empty() {
            return Some(());
        }
        edits.sort_by_key(|edit| edit.span);
        edits.dedup_by(|next, previous| next == previous && next.span.len() > 0);
        let (text, _) = Patch::apply(self.tree.text(), &edits)?;
        let tree = syntax::parse(self.file, text.into(), self.tree.grammar()).ok()?;
        self.discards.extend(discards.iter().map(|&span| self.place_of(span)).collect::<Vec<_>>());
        edits.iter().rev().for_each(|edit| self.record(edit));
        self.tree = tree;
        Some(())
    }

    /// Joins an edit of the copy with the earlier ones that it touches.
    fn record(&mut self, edit: &Edit) {
        let first = self.edits.partition_point(|(_, now)| now.end() < edit.span.start());
        let end = self.edits.partition_point(|(_, now)| now.start() <= edit.span.end());
        let (mut was, mut now) = (self.place_of(edit.span).span, edit.span);
        for (earlier_was, earlier_now) in &self.edits[first..end] {
            was = Span::new(was.start().min(earlier_was.start()), was.end().max(earlier_was.end()));
            now = Span::new(now.start().min(earlier_now.start()), now.end().max(earlier_now.end()));
        }
        let moved = |offset: usize| offset + edit.text.len() - edit.span.len();
        for (_, later) in &mut self.edits[end..] {
            *later = Span::new(moved(later.start()), moved(later.end()));
        }
        self.edits.splice(first..end, [(was, Span::new(now.start(), moved(now.end())))]);
    }

    /// Where a span of the copy is in the file. An end that lies in new text takes in all that it replaced.
    pub fn place_of(&self, span: Span) -> Place {
        let origin = (Span::at(self.region.start()), Span::at(self.lead));
        let last_before = |count: usize| count.checked_sub(1).map_or(origin, |last| self.edits[last]);
        let (was, now) = last_before(self.edits.partition_point(|(_, now)| now.start() <= span.start()));
        let start = span.start().checked_sub(now.end()).map_or(was.start(), |beyond| was.end() + beyond);
        let (was, now) = last_before(self.edits.partition_point(|(_, now)| now.start() < span.end()));
        let end = (was.end() + span.end().saturating_sub(now.end())).min(self.region.end());
        Place { file: self.file, span: Span::new(start.min(self.region.end()), end) }
    }

    /// All that has been done, as edits of the file, whose text is `original`.
    pub fn edits(&self, original: &str) -> Vec<(FileId, Edit)> {
        let changed = self.edits.iter().filter(|(was, now)| was.of(original) != now.of(self.tree.text()));
        changed.map(|(was, now)| (self.file, Edit::replace(*was, now.of(self.tree.text()).to_owned()))).collect()
    }
}

fn route_to(holder: Node) -> Option<Vec<usize>> {
    let below_top = holder.ancestors().take_while(|node| !node.is_top_level() && node.role() != Role::Root);
    let position = |node: Node| node.parent().children().take_while(|&sibling| sibling != node).count();
    let mut route: Vec<usize> = below_top.map(position).collect();
    route.reverse();
    (holder.role() != Role::Root).then_some(route)
}
