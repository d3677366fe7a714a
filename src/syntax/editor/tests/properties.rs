//! Seeded walks of random operations. After each step the file parses, has every comment, and is
//! formatted if it was.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use fastrand::Rng;

use super::{applied, parse};
use crate::syntax::layout::formatted;
use crate::syntax::{Argument, Block, Code, Editor, Entry, Grammar, Kind, Node, Position, Role, Tree};

const STEPS: usize = 4;

const VALUES: [&str; 14] = [
    "1",
    "-x",
    "a?b:c",
    "a.b[*].c",
    "\"é-${x}\"",
    "\"text\"",
    "{}",
    "{k=1}",
    "[1,2]",
    "(x)",
    "{\nk=1 # New.\nlong=[\n2]\n}",
    "<<E\n  text\nE",
    "f(\n1, # Argument.\n2\n)",
    "[for k in x:k if !k]",
];

struct Walk {
    random: Rng,
    names: usize,
}

impl Walk {
    fn value(&mut self) -> Code {
        Code::parse(VALUES[self.random.usize(..VALUES.len())]).unwrap()
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("{}{}", "n".repeat(self.random.usize(1..9)), self.names)
    }

    fn entry_for(&mut self, holder: Node) -> Entry {
        let entry = match holder.kind() {
            Kind::Tuple => Entry::element(self.value()),
            Kind::Body if self.random.bool() || holder.role() == Role::Root => {
                Entry::block(&self.name(), &[], [Entry::argument("k", self.value())])
            }
            _ => Entry::argument(&self.name(), self.value()),
        };
        if self.random.u8(..5) == 0 { entry.under_comment("Added.") } else { entry }
    }

    fn position_in<'a>(&mut self, holder: Node<'a>) -> Position<'a> {
        match (self.random.u8(..5), self.random.choice(holder.children().collect::<Vec<_>>())) {
            (0, Some(member)) => Position::Before(member),
            (1, Some(member)) => Position::After(member),
            (2, _) => Position::First,
            (3, _) => Position::Last,
            _ => Position::Usual,
        }
    }

    /// Several operations on one holder, and what they do to the number of its members.
    fn operate<'a>(&mut self, editor: &mut Editor<'a>, holder: Node<'a>) -> isize {
        let mut members: Vec<Node> = holder.children().collect();
        self.random.shuffle(&mut members);
        let mut growth = 0;
        for _ in 0..self.random.usize(1..4) {
            let Some(member) = members.pop().filter(|_| self.random.u8(..3) > 0) else {
                editor.insert(holder, self.position_in(holder), self.entry_for(holder));
                growth += 1;
                continue;
            };
            match (self.random.u8(..6), Block::cast(member), Argument::cast(member)) {
                (0, ..) => {
                    editor.remove(member);
                    growth -= 1;
                }
                (1, ..) => {
                    if self.random.bool() {
                        self.replace_inside(editor, member);
                    }
                    let entry = editor.take(member).unwrap();
                    editor.insert(holder, self.position_in(holder), entry);
                }
                (2, _, Some(argument)) => editor.rename(argument, &self.name()),
                (3, Some(block), _) if holder.entries_named(member.name()).count() == 1 && member.owner() != holder => {
                    if let Ok(object) = Code::of_block(block) {
                        editor.replace_entry(block, [Entry::argument(block.type_name(), object)]);
                    }
                }
                (3, _, Some(argument)) if holder.kind() == Kind::Body && argument.object().is_some() => {
                    _ = editor.argument_to_blocks(argument);
                }
                (4, ..) => editor.replace_entry(member, [self.entry_for(holder)]),
                _ => self.replace_inside(editor, member),
            }
        }
        growth
    }

    fn replace_inside<'a>(&mut self, editor: &mut Editor<'a>, member: Node<'a>) {
        let is_expression = |node: &Node| {
            !node.is_entry()
                && !matches!(node.kind(), Kind::Body | Kind::Word)
                && !matches!(node.role(), Role::Step | Role::Part | Role::Key)
                && !is_data(*node)
        };
        if let Some(node) = self.random.choice(member.descendants().filter(is_expression).collect::<Vec<_>>()) {
            editor.replace(node, self.value());
        }
    }

    fn step(&mut self, tree: &Tree) -> String {
        let is_holder = |node: &Node| {
            let is_code = node.ancestors().any(|outer| outer.kind() == Kind::Template) || is_data(*node);
            // Of new blocks in JSON, only those of known types are read back as they were written.
            let is_out_of_reach = tree.is_json() && (is_code || node.role() == Role::Root);
            matches!(node.kind(), Kind::Body | Kind::Object | Kind::Tuple) && !is_out_of_reach
        };
        let holder = self.random.choice(tree.root().descendants().filter(is_holder).collect::<Vec<_>>()).unwrap();
        let mut editor = Editor::new();
        let growth = self.operate(&mut editor, holder);
        let text = applied(tree, &editor.finish().unwrap());

        let new = parse(&text, tree.grammar());
        let position = tree.root().descendants().position(|node| node == holder).unwrap();
        let members = new.root().descendants().nth(position).unwrap().children().count();
        assert_eq!(members as isize, holder.children().count() as isize + growth, "{}\nbecame\n{text}", tree.text());
        let mut kept = comments(&new);
        for comment in comments(tree) {
            let found = kept.iter().position(|own| *own == comment);
            kept.swap_remove(found.unwrap_or_else(|| panic!("{comment} is lost from\n{}\nin\n{text}", tree.text())));
        }
        text
    }
}

fn is_data(node: Node) -> bool {
    node.tree().is_json() && node.top_level().name() == "variable"
}

fn comments(tree: &Tree) -> Vec<&str> {
    tree.comments().iter().map(|comment| comment.of(tree.text()).trim_end()).collect()
}

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// The text after each step of each walk.
fn walks(start: &str, grammar: Grammar) -> Vec<String> {
    let mut texts = Vec::new();
    for case in 0..setting("CASES", 150) {
        let mut walk = Walk { random: Rng::with_seed(setting("SEED", 1) << 32 | case), names: 0 };
        let mut text = start.to_owned();
        for _ in 0..STEPS {
            text = walk.step(&parse(&text, grammar));
            texts.push(text.clone());
        }
    }
    texts
}

const SAMPLE: &str = include_str!("sample.tf");

#[test]
fn a_formatted_file_stays_formatted() {
    for text in walks(SAMPLE, Grammar::Hcl) {
        let expected = formatted(&text) + "\n";
        assert!(text == expected, "{}", similar::TextDiff::from_lines(&text, &expected).unified_diff());
    }
}

#[test]
fn odd_files_keep_their_ways() {
    let tabbed: String = SAMPLE.split_inclusive('\n').map(|line| line.replacen("  ", "\t", 1)).collect();
    let flat: String = SAMPLE.split_inclusive('\n').map(str::trim_start).collect();
    for start in [&tabbed, &flat, SAMPLE.trim_end()] {
        walks(start, Grammar::Hcl);
    }
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for (plain, odd) in walks(SAMPLE, Grammar::Hcl).iter().zip(walks(&saved(SAMPLE), Grammar::Hcl)) {
        // The line endings of a new heredoc are its value.
        assert_eq!(saved(plain).replace("<<E\r\n  text\r\n", "<<E\n  text\n"), odd);
    }
}

#[test]
fn json_stays_json() {
    walks(include_str!("sample.tf.json"), Grammar::JsonBlocks);
}

#[test]
#[ignore = "needs scripts/install-tools"]
fn terraform_finds_every_result_formatted() {
    let dir = tempfile::tempdir().unwrap();
    for (number, text) in walks(SAMPLE, Grammar::Hcl).iter().enumerate() {
        fs::write(dir.path().join(format!("{number}.tf")), text).unwrap();
    }
    let tools = env::var_os("TEST_TOOLS")
        .map_or_else(|| env::home_dir().unwrap().join(".cache/tfmigrate-tools"), PathBuf::from);
    let mut fmt = Command::new(tools.join("bin/terraform"));
    let output =
        fmt.args(["fmt", "-check", "-diff", "-no-color"]).arg(dir.path()).env("CHECKPOINT_DISABLE", "1").output();
    let output = output.unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{stdout}{stderr}");
}
