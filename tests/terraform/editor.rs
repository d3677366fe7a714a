//! The language server in a real Neovim, set up as `docs/editors.md` says.

use std::fs;

use crate::support::{Run, TFMIGRATE, Tree, project_path};
use crate::tools::installed;

#[test]
#[ignore = "needs the real tools"]
fn neovim_renames_fixes_and_shows_a_refusal() {
    let tree = Tree::new(&[
        ("db/main.tf", "output \"id\" {\n  value = 1\n}\n\noutput \"port\" {\n  value = 2\n}\n"),
        ("my app/main.tf", "module \"db\" {\n  source = \"../db\"\n}\n"),
    ]);
    tree.git(&["init", "-q"]);
    let manual = fs::read_to_string(project_path("docs/editors.md")).unwrap();
    let set_up = manual.split_once("```lua\n").and_then(|(_, rest)| rest.split_once("```")).unwrap().0;
    let home = Tree::new(&[("init.lua", set_up)]);
    home.link("tfmigrate", TFMIGRATE);
    let path = std::env::var_os("PATH").unwrap();
    let path = std::env::join_paths([home.root().to_owned()].into_iter().chain(std::env::split_paths(&path))).unwrap();

    let mut neovim = tree.command(installed("bin/nvim"));
    neovim.env("PATH", path).env("HOME", home.root()).args(["--headless", "-u"]).arg(home.root().join("init.lua"));
    let run = Run::of(neovim.arg("-l").arg(project_path("tests/terraform/editor.lua"))).exits(0);

    assert_eq!(tree.read("db/main.tf"), "output \"arn\" {\n  value = 1\n}\n\noutput \"port\" {\n  value = 2\n}\n");
    let added = "locals {\n  label = \"größe 🚀 ${module.db.arn}\"\n  port  = module.db.port\n}\n";
    assert_eq!(tree.read("my app/main.tf"), format!("module \"db\" {{\n  source = \"../db\"\n}}\n{added}"));
    assert!(run.stdout.contains("already has output `port`"), "{}", run.stdout);
}
