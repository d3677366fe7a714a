//! Moves resources, data sources and calls into a module of their own.
//!
//! A [`Cut`] says what goes. Each reference that crosses it becomes a variable or an output, and
//! the blocks are then written into the other module with those references changed.

mod cut;
mod graph;
mod output;
mod paths;
mod ports;
mod providers;
mod reading;
mod waiting;

use std::path::PathBuf;

use cut::Cut;
use ports::Ports;

use super::{Purpose, addresses_of, check_loop_variables, check_readdressing, conclude, label_of};
use crate::analysis::{Reference, SymbolKind, Values, targets_in};
use crate::rules::rename::change::Change;
use crate::rules::{FileOperation, Finding, Proposal, Rule, Severity};
use crate::syntax::{Edit, Editor, Kind, Node};
use crate::workspace::ModuleId;

pub static RULE: Rule = Rule { name: "extract", summary: "Blocks that move into a module", ..Rule::DEFAULT };

pub struct Request<'r> {
    pub module: ModuleId,
    /// Addresses, or globs of them.
    pub addresses: &'r [String],
    /// An absolute path.
    pub into: PathBuf,
    pub name: Option<&'r str>,
}

struct Extraction<'c, 'i, 'a> {
    cut: &'c Cut<'i, 'a>,
    change: Change<'c, 'i, 'a>,
    /// For the arguments that the blocks lose on their way.
    inner: Editor<'a>,
    variables: Ports,
    outputs: Ports,
    /// The `depends_on` of the call.
    awaited: Vec<String>,
    operations: Vec<FileOperation>,
}

pub fn propose(values: &Values, request: &Request) -> Proposal {
    let cut = match Cut::choose(values.index, request) {
        Ok(cut) => cut,
        Err(finding) => return (*finding).into(),
    };
    let (variables, outputs) = (Ports::new(&cut, SymbolKind::Variable), Ports::new(&cut, SymbolKind::Output));
    let (inner, awaited, operations) = Default::default();
    let mut extraction =
        Extraction { cut: &cut, change: Change::new(values), inner, variables, outputs, awaited, operations };
    check_readdressing(&mut extraction.change, cut.module, &cut.symbols);
    check_loop_variables(&mut extraction.change, cut.module, &cut.symbols, &["var", "module"]);
    cut.check(&mut extraction.change);
    if !extraction.change.is_refused() {
        extraction.run();
    }

    let place = label_of(cut.blocks[0]);
    let what = match &cut.symbols[..] {
        [only] => format!("`{only}`"),
        all => format!("{} blocks", all.len()),
    };
    let subject = format!("extract {what} into {}", cut.index.workspace.relative(&cut.into));
    conclude(extraction.change, &RULE, place, subject, extraction.operations)
}

impl<'a> Extraction<'_, '_, 'a> {
    fn run(&mut self) {
        let cut = self.cut;
        let read = cut.members().flat_map(targets_in).filter_map(|(_, target)| target.reference());
        let mut inward: Vec<Reference> = read.filter(|reference| !cut.takes(reference.symbol)).collect();
        // A variable has first claim to its own name.
        inward.sort_by_key(|reference| reference.symbol.kind != SymbolKind::Variable);
        let all = cut.symbols.iter().flat_map(|&symbol| cut.index.references(cut.module, symbol));
        let outward: Vec<Reference> = all.copied().filter(|reference| !cut.holds(reference.step)).collect();

        for &reference in inward.iter().chain(&outward) {
            let place = reference.traversal().place();
            match Purpose::of(reference.traversal()) {
                _ if !cut.index.scope(cut.module).declares(reference.symbol) => {
                    self.change.refuse("this is not declared", place, "correct the reference first");
                }
                Purpose::Value => self.carry(reference),
                Purpose::Trigger => self.change.refuse(
                    "`replace_triggered_by` cannot name a resource of another module",
                    place,
                    "extract both resources, or neither",
                ),
                Purpose::Failure => self.change.refuse(
                    "a test cannot expect a failure inside another module",
                    place,
                    "take it out of the test first",
                ),
                Purpose::DependsOn | Purpose::Address => {}
            }
        }
        self.keep_order(&inward, &outward);
        self.mend_paths();
        self.mend_addresses();
        let providers = self.providers();
        self.write(providers);
        if cut.existing.is_none() || cut.symbols.iter().any(|symbol| symbol.kind == SymbolKind::Module) {
            let note =
                Finding::new(&RULE, Severity::Note, label_of(cut.blocks[0]), "Terraform must install the new module");
            self.change.remarks.push(note.help("run `terraform init` before the next plan"));
        }
    }

    fn mend_addresses(&mut self) {
        let cut = self.cut;
        for (symbol, word) in addresses_of(cut.index, cut.module).into_iter().filter(|&(symbol, _)| cut.takes(symbol)) {
            let words: Vec<Node> =
                word.parent().children().filter(|part| matches!(part.kind(), Kind::Name | Kind::Field)).collect();
            let length = if symbol.kind == SymbolKind::Data { 3 } else { 2 };
            let Some(first) = words.windows(length).find(|part| part.ends_with(&[word])) else { continue };
            self.edit(word, Edit::insert(first[0].span().start(), format!("module.{}.", cut.name)));
            // Only the import of a resource of the root module may name a provider.
            if let Some(provider) = word.top_level().entry("provider").filter(|_| word.top_level().name() == "import") {
                self.change.editor.remove(provider);
            }
        }
    }

    fn edit(&mut self, within: Node, edit: Edit) {
        self.change.edits.push((within.file(), edit));
    }
}
