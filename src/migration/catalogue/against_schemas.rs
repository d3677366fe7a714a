//! Holds the providers' migration files against the schemas on each side of their releases.

use super::{FILES, read_file};
use crate::migration::Instruction;
use crate::rules::operations::{Action, ArgumentPath, NamePattern, Operation, Recipe, Subject};
use crate::schema::{self, Record, Release};
use crate::workspace::version::Version;

const KEYWORDS: [&str; 3] = ["resource", "data", "provider"];

/// The recipes of one major version of a provider, with the last schema before it and its own last one.
struct Major {
    title: String,
    older: Release,
    newer: Release,
    recipes: Vec<Recipe>,
}

fn majors() -> Vec<Major> {
    let mut files: Vec<_> = FILES.files().filter_map(read_file).filter(|file| file.sources[0].is_provider).collect();
    files.sort_by_key(|file| (file.sources[0].repository.clone(), file.version.clone()));
    let mut majors: Vec<Major> = Vec::new();
    for file in files {
        let (name, Some(Version { major, .. })) = (file.sources[0].name(), &file.version) else { continue };
        let (title, releases) = (format!("{name} {major}"), Release::all_of(name));
        let position = releases.iter().position(|release| release.version.major == *major).expect(&title);
        if majors.last().is_none_or(|last| last.title != title) {
            let (older, newer) = (releases[position.saturating_sub(1)].clone(), releases[position].clone());
            majors.push(Major { title, older, newer, recipes: Vec::new() });
        }
        let recipe = |instruction| if let Instruction::Edit(recipe, _) = instruction { Some(*recipe) } else { None };
        majors.last_mut().unwrap().recipes.extend(file.instructions.into_iter().filter_map(recipe));
    }
    assert!(majors.len() >= 20);
    majors
}

fn subject_of(recipe: &Recipe) -> (schema::Subject, &NamePattern) {
    let (Subject::Resource(name) | Subject::Data(name) | Subject::Provider(name)) = &recipe.selector.subject else {
        panic!("{} is nothing of a provider", recipe.selector.subject)
    };
    (schema::Subject::of_keyword(recipe.selector.subject.keyword()).unwrap(), name)
}

fn has(record: Option<Record>, path: &ArgumentPath) -> bool {
    path.parts().is_empty() || record.is_some_and(|record| record.field_at(path.names()).is_some())
}

/// What is wrong with operations that take a block from one schema to another. A name may be one on the way.
fn faults_of(operations: &[Operation], older: Option<Record>, newer: Option<Record>) -> Vec<String> {
    let mut faults = Vec::new();
    let touches = |a: &ArgumentPath, b: &ArgumentPath| a.names().zip(b.names()).all(|(a, b)| a == b);
    for (position, operation) in operations.iter().enumerate() {
        let (path, later) = (&operation.path, &operations[position + 1..]);
        let was_made = operations[..position].iter().filter_map(Operation::destination).any(|to| touches(to, path));
        let moves_on = |to: &ArgumentPath| later.iter().any(|it| it.destination().is_some() && touches(&it.path, to));
        let (is_new, to) = match &operation.action {
            Action::Default(_) | Action::Require { .. } => (true, Some(path)),
            Action::Set(_) => (false, Some(path)),
            Action::Attribute { to, read, .. } => (false, to.as_ref().or(read.as_ref().map(|_| path))),
            _ => (false, operation.destination()),
        };
        if !has(older, path) && !was_made && !is_new {
            faults.push(format!("the older schema has no `{path}`"));
        }
        if let Some(to) = to.filter(|to| !has(newer, to) && !moves_on(to)) {
            faults.push(format!("the newer schema has no `{to}`"));
        }
    }
    faults
}

#[test]
fn each_entry_names_something_in_the_older_schema_and_rewrites_it_to_something_in_the_newer() {
    let mut faults = Vec::new();
    for Major { title, older, newer, recipes } in majors() {
        for recipe in &recipes {
            let (subject, pattern) = subject_of(recipe);
            let types: Vec<&str> = older.names(subject).into_iter().filter(|name| pattern.matches(name)).collect();
            let listed = pattern.text().matches(',').count() + 1;
            if types.len() < listed && pattern.text().matches('{').count() < 2 {
                faults.push(format!("{title}: the older schema lacks some of {}", pattern.text()));
            }
            for ty in types {
                let (before, after) = (older.record(subject, ty), newer.record(subject, ty));
                let mut found = Vec::new();
                match &recipe.reshaping.type_change {
                    Some(change) => {
                        let after = newer.record(subject, &change.to);
                        found.extend(after.is_none().then(|| format!("the newer schema has no {}", change.to)));
                        found.extend(faults_of(&[&recipe.operations[..], &change.operations].concat(), before, after));
                    }
                    None => found.extend(faults_of(&recipe.operations, before, after)),
                }
                for split in &recipe.reshaping.splits {
                    let offshoot = newer.record(subject, &split.to);
                    let links = split.link.root().entries().map(|entry| entry.name());
                    let in_new = links.chain(split.attributes.iter().map(String::as_str)).map(|name| (offshoot, name));
                    let named = split.parts.iter().map(|part| (before, &**part)).chain(in_new);
                    let unknown = named.filter(|&(record, name)| !has(record, &ArgumentPath::of(&[name])));
                    found.extend(unknown.map(|(_, name)| format!("the split to {} names `{name}`", split.to)));
                    found.extend(faults_of(&split.operations, before, offshoot));
                }
                for operation in
                    recipe.operations.iter().filter(|it| recipe.reshaping.is_deprecation && it.destination().is_some())
                {
                    let field = after.and_then(|record| record.field_at(operation.path.names()));
                    found.extend(
                        field
                            .filter(|field| !field.is_deprecated())
                            .map(|_| format!("`{}` is not deprecated", operation.path)),
                    );
                }
                faults.extend(found.into_iter().map(|fault| format!("{title}: {ty}: {fault}")));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// The paths that `older` has and `newer` lacks.
fn lost<'r>(older: Record<'r>, newer: Record, path: &mut Vec<&'r str>, found: &mut Vec<Vec<&'r str>>) {
    const MAX_DEPTH: usize = 7;
    for (name, before) in older.fields() {
        path.push(name);
        match (before.inner(), newer.field(name).map(|after| after.inner())) {
            (_, None) => found.push(path.clone()),
            (Some(before), Some(Some(after))) if before != after && path.len() < MAX_DEPTH => {
                lost(before, after, path, found)
            }
            _ => {}
        }
        path.pop();
    }
}

#[test]
fn each_removed_type_argument_and_attribute_has_an_entry() {
    let mut faults = Vec::new();
    for Major { title, older, newer, recipes } in majors() {
        for subject in KEYWORDS.into_iter().filter_map(schema::Subject::of_keyword) {
            for ty in older.names(subject) {
                let own = || {
                    recipes.iter().filter(|recipe| subject_of(recipe).0 == subject && subject_of(recipe).1.matches(ty))
                };
                let mut paths = Vec::new();
                match newer.record(subject, ty) {
                    Some(after) => lost(older.record(subject, ty).unwrap(), after, &mut Vec::new(), &mut paths),
                    None => paths.push(Vec::new()),
                }
                for path in paths {
                    let is_about_it = |operation: &Operation| {
                        let names: Vec<&str> = operation.path.names().collect();
                        names == path || !path.is_empty() && names.starts_with(&path)
                    };
                    let covers = |recipe: &Recipe| {
                        recipe.operations.iter().any(is_about_it)
                            || recipe.reshaping.type_change.is_some()
                            || recipe
                                .reshaping
                                .splits
                                .iter()
                                .flat_map(|it| it.parts.iter().chain(&it.attributes))
                                .any(|name| path == [name])
                    };
                    faults.extend((!own().any(covers)).then(|| format!("{title}: {ty} {}", path.join("."))));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
