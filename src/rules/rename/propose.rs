//! Makes one change of a set of renames, or gives the reasons why not.

use std::rc::Rc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::change::{Change, SHARED};
use super::checks::{check_names, refuse_for_unread_files, unread_readers};
use super::mentions::Mentions;
use super::{Alias, RULE, Rename, RenameOptions, Status, address, alias, output, provider, readme, variable};
use crate::analysis::residue::{Residue, Word};
use crate::analysis::{Index, Origin, Site, Symbol, SymbolKind, Values};
use crate::rules::{Edits, Finding, Proposal, Severity};
use crate::syntax::Place;
use crate::workspace::{FileKind, ModuleId};

/// Holds what takes a pass over the whole tree, so that any number of changes need only one.
pub struct Renamer<'r, 'i, 'a> {
    index: &'i Index<'a>,
    options: RenameOptions,
    residue: Residue<'r, 'i, 'a>,
    mentions: Mentions<'a>,
    unread_readers: Vec<Word<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Made,
    /// Refused, because other modules share a value or code and keep the old name.
    NeedsOthers,
    Refused,
}

impl<'r, 'i, 'a> Renamer<'r, 'i, 'a> {
    /// `all` are the renames that may be asked of it.
    pub fn new(index: &'i Index<'a>, all: impl Iterator<Item = &'r Rename>, options: RenameOptions) -> Self {
        let is_pending = |rename: &&Rename| takes_name_away(rename.status(index, options), options);
        let pending: Vec<&Rename> = Vec::from_iter(all).into_par_iter().filter(is_pending).collect();
        Self {
            index,
            options,
            residue: Residue::find(index, pending.iter().map(|rename| (rename.module, rename.old()))),
            mentions: Mentions::find(index.workspace, pending.iter().copied()),
            unread_readers: unread_readers(index.workspace, &pending),
        }
    }

    /// One change that makes all of `renames`, or the reasons why not. `None` if nothing is left to do.
    ///
    /// `asked_at` is where to report a name that is not declared.
    fn propose(&self, renames: &[Rename], asked_at: Place) -> Option<(Verdict, Proposal)> {
        let (index, first) = (self.index, renames.first()?);
        let declaration = [first.old(), first.renamed()]
            .into_iter()
            .find_map(|symbol| Symbol::declared_by(*index.declarations(first.module, symbol).first()?));
        let place = declaration.map_or(asked_at, |(_, word)| word.place());
        let distinct: FxHashSet<_> = renames.iter().map(|rename| (&rename.ty, &rename.from)).collect();
        let subject = if distinct.len() == 1 {
            first.to_string()
        } else {
            format!("{} {}s", distinct.len(), first.kind.keyword())
        };
        if let Some(refusal) = self.check_names(renames, &subject, place, asked_at) {
            return Some((Verdict::Refused, refusal.into()));
        }

        let verb = match (first.status(index, self.options), self.options.alias) {
            (Status::Pending, _) => "rename",
            (Status::Aliased, Alias::Drop) => "drop the alias left by renaming",
            _ => "repair the references missed when renaming",
        };
        let values = Values::new(index);
        let mut change = self.follow_references(&values, renames);
        self.check_residue_of_edits(&mut change, renames);
        match change.finish() {
            Ok((fix, _)) if fix.is_empty() => None,
            Ok((fix, remarks)) => Some((
                Verdict::Made,
                Proposal { remarks, ..Proposal::new(&RULE, place, format!("{verb} {subject}"), fix) },
            )),
            Err(refusal) => {
                let verdict = if refusal.is_only_for_sharing() { Verdict::NeedsOthers } else { Verdict::Refused };
                Some((verdict, refusal.into_finding(&RULE, place, format!("cannot {verb} {subject}")).into()))
            }
        }
    }

    /// A change for each of `groups` by itself. Those that need others are tried once more, together.
    pub fn propose_each(&self, groups: &[Vec<Rename>], asked_at: Place) -> Vec<Proposal> {
        let mut attempts: Vec<_> =
            groups.par_iter().filter_map(|group| Some((self.propose(group, asked_at)?, group))).collect();
        let waiting = attempts.iter().filter(|((verdict, _), _)| *verdict == Verdict::NeedsOthers);
        let together: Vec<Rename> = waiting.flat_map(|(_, group)| group.iter().cloned()).collect();
        let joint = (groups.len() > 1).then(|| self.propose(&together, asked_at)).flatten();
        let joint = joint.filter(|(verdict, _)| *verdict == Verdict::Made);
        attempts.retain(|((verdict, _), _)| joint.is_none() || *verdict != Verdict::NeedsOthers);
        attempts.into_iter().map(|(attempt, _)| attempt).chain(joint).map(|(_, proposal)| proposal).collect()
    }

    fn check_names(&self, renames: &[Rename], subject: &str, place: Place, asked_at: Place) -> Option<Finding> {
        let index = self.index;
        let refusal = |place, reason: String| {
            Finding::new(&RULE, Severity::Error, place, format!("cannot rename {subject}: {reason}"))
        };
        let mut targets = FxHashMap::default();
        for rename in renames {
            if let Some(other) = targets.insert((rename.module, rename.renamed()), &rename.from) {
                let reason = format!("both `{other}` and `{}` would become `{}`", rename.from, rename.to);
                return Some(refusal(place, reason).help("give them different names"));
            }
            if let Err((reason, at, help)) = check_names(index, rename, self.options) {
                let is_unknown = rename.status(index, self.options) == Status::Unknown;
                return Some(refusal(at.unwrap_or(if is_unknown { asked_at } else { place }), reason).help(help));
            }
        }
        None
    }

    fn follow_references<'c>(&self, values: &'c Values<'i, 'a>, renames: &[Rename]) -> Change<'c, 'i, 'a> {
        let (index, options) = (self.index, self.options);
        let mut change = Change::new(values);
        for rename in renames {
            Rc::make_mut(change.together.entry(rename.from.clone()).or_default()).insert(rename.module);
        }
        for rename in renames {
            let (module, status) = (rename.module, rename.status(index, options));
            change.is_pending = takes_name_away(status, options);
            self.refuse_for_unread_files(&mut change, rename);
            if status == Status::Pending {
                in_declarations(&mut change, rename);
                let rows = readme::update(&mut change, rename);
                self.list_mentions(&mut change, rename, &rows);
            }
            // What a fragment's files mean shows in the modules that they are copied into.
            if index.workspace.module(module).is_fragment {
                continue;
            }
            let words_before = change.words.len();
            in_own_code(&mut change, rename);
            match rename.kind {
                SymbolKind::Output => output::rename(&mut change, rename, status, options, words_before),
                SymbolKind::Variable => variable::rename(&mut change, rename),
                SymbolKind::Provider => provider::rename(&mut change, rename),
                SymbolKind::Local => {}
                _ => address::rename(&mut change, rename, status),
            }
        }
        alias::add(&mut change);
        change
    }

    pub fn refuse_for_unread_files(&self, change: &mut Change<'_, '_, 'a>, rename: &Rename) {
        refuse_for_unread_files(change, rename.module, rename.old(), &self.unread_readers);
    }

    /// `edited` are the parts of documents that are seen to already.
    pub fn list_mentions(&self, change: &mut Change<'_, '_, 'a>, rename: &Rename, edited: &[Place]) {
        self.mentions.settle(change, rename, edited);
    }

    fn check_residue_of_edits(&self, change: &mut Change<'_, '_, 'a>, renames: &[Rename]) {
        let edited = change.edited_places();
        self.check_residue(change, renames, &|place| edited.contains(&place));
    }

    /// Refuses each place that may still mean an old name.
    pub fn check_residue(&self, change: &mut Change<'_, '_, 'a>, renames: &[Rename], is_gone: &dyn Fn(Place) -> bool) {
        // A refusal that is there already says more than this could.
        if change.is_refused() {
            return;
        }
        change.is_pending = true;
        for place in renames.iter().flat_map(|rename| self.residue.left_of(rename.module, rename.old(), is_gone)) {
            change.refuse_unless_unrelated(
                "this may refer to it, in a way that tfmigrate cannot follow",
                place,
                "change it there by hand first",
            );
        }
    }
}

/// Every place that refers to a declaration or sets it, which are those that a rename would change.
pub fn references(index: &Index, symbol: Rename, with_declaration: bool) -> Vec<Place> {
    let values = Values::new(index);
    let mut change = Change::new(&values);
    let renames = super::complete(index, vec![symbol], RenameOptions::default());
    for rename in &renames {
        let own = Rc::new(renames.iter().map(|rename| rename.module).collect());
        change.together.insert(rename.from.clone(), own);
        let declarations =
            index.declarations(rename.module, rename.old()).iter().filter_map(|&node| Symbol::declared_by(node));
        declarations.filter(|_| with_declaration).for_each(|(_, word)| change.word(Site::new(rename.module, word), ""));
        in_own_code(&mut change, rename);
        match rename.kind {
            SymbolKind::Output => drop(output::follow_readers(&mut change, rename)),
            SymbolKind::Variable => {
                let setters =
                    index.sources(rename.module, &rename.from).iter().filter(|source| source.origin != Origin::Default);
                setters.for_each(|source| change.word(source.entry.at(source.entry.node.key()), ""));
            }
            SymbolKind::Provider => provider::rename(&mut change, rename),
            SymbolKind::Local => {}
            _ => address::rename(&mut change, rename, Status::Done),
        }
    }
    let mut places = Vec::from_iter(change.edited_places());
    places.sort_unstable();
    places
}

fn takes_name_away(status: Status, options: RenameOptions) -> bool {
    status == Status::Pending || status == Status::Aliased && options.alias == Alias::Drop
}

/// Renames a variable whose name cannot stay, in all that is known to mean it. Every other module that
/// shares its values is taken to do the same.
pub fn forced_variable(values: &Values, module: ModuleId, from: &str, to: &str) -> Edits {
    let rename = Rename { module, kind: SymbolKind::Variable, ty: String::new(), from: from.into(), to: to.into() };
    let mut change = Change::new(values);
    let others =
        values.index.sources(module, from).iter().flat_map(|source| variable::recipients(values.index, source));
    change.together.insert(from.into(), Rc::new(others.filter_map(|edge| edge.known()).chain([module]).collect()));
    in_declarations(&mut change, &rename);
    readme::update(&mut change, &rename);
    in_own_code(&mut change, &rename);
    variable::rename(&mut change, &rename);
    change.word_edits().chain(change.edits.iter().cloned()).collect()
}

fn in_declarations(change: &mut Change, rename: &Rename) {
    for &declaration in change.index.declarations(rename.module, rename.old()) {
        if let Some((_, word)) = Symbol::declared_by(declaration) {
            change.word(Site::new(rename.module, word), &rename.to);
        }
    }
}

/// The references in the module itself, and in the tests that load it.
fn in_own_code<'a>(change: &mut Change<'_, '_, 'a>, rename: &Rename) {
    let (index, together) = (change.index, change.renamed_together(&rename.from));
    for reference in index.references(rename.module, rename.old()) {
        let word = Site::new(rename.module, reference.word());
        let is_in_test = index.workspace.file(word.node.file()).kind == FileKind::Test;
        let tested = if is_in_test { index.tests().modules_of(word.node) } else { &[] };
        match tested.iter().any(|other| !together.contains(other) && index.scope(*other).declares(rename.old())) {
            true => change.refuse_if_pending("this is about another module of the test too", word.place(), SHARED),
            false => change.word(word, &rename.to),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Options, Project};

    const TREE: [(&str, &str); 9] = [
        ("net/main.tf", "variable \"size\" {}\noutput \"id\" { value = var.size }\n"),
        ("net/prod.tfvars", "size = 1\n"),
        ("net/a.tftest.hcl", "run \"a\" {\n  variables { size = 2 }\n  assert { condition = output.id == 2 }\n}\n"),
        (
            "app/main.tf",
            "module \"net\" {\n  source = \"../net\"\n  size = 3\n}\nlocals {\n  all = module.net\n  a = [local.all.id, module.net[\"id\"]]\n}\n",
        ),
        (
            "web/main.tf",
            "data \"terraform_remote_state\" \"n\" {\n  backend = \"local\"\n  config = { path = \"../live/net/terraform.tfstate\" }\n}\nlocals { a = data.terraform_remote_state.n.outputs.id }\n",
        ),
        (
            "live/net/terragrunt.hcl",
            "terraform {\n  source = \"../../net\"\n  extra_arguments \"a\" {\n    env_vars = { TF_VAR_size = 4 }\n    arguments = [\"-var\", \"size=5\"]\n  }\n}\ninputs = { size = 6 }\ngenerate \"a\" {\n  path = \"a.tf\"\n  contents = <<EOF\nlocals { a = var.size }\nEOF\n}\n",
        ),
        (
            "live/app/terragrunt.hcl",
            "dependency \"net\" { config_path = \"../net\" }\ninputs = { a = dependency.net.outputs.id }\n",
        ),
        (
            "main.tfcomponent.hcl",
            "component \"n\" {\n  source = \"./net\"\n  inputs = { size = 7 }\n}\noutput \"a\" { value = component.n.id }\n",
        ),
        (
            "stacks/dev.yaml",
            "components:\n  terraform:\n    net:\n      vars:\n        size: 8\n    app:\n      vars:\n        a: !terraform.output net id\n",
        ),
    ];

    /// The search is made to miss each reference in turn, and the rename must then be refused.
    #[test]
    fn a_reference_that_the_search_misses_is_refused() {
        let dir = tempfile::tempdir().unwrap();
        for (path, text) in TREE {
            std::fs::create_dir_all(dir.path().join(path).parent().unwrap()).unwrap();
            std::fs::write(dir.path().join(path), text).unwrap();
        }
        let project = Project::load(&Options { paths: vec![dir.path().to_owned()], ..Options::default() }).unwrap();
        let (index, module) = (project.index(), project.module_at(&dir.path().join("net")).unwrap());
        for (kind, name, references) in [(SymbolKind::Variable, "size", 10), (SymbolKind::Output, "id", 7)] {
            let renames = [Rename::new(&index, module, kind, name, "other").unwrap()];
            let renamer = Renamer::new(&index, renames.iter(), RenameOptions::default());
            let values = Values::new(&index);
            let is_refused_without = |missed: Option<Place>| {
                let mut change = renamer.follow_references(&values, &renames);
                change.words.retain(|(word, _)| Some(Place { span: word.node.name_span(), ..word.place() }) != missed);
                change.edits.retain(|(file, edit)| Some(Place { file: *file, span: edit.span }) != missed);
                renamer.check_residue_of_edits(&mut change, &renames);
                change.finish().is_err()
            };
            assert!(!is_refused_without(None));

            let change = renamer.follow_references(&values, &renames);
            let mut places = change.edited_places();
            let label = index.declarations(module, renames[0].old())[0].label(0).unwrap();
            places.remove(&Place { span: label.name_span(), ..label.place() });
            assert_eq!(places.len(), references);
            for place in places {
                assert!(
                    is_refused_without(Some(place)),
                    "{:?} at {:?}",
                    index.workspace.file(place.file).path,
                    place.span
                );
            }
        }
    }
}
