//! The edits and findings for one module, as a walk over it gathers them.

use rustc_hash::FxHashSet;

use super::evidence::Evidence;
use super::want::Purpose;
use crate::analysis::{Index, Site, Value, Values};
use crate::rules::{Edits, Finding, Rule, Severity, Text};
use crate::syntax::hcl1::json;
use crate::syntax::parens::{Binding, Slot};
use crate::syntax::{self, Code, Edit, Editor, FileId, Grammar, Node, Patch, Place, Span, Tree};
use crate::workspace::ModuleId;

/// All that a walk yields.
#[derive(Default)]
pub struct Outcome<'a> {
    /// Edits to the module's files, each within one top-level block.
    pub edits: Edits,
    /// Edits that belong together across blocks and files, and that another module may make too.
    pub spanning: Edits,
    pub findings: Vec<Finding>,
    /// Notes whose cause a second walk no longer sees.
    pub suspicions: Vec<Finding>,
    /// What must be seen to before any of the edits can be made.
    pub obstacles: Vec<Finding>,
    /// Expressions, in any module, that must give the string that 0.11 held.
    pub to_stringify: Vec<Node<'a>>,
    pub evidence: Evidence,
    /// Something has been written that 0.11 cannot parse.
    pub is_marked_modern: bool,
}

/// The expressions whose sources have been asked to be strings, each with the only key that matters, if any.
pub type Traced<'a> = FxHashSet<(Site<'a>, Purpose, Option<&'a str>)>;

/// The inside of an expression is edited token by token, so that the edits of its parts compose.
/// Whole entries are left to `editor`.
pub struct Draft<'r, 'a> {
    pub values: &'r Values<'r, 'a>,
    pub index: &'r Index<'a>,
    pub module: ModuleId,
    pub editor: Editor<'a>,
    pub out: Outcome<'a>,
    pub traced: Traced<'a>,
    rule: &'static Rule,
    /// The file that is being walked.
    file: FileId,
    /// Its tree, if it is JSON.
    json: Option<&'a Tree>,
}

/// A point in the list of edits, before those of some node.
#[derive(Clone, Copy, PartialEq)]
pub struct Mark(usize);

impl<'r, 'a> Draft<'r, 'a> {
    pub fn new(rule: &'static Rule, values: &'r Values<'r, 'a>, module: ModuleId) -> Self {
        let (editor, out, traced) = Default::default();
        Self { values, index: values.index, module, editor, out, traced, rule, file: FileId(0), json: None }
    }

    /// Directs the edits that follow to the file of `node`.
    pub fn enter(&mut self, node: Node<'a>) {
        (self.file, self.json) = (node.file(), Some(node.tree()).filter(|tree| tree.is_json()));
    }

    pub fn is_in_json(&self) -> bool {
        self.json.is_some()
    }

    pub fn site(&self, node: Node<'a>) -> Site<'a> {
        Site::new(self.module, node)
    }

    pub fn value_of(&self, node: Node<'a>) -> Value<'a> {
        self.values.of(self.site(node))
    }

    pub fn finish(mut self) -> Outcome<'a> {
        let laid_out = self.lay_out();
        self.out.edits.extend(laid_out);
        self.out
    }

    /// The edits for what the editor has been asked so far.
    pub fn lay_out(&mut self) -> Edits {
        match std::mem::take(&mut self.editor).finish() {
            Ok(edited) => edited.edits,
            Err(error) => {
                self.obstacle(error.place, error.to_string(), "rewrite this by hand, then run again");
                Edits::new()
            }
        }
    }
}

/// Tokens.
impl<'a> Draft<'_, 'a> {
    fn in_file(&self, edit: Edit) -> (FileId, Edit) {
        match self.json {
            Some(tree) => (self.file, json::embedded(tree, edit)),
            None => (self.file, edit),
        }
    }

    pub fn extend(&mut self, edits: impl IntoIterator<Item = Edit>) {
        for edit in edits {
            self.out.edits.push(self.in_file(edit));
        }
    }

    pub fn replace(&mut self, span: Span, text: impl Into<Text>) {
        self.out.edits.push(self.in_file(Edit::replace(span, text)));
    }

    pub fn insert(&mut self, offset: usize, text: impl Into<Text>) {
        self.replace(Span::at(offset), text);
    }

    /// Deletes what `outer` has before and after `inner`.
    pub fn strip(&mut self, outer: Span, inner: Span) {
        self.replace(Span::new(outer.start(), inner.start()), "");
        self.replace(Span::new(inner.end(), outer.end()), "");
    }

    pub fn mark(&self) -> Mark {
        Mark(self.out.edits.len())
    }

    /// Puts text around `span`, outside whatever has been put around it since `mark`.
    pub fn surround(&mut self, mark: Mark, span: Span, open: impl Into<Text>, close: impl Into<Text>) {
        self.out.edits.insert(mark.0, self.in_file(Edit::insert(span.start(), open)));
        self.insert(span.end(), close);
    }

    pub fn call_around(&mut self, mark: Mark, node: Node<'a>, function: &str) -> Binding {
        self.surround(mark, node.span(), format!("{function}("), ")");
        Binding::Atom
    }

    /// Adds parentheses if an expression that now binds as `binding` needs them in `slot`.
    pub fn fit(&mut self, mark: Mark, span: Span, binding: Binding, slot: Slot) {
        if slot.needs_parens(binding, "") {
            self.surround(mark, span, "(", ")");
        }
    }

    /// The text of `node` with the edits since `mark`, which are taken back.
    pub fn extract(&mut self, mark: Mark, node: Node) -> String {
        let mut edits = self.out.edits.split_off(mark.0);
        let is_inside = |(file, edit): &mut (FileId, Edit)| *file == node.file() && node.span().contains(edit.span);
        edits.extend(self.out.spanning.extract_if(.., is_inside));
        let edits = edits.iter().map(|(_, edit)| edit);
        match self.json.filter(|tree| json::is_in_string(tree, node.span())) {
            Some(tree) => json::native_excerpt(tree, node.span(), edits),
            None => Patch::excerpt(node.tree().text(), node.span(), edits),
        }
    }
}

/// Copies, for code that moves.
impl<'a> Draft<'_, 'a> {
    /// Gives `read` a copy of the value or body `node` that has the changes which `change` makes.
    /// The original is left as it is.
    pub fn read_changed<T: Default>(
        &mut self,
        node: Node<'a>,
        change: impl FnOnce(&mut Self),
        read: impl FnOnce(Node) -> T,
    ) -> T {
        let (file, json, editor, mark) = (self.file, self.json, std::mem::take(&mut self.editor), self.mark());
        self.enter(node);
        change(self);
        let laid_out = self.lay_out();
        self.out.edits.extend(laid_out);
        let text = self.extract(mark, node);
        (self.file, self.json, self.editor) = (file, json, editor);

        let parse = |document: String| syntax::parse(node.file(), document.into(), node.tree().grammar()).ok();
        let indent = syntax::layout::indentation(node.tree().text(), node.span().start());
        let copy = match node.tree().grammar() {
            Grammar::JsonBlocks => parse(format!("{{\"locals\":{{\"x\":{text}}}}}")),
            Grammar::JsonValues => parse(format!("{{\"x\":{text}}}")),
            // A body that has blocks in it is no object.
            _ => parse(format!("{indent}x = {text}\n")).or_else(|| parse(format!("{indent}x {text}\n"))),
        };
        let entry = copy.iter().flat_map(|tree| tree.root().descendants()).find(|x| x.is_entry() && x.name() == "x");
        let Some(entry) = entry else {
            self.obstacle(node.place(), "this cannot be rewritten", "rewrite it by hand, then run again");
            return T::default();
        };
        read(entry.value())
    }

    /// A copy of an expression that has the changes which `change` makes.
    pub fn changed_code(&mut self, node: Node<'a>, change: impl FnOnce(&mut Self)) -> Code {
        self.read_changed(node, change, |copy| Some(Code::of(copy))).unwrap_or_else(|| Code::of(node))
    }
}

/// Findings.
impl Draft<'_, '_> {
    pub fn finding(
        &self,
        severity: Severity,
        place: Place,
        message: impl Into<Text>,
        help: impl Into<Text>,
    ) -> Finding {
        Finding::new(self.rule, severity, place, message).help(help)
    }

    /// Reports something that no rewrite can put right.
    pub fn error(&mut self, node: Node, message: impl Into<Text>, help: impl Into<Text>) {
        self.out.findings.push(self.finding(Severity::Error, node.place(), message, help));
    }

    pub fn note(&mut self, node: Node, message: impl Into<Text>, help: impl Into<Text>) {
        self.out.findings.push(self.finding(Severity::Note, node.place(), message, help));
    }

    pub fn obstacle(&mut self, place: Place, message: impl Into<Text>, help: impl Into<Text>) {
        self.out.obstacles.push(self.finding(Severity::Error, place, message, help));
    }

    /// Records that 0.12 and later would accept `node` as it was, but give another value.
    pub fn differs(&mut self, node: Node, how: &'static str) {
        self.out.evidence.differs(node, how);
    }

    /// Records that 0.12 and later would reject the code as it was.
    pub fn proves_legacy(&mut self) {
        self.out.evidence.proves_legacy();
    }
}
