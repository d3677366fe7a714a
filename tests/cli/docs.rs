//! Runs the commands and examples of the manual, and follows its links.

use std::fs;

use similar::{ChangeTag, TextDiff};

use crate::support::{Run, Snapshot, Tree, project_path};

/// Those that neither ask nor take `--yes`.
const READING_COMMANDS: [&str; 3] = ["check", "interface", "rules"];

/// A fenced block of a page.
struct Block<'p> {
    language: &'p str,
    text: &'p str,
}

fn page(path: &str) -> String {
    fs::read_to_string(project_path(path)).unwrap()
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let fenced = page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    fenced.map(|(language, text)| Block { language, text }).collect()
}

/// The example monorepo, as a fresh clone with one release.
fn example() -> Tree {
    let tree = Tree::copy_of(&project_path("examples/monorepo"));
    tree.commit("v1.0.0");
    tree.git(&["update-ref", "refs/remotes/origin/main", "HEAD"]);
    tree
}

fn run(tree: &Tree, line: &str) -> Option<Run> {
    let words = shell_words::split(line).unwrap();
    match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["tfmigrate", arguments @ ..] => {
            let would_ask = !READING_COMMANDS.contains(&arguments[0]) && !arguments.contains(&"--dry-run");
            Some(tree.tfmigrate(&[arguments, if would_ask { &["--yes"] } else { &[] }].concat()))
        }
        ["cd", "examples/monorepo"] => None,
        command @ ["cargo", "install", ..] => {
            assert!(page("scripts/check-install").contains(&command.join(" ")), "no script runs `{line}`");
            None
        }
        _ => panic!("no test runs `{line}`"),
    }
}

/// Every line of every file, with the sign that a diff gives it.
fn signed_lines(before: &Snapshot, after: &Snapshot) -> Vec<String> {
    let mut lines = Vec::new();
    for path in before.keys().chain(after.keys()) {
        let [old, new] =
            [before, after].map(|files| String::from_utf8_lossy(files.get(path).map_or(&[], Vec::as_slice)));
        for change in TextDiff::from_lines(&*old, &*new).iter_all_changes() {
            lines.push(format!("{}{}", change.tag(), change.value().trim_end()));
        }
    }
    lines
}

/// Each `sh` block must succeed on a fresh example, and make the changes that a `diff` block after it shows.
/// A `console` block has a command, and all that it prints.
fn follow(path: &str) {
    let (page, mut changes) = (page(path), Vec::new());
    for Block { language, text } in blocks(&page) {
        match language {
            "sh" => {
                let tree = example();
                let before = tree.snapshot();
                for line in text.lines() {
                    let last = tree.snapshot();
                    let Some(run) = run(&tree, line) else { continue };
                    let is_check = line.starts_with("tfmigrate check");
                    let run = run.exits(i32::from(is_check));
                    assert!(is_check || tree.snapshot() != last, "`{line}` changes nothing: {run:?}");
                }
                changes = signed_lines(&before, &tree.snapshot());
            }
            "diff" => {
                for line in text.lines().filter(|line| !line.is_empty()) {
                    assert!(changes.iter().any(|made| made == line), "`{line}` is not in:\n{}", changes.join("\n"));
                }
            }
            "console" => {
                let (command, shown) = text.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
                let run = run(&example(), command).unwrap();
                let printed = run.stdout + &run.stderr;
                assert!(printed == shown, "`{command}` prints:\n{printed}");
            }
            _ => panic!("no test reads a `{language}` block"),
        }
    }
    assert!(!changes.is_empty());
}

#[test]
fn the_readme_works_as_written() {
    follow("README.md");
}

#[test]
fn the_recipes_work_as_written() {
    follow("docs/recipes.md");
}

#[test]
fn each_operation_makes_the_diff_that_the_reference_shows() {
    let page = page("docs/operations.md");
    let blocks = blocks(&page);
    assert!(blocks.len() > 20);
    for pair in blocks.chunks(2) {
        let [migration, result] = pair else { panic!("an example has no result") };
        let side = |other: ChangeTag| -> String {
            let lines = result.text.lines().filter(|line| !line.starts_with(&other.to_string()));
            lines.map(|line| format!("{}\n", line.get(1..).unwrap_or_default())).collect()
        };
        let (source, target) = match migration.text.starts_with("module") {
            true => ("acme/queue/cloud", "2.0.0"),
            false => ("acme/cloud", "2"),
        };
        let tree = Tree::new(&[
            ("migrations/2.migration.hcl", &format!("source = \"{source}\"\nversion = \"2.0.0\"\n{}", migration.text)),
            ("main.tf", &side(ChangeTag::Insert)),
            (
                "versions.tf",
                "terraform {\n  required_providers {\n    acme = { source = \"acme/cloud\", version = \"1.0.0\" }\n  }\n}\n",
            ),
        ]);
        // A comment in the result is what the run must say.
        let said = result.text.lines().find_map(|line| line.split_once("# ")?.1.split_once(": "));
        let run = tree.tfmigrate(&["bump", source, "--to", target, "--yes"]);
        let run = run.exits(i32::from(said.is_some_and(|(severity, _)| severity == "error")));
        let run = run.says(said.map_or("", |(_, message)| message));
        assert_eq!(tree.read("main.tf"), side(ChangeTag::Delete), "{}", run.stderr);
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| -> String {
        let kept = heading.trim_start_matches('#').trim().chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    let docs = fs::read_dir(project_path("docs")).unwrap().map(|entry| entry.unwrap().path());
    for path in docs.chain(["README.md", "CONTRIBUTING.md", "CHANGELOG.md"].map(project_path)) {
        let prose: String = fs::read_to_string(&path).unwrap().split('`').step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{}: {link}", path.display());
        }
    }
}
