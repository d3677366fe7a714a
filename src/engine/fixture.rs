//! A scratch tree for tests, and fixes of every kind to make in it.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use super::review::AcceptAll;
use super::session::Session;
use super::{Options, Plan, Project};
use crate::rules::{FileOperation, Fix, Proposal, Rule};
use crate::syntax::{Code, Editor, Node, Place};
use crate::workspace::{Workspace, real_path};

static RULE: Rule = Rule { name: "test", ..Rule::DEFAULT };

/// Each path of a tree, with what is there: a file's mode and bytes, a link's target, or a folder.
pub type Snapshot = BTreeMap<String, String>;

pub struct Fixture {
    pub root: PathBuf,
    _guard: tempfile::TempDir,
}

pub fn proposal(workspace: &Workspace, fix: impl Into<Fix>) -> Proposal {
    Proposal::new(&RULE, Place::start_of(workspace.files()[0].id), "make the change", fix)
}

pub fn root_of<'w>(workspace: &'w Workspace, path: &str) -> Node<'w> {
    workspace.file_at(&workspace.root().join(path)).unwrap().tree().unwrap().root()
}

impl Fixture {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let guard = tempfile::tempdir().unwrap();
        let fixture = Self { root: real_path(guard.path()).unwrap(), _guard: guard };
        for (path, text) in files {
            fs::create_dir_all(fixture.root.join(path).parent().unwrap()).unwrap();
            fs::write(fixture.root.join(path), text).unwrap();
        }
        fixture
    }

    /// A tree with each kind of file, for [`Fixture::restructuring`].
    pub fn varied() -> Self {
        let fixture = Self::new(&[
            ("main.tf", "module \"net\" {\n  source = \"./old/net\"\n}\n"),
            ("old/net/main.tf", "locals {\n  a = 1\n}\n"),
            ("old/net/unused.tf", "# Nothing.\n"),
            ("old/net/run é.sh", "#!/bin/sh\n"),
            ("notes/only.txt", "No final line break."),
        ]);
        let net = fixture.root.join("old/net");
        fs::write(net.join("key.bin"), [0, 159, 146, 150]).unwrap();
        fs::set_permissions(net.join("run é.sh"), fs::Permissions::from_mode(0o755)).unwrap();
        symlink("../../LICENSE", net.join("LICENSE")).unwrap();
        symlink("key.bin", net.join("key")).unwrap();
        fixture
    }

    /// Edits, creates, deletes, links anew and moves, all in one fix.
    pub fn restructuring(&self) -> Plan {
        self.plan(|workspace| {
            let mut editor = Editor::new();
            editor.set(root_of(workspace, "main.tf").entry("module").unwrap(), "source", Code::string("./a/b/net"));
            editor.set(root_of(workspace, "old/net/main.tf").entry("locals").unwrap(), "b", Code::string("b"));
            let path = |path| self.root.join(path);
            let operations = vec![
                FileOperation::Create { path: path("new/deep/main.tf"), text: "# New.\n".to_owned() },
                FileOperation::Create { path: path("old/net/added.tf"), text: "# Added.\n".to_owned() },
                FileOperation::Delete { path: path("old/net/unused.tf") },
                FileOperation::Delete { path: path("notes/only.txt") },
                FileOperation::Relink { path: path("old/net/LICENSE"), target: "../../../LICENSE".to_owned() },
                FileOperation::Move { from: path("old/net"), to: path("a/b/net") },
                FileOperation::Move { from: path("main.tf"), to: path("calls.tf") },
            ];
            vec![proposal(workspace, Fix { operations, ..editor.finish().unwrap().into() })]
        })
    }

    pub fn plan(&self, propose: impl Fn(&Workspace) -> Vec<Proposal>) -> Plan {
        self.run(|session| session.settle(propose(&session.project.workspace), |_| false).map(drop))
    }

    pub fn plan_in_rounds(&self, propose: impl Fn(&Workspace) -> Vec<Proposal>) -> Plan {
        self.run(|session| session.settle_in_rounds(|session, _| propose(&session.project.workspace)))
    }

    fn run(&self, stages: impl FnOnce(&mut Session) -> Result<(), super::Error>) -> Plan {
        let options = Options { root: Some(self.root.clone()), paths: vec![self.root.clone()], ..Options::default() };
        Session::run(Project::load(&options).unwrap(), &AcceptAll, stages).unwrap()
    }

    pub fn snapshot(&self) -> Snapshot {
        let describe = |path: &Path| match fs::read_link(path) {
            Ok(target) => format!("-> {}", target.display()),
            Err(_) if path.is_dir() => "folder".to_owned(),
            Err(_) => {
                let mark = if path.metadata().unwrap().permissions().mode() & 0o100 == 0 { "" } else { "+x " };
                format!("{mark}{}", fs::read(path).unwrap().escape_ascii())
            }
        };
        let paths = walkdir::WalkDir::new(&self.root).min_depth(1).into_iter().map(|entry| entry.unwrap().into_path());
        paths.map(|path| (path.strip_prefix(&self.root).unwrap().display().to_string(), describe(&path))).collect()
    }
}
