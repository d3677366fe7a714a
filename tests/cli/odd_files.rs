//! Links, special files, odd names and other encodings. None may keep its neighbours from being migrated.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use crate::common::{UNWRAPPED, WRAPPED, wrapped};
use crate::support::{Run, Tree};

const NEIGHBOUR: &str = "neighbour/main.tf";

#[test]
fn a_link_back_to_a_parent_folder_is_not_followed() {
    let tree = wrapped(&[NEIGHBOUR]);
    tree.link("neighbour/up", "..");
    tree.run("apply --yes").exits(0).says("Changed 1 file");
    assert_eq!(tree.unwrapped(), [NEIGHBOUR]);
}

#[test]
fn a_link_that_leads_nowhere_is_named() {
    for target in ["odd.tf", "missing.tf"] {
        let tree = wrapped(&[NEIGHBOUR]);
        tree.link("odd.tf", target);
        tree.run("apply --yes").exits(1).says("odd.tf").says("link");
        assert_eq!(tree.unwrapped(), [NEIGHBOUR]);
    }
}

#[test]
fn nothing_outside_the_root_is_written_through_a_link() {
    let (tree, outside) = (wrapped(&[NEIGHBOUR]), wrapped(&["main.tf"]));
    tree.link("file/main.tf", outside.root().join("main.tf"));
    tree.link("folder", outside.root());
    tree.write("main.tf", "module \"outside\" {\n  source = \"./folder\"\n}\n");
    tree.run("apply --yes").exits(0);
    assert_eq!(tree.unwrapped(), [NEIGHBOUR]);
    tree.run_unchanged("rename local file a b --yes").exits(1).says("outside the root");
    assert_eq!(outside.read("main.tf"), WRAPPED);
}

#[test]
fn a_fifo_is_named_and_not_opened() {
    let tree = wrapped(&[NEIGHBOUR]);
    Run::of(tree.command("mkfifo").arg("x.tf")).exits(0);
    tree.run("apply --yes").exits(1).says("x.tf").says("not a regular file");
    assert_eq!(tree.unwrapped(), [NEIGHBOUR]);
}

#[test]
fn odd_names_are_written_and_their_patch_applies() {
    let mut names: Vec<&[u8]> =
        vec![b"a b/c d.tf", b"\"q\"/it's.tf", b"back\\slash/a.tf", b"tab\t/line\n.tf", b"-x/a.tf", "é/ü.tf".as_bytes()];
    // Other systems refuse a name that is not UTF-8.
    if cfg!(target_os = "linux") {
        names.push(b"caf\xe9/\xff.tf");
    }
    let [written, patched] = [(); 2].map(|()| {
        let tree = Tree::new(&[]);
        names.iter().for_each(|name| tree.write(OsStr::from_bytes(name), WRAPPED));
        tree
    });
    assert_eq!(written.run("check --format json").exits(1).json()["findings"].as_array().unwrap().len(), names.len());
    written.run("apply --yes").exits(0);
    assert_eq!(written.unwrapped().len(), names.len());
    patched.git_apply(&patched.run("apply --dry-run").exits(0).stdout);
    assert_eq!(patched.snapshot(), written.snapshot());
}

#[test]
fn another_encoding_is_named_and_left_alone() {
    let utf16 = |order: fn(u16) -> [u8; 2]| format!("\u{feff}{WRAPPED}").encode_utf16().flat_map(order).collect();
    let cases: [(Vec<u8>, &str); 4] = [
        (utf16(u16::to_le_bytes), "UTF-16"),
        (utf16(u16::to_be_bytes), "UTF-16"),
        ([b"# caf\xe9\n", WRAPPED.as_bytes()].concat(), "Latin-1"),
        (b"\x7fELF\x02\x01\0\0\0\0\xff".to_vec(), "binary"),
    ];
    for (bytes, cause) in cases {
        let tree = wrapped(&[NEIGHBOUR]);
        tree.write("odd.tf", &bytes);
        tree.run("apply --yes").exits(1).says("odd.tf").says(cause);
        assert_eq!(std::fs::read(tree.root().join("odd.tf")).unwrap(), bytes);
        assert_eq!(tree.read(NEIGHBOUR), UNWRAPPED);
    }
}
