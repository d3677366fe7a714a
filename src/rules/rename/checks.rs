//! What refuses a rename before any reference is followed.

use super::change::Change;
use super::{Rename, RenameOptions, Status};
use crate::analysis::residue::{Word, WordFinder};
use crate::analysis::{Index, RESERVED, Symbol, SymbolKind};
use crate::rules::{Text, suggestion};
use crate::syntax::Place;
use crate::syntax::literal::is_identifier;
use crate::workspace::{Fault, FileKind, ModuleId, Workspace};

pub fn check_names(
    index: &Index,
    rename: &Rename,
    options: RenameOptions,
) -> Result<(), (String, Option<Place>, Text)> {
    let (scope, keyword) = (index.scope(rename.module), rename.kind.keyword());
    let module = || index.workspace.describe(rename.module);
    let Rename { from, to, .. } = rename;
    match rename.status(index, options) {
        _ if !is_identifier(to) => Err((
            format!("`{to}` is not a valid name"),
            None,
            "use letters, digits, `_` and `-`, and start with a letter".into(),
        )),
        _ if rename.kind == SymbolKind::Variable && RESERVED.contains(&to.as_str()) => {
            Err((format!("`{to}` is reserved in module blocks"), None, "choose another name".into()))
        }
        Status::Conflict => {
            let taken = scope
                .declarations(rename.renamed())
                .first()
                .and_then(|&node| Symbol::declared_by(node))
                .map(|(_, word)| word.place());
            Err((
                format!("{} already has {keyword} `{to}`", module()),
                taken,
                "choose another name, or remove one of the two first".into(),
            ))
        }
        Status::Unknown if index.is_broken(rename.module) => Err((
            format!("a file of {} cannot be read", module()),
            None,
            "run `tfmigrate apply` there first: it upgrades 0.11 syntax, and names any other fault".into(),
        )),
        Status::Unknown => {
            let names: Vec<String> = scope
                .symbols(rename.kind)
                .map(|symbol| {
                    if rename.ty.is_empty() { symbol.name.to_owned() } else { format!("{}.{}", symbol.ty, symbol.name) }
                })
                .collect();
            Err((
                format!("{} has no {keyword} `{}`", module(), rename.qualified(from)),
                None,
                suggestion(&rename.qualified(from), names.iter().map(String::as_str)).into(),
            ))
        }
        _ => Ok(()),
    }
}

/// The files that cannot be read, and that might read an output or set a variable from afar.
pub fn unread_readers<'a>(workspace: &'a Workspace, renames: &[&Rename]) -> Vec<Word<'a>> {
    let has_outputs = renames.iter().any(|rename| rename.kind == SymbolKind::Output);
    let mut words =
        WordFinder::new(renames.iter().map(|rename| &*rename.from)).in_files(workspace, |file| match file.kind {
            _ if file.protection.is_some() || file.is_known_to_parse() => false,
            FileKind::Config => has_outputs && (file.mentions("remote_state") || file.mentions("remote-state")),
            FileKind::Settings => file.mentions("dependency") || file.mentions("inputs"),
            _ => false,
        });
    words.retain(|word| word.file.tree().is_err());
    words
}

/// A file that cannot be read may hold references that would be left behind.
pub fn refuse_for_unread_files<'a>(
    change: &mut Change<'_, '_, 'a>,
    module: ModuleId,
    symbol: Symbol,
    afar: &[Word<'a>],
) {
    let (index, workspace) = (change.index, change.index.workspace);
    let is_visible_outside = matches!(symbol.kind, SymbolKind::Output | SymbolKind::Variable);
    let own = workspace.module(module).members.iter().map(|member| workspace.file(member.file));
    let own = own.filter(|file| file.tree().is_err()).filter(|file| {
        file.kind == FileKind::Config || is_visible_outside && file.mentions(symbol.name) || file.text().is_empty()
    });
    let callers = index.unread_callers(module).filter(|_| is_visible_outside);
    let readers = afar.iter().filter(|word| is_visible_outside && word.text() == symbol.name).map(|word| word.file);
    let readers = readers.filter(|file| file.kind == FileKind::Settings || symbol.kind == SymbolKind::Output);
    for file in own.chain(callers).chain(readers) {
        if let Err(fault) = file.tree() {
            let help = match fault {
                Fault::Syntax(_) => "fix that file first; if it is in 0.11 syntax, `tfmigrate apply` upgrades it",
                _ => fault.next_step(),
            };
            change.refuse_if_pending("a file that may refer to it cannot be read", fault.place_in(file.id), help);
        }
    }
}
