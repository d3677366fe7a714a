//! The prompts, in a real pseudo-terminal.

use rexpect::process::WaitStatus;
use rexpect::session::{PtySession, spawn_command};

use crate::common::{UNWRAPPED, WRAPPED, assert_contains, wrapped};
use crate::support::{TFMIGRATE, Tree};

/// Only so that a missing prompt fails the test instead of hanging it.
const PATIENCE_MS: u64 = 60_000;

struct Dialogue(PtySession);

impl Dialogue {
    fn start(tree: &Tree, arguments: &str) -> Self {
        let mut command = tree.command(TFMIGRATE);
        command.args(arguments.split_whitespace()).env("NO_COLOR", "1").env("TERM", "xterm");
        Self(spawn_command(command, Some(PATIENCE_MS)).unwrap())
    }

    #[track_caller]
    fn sees(mut self, text: &str) -> Self {
        self.0.exp_string(text).unwrap();
        self
    }

    #[track_caller]
    fn answers(self, prompt: &str, line: &str) -> Self {
        let mut dialogue = self.sees(prompt);
        dialogue.0.send_line(line).unwrap();
        dialogue
    }

    /// Waits for the end, and gives the rest of the screen.
    #[track_caller]
    fn exits(mut self, code: i32) -> String {
        let rest = self.0.exp_eof().unwrap();
        let status = self.0.process().wait().unwrap();
        assert!(matches!(status, WaitStatus::Exited(_, found) if found == code), "{status:?} after:\n{rest}");
        rest
    }

    fn interrupt(mut self) {
        self.0.send_control('c').unwrap();
        self.0.exp_eof().unwrap();
        assert!(!matches!(self.0.process().wait().unwrap(), WaitStatus::Exited(_, 0)));
    }
}

fn three_files() -> Tree {
    wrapped(&["a/main.tf", "b/main.tf", "c/main.tf"])
}

/// Three questions about unwrapping, then one about a type.
fn two_rules() -> Tree {
    let tree = three_files();
    tree.write("d/main.tf", "variable \"size\" {\n  default = 1\n}\n");
    tree
}

#[test]
fn y_makes_a_change_and_n_leaves_it() {
    let tree = three_files();
    let dialogue = Dialogue::start(&tree, "apply -i").sees("a/main.tf").sees("a = path.cwd");
    let rest = dialogue.answers("(1/3)", "y").answers("(2/3)", "n").answers("(3/3)", "y").exits(0);
    assert_contains(&rest, "Changed 2 files");
    assert_eq!(tree.unwrapped(), ["a/main.tf", "c/main.tf"]);
}

#[test]
fn a_accepts_the_rest_of_one_rule() {
    let tree = two_rules();
    let dialogue = Dialogue::start(&tree, "apply -i").answers("(1/3)", "n").answers("(2/3)", "a");
    dialogue.sees("missing-type").answers("Apply", "n").exits(0);
    assert_eq!(tree.unwrapped(), ["b/main.tf", "c/main.tf"]);
    assert!(!tree.read("d/main.tf").contains("type"));
}

#[test]
fn d_declines_the_rest_of_one_rule() {
    let tree = two_rules();
    let dialogue = Dialogue::start(&tree, "apply -i").answers("(1/3)", "y").answers("(2/3)", "d");
    dialogue.sees("missing-type").answers("Apply", "y").exits(0);
    assert_eq!(tree.unwrapped(), ["a/main.tf"]);
    assert_contains(&tree.read("d/main.tf"), "type    = number");
}

#[test]
fn q_writes_what_was_accepted() {
    let tree = two_rules();
    Dialogue::start(&tree, "apply -i").answers("(1/3)", "y").answers("(2/3)", "q").exits(0);
    assert_eq!(tree.unwrapped(), ["a/main.tf"]);
    assert!(!tree.read("d/main.tf").contains("type"));
}

#[test]
fn other_keys_show_the_help_and_ask_again() {
    for key in ["?", "t", ""] {
        let tree = wrapped(&["main.tf"]);
        let dialogue = Dialogue::start(&tree, "apply -i").answers("[y,n,a,d,q,?]", key);
        dialogue.sees("q - stop, and write what was accepted").answers("(1/1)", "y").exits(0);
        assert_eq!(tree.read("main.tf"), UNWRAPPED);
    }
}

#[test]
fn t_takes_another_type_once_it_is_valid() {
    let tree = Tree::new(&[("main.tf", "variable \"worker_num\" {}\n")]);
    Dialogue::start(&tree, "apply -i")
        .sees("This type is a guess")
        .answers("[y,n,a,d,t,q,?]", "t")
        .answers("Type (", "list(")
        .sees("that is not a type")
        .answers("(1/1)", "t")
        .answers("Type (", "list(number)")
        .exits(0);
    assert_eq!(tree.read("main.tf"), "variable \"worker_num\" {\n  type = list(number)\n}\n");
}

#[test]
fn a_rename_is_one_question() {
    let tree = Tree::new(&[
        ("net/main.tf", "output \"old\" {\n  value = 1\n}\n"),
        ("main.tf", "module \"net\" {\n  source = \"./net\"\n}\n\nlocals {\n  a = module.net.old\n}\n"),
    ]);
    let rest = Dialogue::start(&tree, "rename output net old new -i").answers("(1/1)", "y").exits(0);
    assert_contains(&rest, "Changed 2 files");
    assert_contains(&tree.read("main.tf"), "module.net.new");
}

#[test]
fn a_declined_upgrade_keeps_other_rules_off_the_module() {
    let tree = Tree::new(&[("main.tf", "output \"half\" {\n  value = \"${7 / 2}\"\n}\n")]);
    let before = tree.snapshot();
    Dialogue::start(&tree, "apply -i --from 0.11").answers("(1/1)", "n").exits(0);
    assert_eq!(tree.snapshot(), before);
}

#[test]
fn control_c_writes_nothing() {
    let tree = three_files();
    let before = tree.snapshot();
    Dialogue::start(&tree, "apply -i").answers("(1/3)", "y").sees("(2/3)").interrupt();
    assert_eq!(tree.snapshot(), before);
}

#[test]
fn with_no_flag_the_diff_is_followed_by_one_confirmation() {
    let tree = three_files();
    let dialogue = Dialogue::start(&tree, "apply").sees("c/main.tf").sees("Would change 3 files");
    dialogue.answers("Write 3 files? [y/N]", "y").exits(0);
    assert_eq!(tree.unwrapped().len(), 3);
}

#[test]
fn the_confirmation_defaults_to_no() {
    let tree = wrapped(&["main.tf"]);
    Dialogue::start(&tree, "apply").answers("[y/N]", "").exits(2);
    assert_eq!(tree.read("main.tf"), WRAPPED);
}

#[test]
fn an_edit_made_while_a_prompt_is_open_stops_the_write() {
    for (arguments, prompt, key) in [("apply", "[y/N]", "y"), ("apply -i", "(1/3)", "a")] {
        let tree = three_files();
        let dialogue = Dialogue::start(&tree, arguments).sees(prompt);
        tree.write("b/main.tf", "# mine\n");
        let edited = tree.snapshot();
        assert_contains(&dialogue.answers("", key).exits(2), "b/main.tf changed while tfmigrate ran");
        assert_eq!(tree.snapshot(), edited);
    }
}

#[test]
fn a_prompt_does_not_show_an_ignored_file() {
    let tree = crate::privacy::with_secrets();
    let mut dialogue = Dialogue::start(&tree, "rename variable . token key -i");
    let screen = dialogue.0.exp_string("(1/1)").unwrap();
    assert_contains(&screen, "secret.auto.tfvars");
    assert!(!screen.contains(crate::privacy::SECRET), "{screen}");
    dialogue.interrupt();
}

/// Runs a dry run of thirty files on a screen of ten rows, with a pager that marks what it is given.
fn on_a_small_screen(arguments: &str, pager: &str) -> String {
    let tree = Tree::new(&[]);
    (0..30).for_each(|number| tree.write(format!("team{}/m{number}/main.tf", number % 2), WRAPPED));
    let mut command = tree.command("sh");
    command.args(["-c", &format!("stty rows 10 cols 100; \"$0\" {arguments}"), TFMIGRATE]);
    command.env("NO_COLOR", "1").env("TERM", "xterm").env("PAGER", pager);
    Dialogue(spawn_command(command, Some(PATIENCE_MS)).unwrap()).exits(i32::from(arguments.starts_with("check")))
}

const MARKING_PAGER: &str = "sed 's/^/paged /'";

#[test]
fn long_output_is_paged_under_counts_by_rule_and_folder() {
    for arguments in ["apply --dry-run", "check", "check --format concise"] {
        let screen = on_a_small_screen(arguments, MARKING_PAGER);
        for line in ["paged By rule:", "paged     30  change  unwrap", "paged     15  team1", "\nWould change 30 files"]
        {
            assert_contains(&screen, line);
        }
    }
}

#[test]
fn there_is_no_pager_if_it_is_unwanted_missing_or_needless() {
    for (arguments, pager) in [
        ("apply --dry-run --no-pager", MARKING_PAGER),
        ("apply --dry-run | cat", MARKING_PAGER),
        ("apply --dry-run team0/m0", MARKING_PAGER),
        ("apply --dry-run", ""),
        ("apply --dry-run", "no-such-pager"),
    ] {
        let screen = on_a_small_screen(arguments, pager);
        assert!(screen.contains("+  a = path.cwd") && !screen.contains("paged"), "{arguments}:\n{screen}");
    }
}

#[test]
fn leaving_the_pager_early_is_no_error() {
    assert_contains(&on_a_small_screen("apply --dry-run", "true"), "Would change 30 files");
}
