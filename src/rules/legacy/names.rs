//! Names that only 0.11 allowed.

use super::rewriter::Rewriter;
use crate::analysis::{RESERVED, Symbol, SymbolKind};
use crate::rules::Severity;
use crate::syntax::{Edit, Node, Place};
use crate::workspace::{FileKind, ModuleId};

impl<'a> Rewriter<'_, '_, 'a> {
    pub fn names(&mut self) {
        for name in RESERVED {
            self.reserved_variable(Symbol::new(SymbolKind::Variable, name));
        }
        for file in self.index.workspace.members(self.module, FileKind::Config) {
            let (Some(respelling), Ok(tree)) = (self.respelled.get(&file.id), file.tree()) else { continue };
            let place = |span| Place { file: file.id, span: file.to_current(span) };
            for &heredoc in &respelling.crlf_heredocs {
                let (message, help) = (
                    "0.11 read this heredoc with LF line endings, so it now has them",
                    "keep git from converting them, with `*.tf eol=lf` in .gitattributes",
                );
                self.out.findings.push(self.finding(Severity::Note, place(heredoc), message, help));
            }
            // Of a file that today's Terraform rejects, there is no second reading.
            let has_one_reading = respelling.was_rejected && self.is_marked_modern;
            if let Some(first) = respelling.literals.first().filter(|_| !has_one_reading) {
                self.out.differences.push(("0.11 read this literal differently", place(first.span)));
            }
            for &label in &respelling.renamed {
                let old = label.of(file.original()).trim_matches('"');
                tree.node_at(place(label).span.start()).into_iter().for_each(|label| self.renamed_label(label, old));
            }
        }
    }

    fn reserved_variable(&mut self, variable: Symbol<'a>) {
        let (index, declarations) = (self.index, self.index.declarations(self.module, variable));
        let Some(&declaration) = declarations.first() else { return };
        self.proves_legacy();
        let mut name = format!("{}_value", variable.name);
        while index
            .sharers(declaration)
            .iter()
            .any(|&module| index.scope(module).find(SymbolKind::Variable, &name).is_some())
        {
            name.push('_');
        }
        let labels = declarations.iter().filter_map(|block| block.label(0));
        let references = index.references(self.module, variable).iter().map(|reference| reference.word());
        let keys = index
            .sources(self.module, variable.name)
            .iter()
            .map(|source| source.entry.node.key())
            .filter(|key| key.name() == variable.name);
        self.out.elsewhere.extend(
            labels
                .chain(references)
                .chain(keys)
                .map(|word| (word.file(), Edit::replace(word.name_span(), name.clone()))),
        );
        self.renamed_variable(declaration.label(0).unwrap_or(declaration), variable.name, &name);
    }

    fn renamed_variable(&mut self, label: Node<'a>, old: &str, new: &str) {
        let help = format!("change `-var {old}=`, `TF_VAR_{old}` and any callers outside this tree");
        self.note(label, format!("a variable can no longer be named `{old}`, so it is now `{new}`"), help);
    }

    /// `label` was respelled from `old`, which is no identifier.
    fn renamed_label(&mut self, label: Node<'a>, old: &str) {
        let Some((symbol, _)) = Symbol::declared_by(label.parent()) else { return };
        let new = symbol.name;
        let has_state = match symbol.kind {
            SymbolKind::Resource => true,
            SymbolKind::Module => {
                self.index.callee(self.module, new).is_none_or(|callee| self.manages_resources(callee, 0))
            }
            _ => false,
        };
        let is_taken = self
            .index
            .declarations(self.module, symbol)
            .iter()
            .any(|other| other.file() == label.file() && *other != label.parent());
        let has_readers = || self.index.states().readers_of(self.module).next().is_some();
        let obstacle = match symbol.kind {
            _ if is_taken => format!("rename it by hand: `{new}` is taken"),
            _ if has_state => format!("while still on 0.11, rename it and run `terraform state mv` to `{symbol}`"),
            SymbolKind::Output if has_readers() => {
                "while still on 0.11, rename it here and in the stacks that read it".to_owned()
            }
            SymbolKind::Variable => return self.renamed_variable(label, old, new),
            SymbolKind::Output => {
                return self.note(
                    label,
                    format!("an output can no longer be named `{old}`, so it is now `{new}`"),
                    "change any script or outside caller that reads it",
                );
            }
            _ => return,
        };
        self.out.obstacles.push(self.finding(
            Severity::Error,
            label.place(),
            format!("`{old}` is not a valid name today"),
            obstacle,
        ));
    }

    fn manages_resources(&self, module: ModuleId, depth: usize) -> bool {
        let scope = self.index.scope(module);
        let in_callee = |call: Symbol<'a>| {
            self.index
                .callee(module, call.name)
                .is_none_or(|callee| depth > 4 || self.manages_resources(callee, depth + 1))
        };
        scope.symbols(SymbolKind::Resource).next().is_some() || scope.symbols(SymbolKind::Module).any(in_callee)
    }
}
