//! A provider, the version that it moves to, and what its releases ask of each block on the way.

use rustc_hash::FxHashMap;

use super::position::{Passage, Position};
use crate::rules::Severity;
use crate::rules::operations::{
    Action, CAN, Formula, Member, NamePattern, Operation, Recipe, Report, Reshaping, Subject,
};
use crate::schema::{self, Record, Release, Schemas};
use crate::syntax::literal::is_identifier;
use crate::syntax::parens::Slot;
use crate::syntax::{Code, Node};
use crate::workspace::Source;
use crate::workspace::version::{Constraint, Requested, Version};

pub struct Destination {
    pub source: Source,
    /// As `required_providers` spells it.
    pub address: String,
    pub to: Requested,
    /// The version that the user says is in use, where no lock file tells.
    pub from: Option<Version>,
    /// If only the major version is asked for: the last release of it that is known.
    pub latest: Option<Version>,
    /// Whether to write out changed defaults even where the present version is unknown.
    pub keeps_defaults: bool,
    /// The provider whose schemas stand for its own. It may have more than that one.
    pub sibling: Option<String>,
    /// The built-in schemas up to that of the new version, if that is among them.
    pub schemas: Vec<Release>,
    /// What each release up to the new one changes, the oldest first.
    recipes: Vec<(Version, Recipe)>,
    /// The positions in `recipes` of those for one type, and of those for a glob.
    by_type: FxHashMap<String, Vec<usize>>,
    globs: Vec<usize>,
}

/// The operations for one block. The last `optional` of them replace forms that still work.
#[derive(Default)]
pub struct Work {
    pub operations: Vec<Operation>,
    pub optional: usize,
}

fn pattern_of(recipe: &Recipe) -> Option<&NamePattern> {
    match &recipe.selector.subject {
        Subject::Resource(name) | Subject::Data(name) | Subject::Provider(name) => Some(name),
        _ => None,
    }
}

/// The types that a name, or a glob with one list in it, stands for. A look-up of those is far quicker than a match.
fn listed_types(pattern: &str) -> Option<Vec<String>> {
    let (start, rest) = pattern.split_once('{').unwrap_or((pattern, "}"));
    let (list, end) = rest.split_once('}')?;
    let types: Vec<String> = list.split(',').map(|middle| [start, middle, end].concat()).collect();
    types.iter().all(|ty| is_identifier(ty)).then_some(types)
}

/// An argument that is null gets the default too, so a `default` is followed by a `set` for that case.
fn with_null_default(operation: &Operation) -> impl Iterator<Item = Operation> {
    let for_null = || {
        let Action::Default(value) = &operation.action else { return None };
        let own =
            operation.when.iter().map(|when| format!("{} && ", when.code().fitted(Slot::BASE))).collect::<String>();
        let when = Formula::parse(&format!("{own}seen(old == null)")).ok()?;
        let is_plain = !value.mentions("self") && !value.mentions("old");
        is_plain.then(|| Operation {
            path: operation.path.clone(),
            when: Some(when),
            action: Action::Set(value.clone()),
        })
    };
    [operation.clone()].into_iter().chain(for_null())
}

/// Reads change for a whole block or not at all, so their condition can only ask which arguments it has.
fn decide(operation: &mut Operation, block: Node) {
    let (Action::Attribute { .. }, Some(when)) = (&operation.action, &operation.when) else { return };
    let filled = when.fill(&|names| match names {
        [CAN, "self", name] => Some((Code::name(&(!Member::named(block.value(), name).is_empty()).to_string()), 0)),
        _ => None,
    });
    operation.when.take_if(|_| filled.text() == "true");
}

impl Destination {
    pub fn new(source: Source, address: String, to: Requested, sibling: Option<String>) -> Self {
        let mut schemas = Release::all_of(sibling.as_deref().unwrap_or(source.name()));
        let is_built_in = schema::namespace_of(source.name())
            .is_some_and(|namespace| source.repository.eq_ignore_ascii_case(&format!("{namespace}/{}", source.name())));
        let last = schemas.iter().position(|release| release.version.major == to.version.major && is_built_in);
        schemas.truncate(last.map_or(0, |last| last + 1));
        let (from, latest, keeps_defaults, recipes, by_type, globs) = Default::default();
        Self { source, address, to, from, latest, keeps_defaults, sibling, schemas, recipes, by_type, globs }
    }

    /// Takes in what the releases change. Those after the new version are left out.
    pub fn learn(&mut self, mut recipes: Vec<(Version, Recipe)>) {
        recipes.retain(|(release, _)| release <= self.latest.as_ref().unwrap_or(&self.to.version));
        recipes.sort_by(|a, b| a.0.cmp(&b.0));
        for (number, (_, recipe)) in recipes.iter().enumerate() {
            match pattern_of(recipe).and_then(|pattern| listed_types(pattern.text())) {
                Some(types) => types.into_iter().for_each(|ty| self.by_type.entry(ty).or_default().push(number)),
                None => self.globs.push(number),
            }
        }
        self.recipes = recipes;
    }

    /// The constraint to write in place of `current`. `None` if it stays.
    pub fn in_place_of(&self, current: &Constraint) -> Option<String> {
        let lowest = &current.range.lowest;
        if *lowest > self.to.version || self.latest.is_some() && lowest.major == self.to.version.major {
            return None;
        }
        let mut new = self.to.in_place_of(current);
        // The code is rewritten for the latest release, so a narrow constraint must admit that one.
        if let Some(latest) = &self.latest
            && !Constraint::parse(&new).is_some_and(|new| new.admits(latest))
        {
            new = current.moved_to(latest);
        }
        (new != current.text()).then_some(new)
    }

    /// The new version, as a message names it.
    pub fn describe_version(&self) -> String {
        match &self.to.version {
            Version { major, minor: 0, patch: 0, .. } => major.to_string(),
            version => version.to_string(),
        }
    }

    /// The type under which the schemas and the recipes know a block.
    pub fn type_of<'s>(&'s self, block: Node<'s>) -> &'s str {
        match block.name() {
            "provider" => self.sibling.as_deref().unwrap_or(self.source.name()),
            _ => block.label_name(0),
        }
    }

    /// Whether the schema of the new version is known.
    pub fn has_schema(&self, schemas: &Schemas) -> bool {
        !self.schemas.is_empty() || self.is_supplied(schemas)
    }

    pub fn is_supplied(&self, schemas: &Schemas) -> bool {
        schemas.supplied(schema::Subject::Provider, self.source.name()).is_some()
    }

    /// What the new version takes and gives in a block of some type.
    pub fn record<'s>(&self, schemas: &'s Schemas, keyword: &str, ty: &str) -> Option<Record<'s>> {
        let subject = schema::Subject::of_keyword(keyword)?;
        match self.is_supplied(schemas) {
            true if keyword == "provider" => schemas.supplied(subject, self.source.name()),
            true => schemas.supplied(subject, ty),
            false => self.schemas.last()?.record(subject, ty),
        }
    }

    /// The recipes for a block, each with its release, the oldest first.
    pub fn recipes_for(&self, block: Node) -> Vec<&(Version, Recipe)> {
        let ty = self.type_of(block);
        let is_match = |&&number: &&usize| {
            pattern_of(&self.recipes[number].1).is_some_and(|name| ty.starts_with(name.start()) && name.matches(ty))
        };
        let mut numbers: Vec<usize> = self.globs.iter().filter(is_match).copied().collect();
        numbers.extend(self.by_type.get(ty).into_iter().flatten());
        numbers.sort_unstable();
        numbers.dedup();
        let recipes = numbers.into_iter().map(|number| &self.recipes[number]);
        recipes.filter(|(_, recipe)| recipe.selector.subject.keyword() == block.name()).collect()
    }

    /// A deprecated form may be years old, so it is replaced by any bump that is known to reach a new major version.
    fn passage(&self, position: &Position, release: &Version, recipe: &Recipe) -> Passage {
        if !recipe.reshaping.is_deprecation {
            return position.passage_to(release);
        }
        let major = Version::new(self.to.version.major, 0, 0);
        let last_change = if self.latest.is_some() { &major } else { release.max(&major) };
        if position.passage_to(last_change) == Passage::Certain { Passage::Certain } else { Passage::None }
    }

    pub fn work_for(&self, schemas: &Schemas, block: Node, position: &Position) -> Work {
        let (mut needed, mut optional) = (Vec::new(), Vec::new());
        for (release, recipe) in self.recipes_for(block) {
            let operations = recipe.operations.iter();
            match self.passage(position, release, recipe) {
                Passage::None => {}
                Passage::Certain if recipe.reshaping.is_deprecation => optional.extend(operations.cloned()),
                Passage::Certain => needed.extend(operations.flat_map(with_null_default)),
                Passage::Possible => {
                    needed.extend(operations.filter_map(|it| self.in_doubt(schemas, block, release, it)))
                }
            }
        }
        needed.iter_mut().for_each(|operation| decide(operation, block));
        Work { optional: optional.len(), operations: [needed, optional].concat() }
    }

    pub fn reshapings(&self, block: Node, position: &Position) -> Vec<&Reshaping> {
        let mut recipes = self.recipes_for(block);
        recipes.retain(|(release, recipe)| {
            (recipe.reshaping.type_change.is_some() || !recipe.reshaping.splits.is_empty())
                && self.passage(position, release, recipe) != Passage::None
        });
        recipes.into_iter().map(|(_, recipe)| &recipe.reshaping).collect()
    }

    /// What becomes of an operation where the code may be for either side of its release.
    fn in_doubt(&self, schemas: &Schemas, block: Node, release: &Version, operation: &Operation) -> Option<Operation> {
        let record = self.record(schemas, block.name(), self.type_of(block));
        let field = record.and_then(|record| record.field_at(operation.path.names()));
        let is_gone = if self.has_schema(schemas) { field.is_none() } else { operation.shows_when_done() };
        let cannot_be_set = is_gone || field.is_some_and(|field| !field.can_be_set());
        let (name, path) = (self.source.name(), &operation.path);
        let doubt = |change: String| Report {
            severity: Severity::Error,
            message: format!(
                "{name} {} {change}, and neither a lock file nor `--from` tells the version in use",
                release.major
            ),
        };
        let action = match &operation.action {
            Action::Default(_) if field.is_some_and(|field| field.is_required()) => return Some(operation.clone()),
            Action::Default(_) | Action::OldDefault(_) if self.keeps_defaults => return Some(operation.clone()),
            Action::Default(value) | Action::OldDefault(value) => {
                let report = doubt(format!("changes the default of `{path}`, which was `{}`", value.code().text()));
                Action::ReportAbsence(report)
            }
            // A conversion does no harm to a value that has the type already.
            Action::Attribute { to: None, read: Some(read), .. } if read.node().calls("tolist") => {
                return Some(operation.clone());
            }
            Action::Attribute { to: None, read: Some(read), .. } if read.node().calls("toset") => {
                let report = Report { severity: Severity::Note, ..doubt(format!("makes `{path}` a list")) };
                Action::Attribute { to: None, read: None, report: Some(report) }
            }
            Action::Attribute { to, read, .. } if !is_gone && (to.is_some() || read.is_some()) => {
                let new = to.as_ref().unwrap_or(path).to_string();
                let old = read.as_ref().map_or(new.clone(), |read| read.code().text().replace("new", &new));
                let report = doubt(format!("changes `{path}`, whose old value is now `{old}`"));
                Action::Attribute { to: None, read: None, report: Some(report) }
            }
            Action::Set(_) | Action::Add(_) if operation.when.is_none() && !is_gone => {
                Action::Report(doubt(format!("changes what `{path}` means")))
            }
            // The name has come back with another meaning.
            Action::Rename { .. } | Action::Remove { .. } if !is_gone && operation.when.is_none() => return None,
            Action::Unset if !cannot_be_set && operation.when.is_none() => return None,
            _ => return Some(operation.clone()),
        };
        Some(Operation { action, ..operation.clone() })
    }
}
