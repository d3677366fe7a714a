//! The README shows what its commands really print.

mod support;

use support::{Tree, project_path};

#[test]
fn the_readme_shows_the_real_output() {
    let readme = std::fs::read_to_string(project_path("README.md")).unwrap();
    let blocks: Vec<&str> = readme.split("```").skip(1).step_by(2).collect();
    let tree = Tree::new(&[]);
    tree.git(&["init", "--quiet"]);
    for (path, bytes) in support::snapshot(&project_path("examples")) {
        tree.write(std::path::Path::new("examples").join(path), bytes);
    }

    // The first screen: a command, then the diff that it prints.
    let command = blocks[0].lines().find_map(|line| line.strip_prefix("cargo run --release -- ")).unwrap();
    let run = tree.tfmigrate(&command.split_whitespace().take_while(|word| *word != "#").collect::<Vec<_>>()).exits(0);
    let shown = blocks[1].strip_prefix("diff\n").unwrap();
    let printed: Vec<&str> =
        run.stdout.lines().filter(|line| !line.starts_with("diff --git")).map(str::trim_end).collect();
    assert_eq!(printed, shown.lines().collect::<Vec<_>>());

    // Each console block: commands after `$`, each followed by what it prints.
    let sessions: Vec<&str> = blocks.iter().filter_map(|block| block.strip_prefix("console\n$ tfmigrate ")).collect();
    assert!(!sessions.is_empty());
    for step in sessions.iter().flat_map(|session| session.split("$ tfmigrate ")) {
        let (command, shown) = step.split_once('\n').unwrap();
        let run = tree.tfmigrate(&command.split_whitespace().collect::<Vec<_>>());
        assert_eq!((run.stdout + &run.stderr).trim_end(), shown.trim_end(), "tfmigrate {command}");
    }
}
