//! The state of the walk over one module, and the ways in which it records edits and findings.

use super::{LEFTOVERS, Respelled, UPGRADE};
use crate::analysis::{Index, Site, Value, Values};
use crate::rules::finding::Text;
use crate::rules::types::Convention;
use crate::rules::{Edits, Finding, Severity};
use crate::syntax::parens::{Binding, Slot};
use crate::syntax::{Edit, FileId, Grammar, Node, Patch, Place, Span, layout};
use crate::workspace::{FileKind, ModuleId};

/// What the walk over one module yields.
#[derive(Default)]
pub struct Rewrite<'a> {
    pub files: Vec<(FileId, Vec<Edit>)>,
    /// Edits that may be in other modules, or be made twice.
    pub elsewhere: Edits,
    pub findings: Vec<Finding>,
    /// Notes whose cause the next pass no longer sees.
    pub suspicions: Vec<Finding>,
    pub obstacles: Vec<Finding>,
    pub to_stringify: Vec<Node<'a>>,
    pub differences: Vec<(&'static str, Place)>,
    pub proves_legacy: bool,
}

pub struct Rewriter<'r, 'i, 'a> {
    pub values: &'r Values<'i, 'a>,
    pub index: &'i Index<'a>,
    pub respelled: &'r Respelled,
    pub module: ModuleId,
    /// False for half-migrated code, where only errors are fixed.
    pub is_legacy: bool,
    /// Something has been written that 0.11 cannot parse.
    pub is_marked_modern: bool,
    pub has_noted_digits: bool,
    /// The edits to the file that is being walked.
    pub edits: Vec<Edit>,
    /// Where that file's variables have their `type`, once it has been asked.
    pub convention: Option<Convention>,
    pub out: Rewrite<'a>,
}

/// A point in the list of edits, before those of some node.
#[derive(Clone, Copy)]
pub struct Mark(usize);

impl<'r, 'i, 'a> Rewriter<'r, 'i, 'a> {
    pub fn run(values: &'r Values<'i, 'a>, module: ModuleId, respelled: &'r Respelled) -> Rewrite<'a> {
        let (index, is_legacy) = (values.index, values.index.is_legacy(module));
        let mut this = Self {
            values,
            index,
            respelled,
            module,
            is_legacy,
            is_marked_modern: false,
            has_noted_digits: false,
            edits: Vec::new(),
            convention: None,
            out: Rewrite::default(),
        };
        for member in &index.workspace.module(module).members {
            let file = index.workspace.file(member.file);
            let (FileKind::Config | FileKind::Values, Ok(tree)) = (file.kind, file.tree()) else { continue };
            match (file.grammar, file.kind) {
                (Grammar::Hcl, FileKind::Config) => this.configuration(tree.root()),
                (_, FileKind::Values) => this.var_file(tree.root()),
                (_, FileKind::Config) if is_legacy && file.mentions("${") => {
                    this.error(
                        tree.root().entries().next().unwrap_or(tree.root()),
                        "expressions in JSON are not upgraded",
                        "upgrade this file by hand, or the program that writes it",
                    );
                }
                _ => {}
            }
            this.convention = None;
            this.out.files.push((file.id, std::mem::take(&mut this.edits)));
        }
        this.names();
        this.settings();
        this.out
    }

    pub fn site(&self, node: Node<'a>) -> Site<'a> {
        Site::new(self.module, node)
    }

    pub fn value_of(&self, node: Node<'a>) -> Value<'a> {
        self.values.of(self.site(node))
    }

    pub fn replace(&mut self, span: Span, text: impl Into<Text>) {
        self.edits.push(Edit::replace(span, text));
    }

    pub fn insert(&mut self, offset: usize, text: impl Into<Text>) {
        self.edits.push(Edit::insert(offset, text));
    }

    pub fn mark(&self) -> Mark {
        Mark(self.edits.len())
    }

    pub fn edits_since(&self, mark: Mark) -> usize {
        self.edits.len() - mark.0
    }

    /// Puts text around `span`, outside whatever has been put around it since `mark`.
    pub fn surround(&mut self, mark: Mark, span: Span, open: impl Into<Text>, close: impl Into<Text>) {
        self.edits.insert(mark.0, Edit::insert(span.start(), open));
        self.insert(span.end(), close);
    }

    /// Adds parentheses if an expression that now binds as `binding` needs them in `slot`.
    pub fn fit(&mut self, mark: Mark, span: Span, binding: Binding, slot: Slot) {
        if slot.needs_parens(binding, "") {
            self.surround(mark, span, "(", ")");
        }
    }

    /// The text of `span` with the edits since `mark`, which are taken back.
    pub fn extract(&mut self, mark: Mark, node: Node, span: Span) -> String {
        Patch::excerpt(node.tree().text(), span, &self.edits.split_off(mark.0))
    }

    /// A line break, with the indentation of the line that `node` starts on and `deeper` levels more.
    pub fn line_break(&self, node: Node, deeper: usize) -> String {
        let text = node.tree().text();
        [
            layout::newline(text),
            layout::indentation(text, node.span().start()),
            &layout::indent_unit(text).repeat(deeper),
        ]
        .concat()
    }

    /// Records that today's Terraform would accept `node` as it was, but give another value.
    pub fn differs(&mut self, node: Node, how: &'static str) {
        self.out.differences.push((how, node.place()));
    }

    /// Records that today's Terraform would reject the code as it was.
    pub fn proves_legacy(&mut self) {
        self.out.proves_legacy = true;
    }

    pub fn finding(
        &self,
        severity: Severity,
        place: Place,
        message: impl Into<Text>,
        help: impl Into<Text>,
    ) -> Finding {
        Finding::new(if self.is_legacy { &UPGRADE } else { &LEFTOVERS }, severity, place, message).help(help)
    }

    /// Reports something that no rewrite can put right.
    pub fn error(&mut self, node: Node, message: impl Into<Text>, help: impl Into<Text>) {
        self.out.findings.push(self.finding(Severity::Error, node.place(), message, help));
    }

    pub fn note(&mut self, node: Node, message: impl Into<Text>, help: impl Into<Text>) {
        self.out.findings.push(self.finding(Severity::Note, node.place(), message, help));
    }
}
