//! The language server, spoken to directly. `tests/terraform/editor.rs` drives it from Neovim.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use lsp_types::Url;
use serde_json::{Value, json};

use crate::support::{TFMIGRATE, Tree};

const MODULE: &str = "variable \"size\" {\n  type = number\n}\n\noutput \"id\" {\n  value = var.size\n}\n";
const CALLER: &str =
    "module \"db\" {\n  source = \"../db\"\n  size   = 1\n}\n\noutput \"db\" {\n  value = module.db.id\n}\n";

struct Editor<'t> {
    tree: &'t Tree,
    server: Child,
    output: BufReader<ChildStdout>,
    /// Every message that the server has sent.
    received: Vec<Value>,
}

impl<'t> Editor<'t> {
    fn start(tree: &'t Tree, capabilities: Value) -> Self {
        let mut server =
            tree.command(TFMIGRATE).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { tree, server, output, received: Vec::new() };
        editor.ask("initialize", json!({ "rootUri": editor.uri(""), "capabilities": capabilities }));
        editor.tell("initialized", json!({}));
        editor
    }

    fn uri(&self, path: &str) -> Url {
        Url::from_file_path(self.tree.root().join(path)).unwrap()
    }

    fn send(&mut self, body: &str) {
        write!(self.server.stdin.as_ref().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    fn tell(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    fn wait_for(&mut self, is_it: impl Fn(&Value) -> bool) -> Value {
        use std::io::{BufRead, Read};
        loop {
            let header: Vec<String> = (&mut self.output).lines().take(2).map(Result::unwrap).collect();
            let mut body = vec![0; header[0].strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
            self.output.read_exact(&mut body).unwrap();
            let message: Value = serde_json::from_slice(&body).unwrap();
            self.received.push(message.clone());
            if is_it(&message) {
                return message;
            }
        }
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        let id = self.received.len();
        self.send(&json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }).to_string());
        self.wait_for(|message| message["id"] == id && message["method"].is_null())
    }

    /// Returns the diagnostics of the document.
    fn open(&mut self, path: &str, text: &str) -> Value {
        let uri = self.uri(path);
        let document = json!({ "uri": uri, "languageId": "terraform", "version": 1, "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": document }));
        self.wait_for(|message| message["params"]["uri"] == uri.as_str())["params"]["diagnostics"].take()
    }

    fn ask_at(&mut self, method: &str, path: &str, (line, character): (u32, u32), mut params: Value) -> Value {
        let position = json!({ "line": line, "character": character });
        params["textDocument"] = json!({ "uri": self.uri(path) });
        params["range"] = json!({ "start": position, "end": position });
        params["position"] = position;
        self.ask(&format!("textDocument/{method}"), params)
    }

    /// `path:line:column`, from zero.
    fn place(&self, uri: &str, range: &Value) -> String {
        let path = uri.strip_prefix(self.uri("").as_str()).unwrap().trim_start_matches('/');
        format!("{path}:{}:{}", range["start"]["line"], range["start"]["character"])
    }

    fn edits(&self, edit: &Value) -> Vec<String> {
        let mut found = Vec::new();
        for (uri, edits) in edit["changes"].as_object().unwrap_or_else(|| panic!("{:#?}", self.received.last())) {
            for edit in edits.as_array().unwrap() {
                found.push(format!("{} {}", self.place(uri, &edit["range"]), edit["newText"].as_str().unwrap()));
            }
        }
        found.sort();
        found
    }

    fn quit(mut self) -> Vec<Value> {
        self.ask("shutdown", Value::Null);
        self.tell("exit", Value::Null);
        assert!(self.server.wait().unwrap().success());
        self.received
    }
}

fn repository() -> Tree {
    Tree::new(&[("db/main.tf", MODULE), ("app/main.tf", CALLER)])
}

#[test]
fn references_cross_modules_and_stacks() {
    let tree = repository();
    tree.write("live/terragrunt.hcl", "terraform {\n  source = \"../db\"\n}\ninputs = {\n  size = 2\n}\n");
    let mut editor = Editor::start(&tree, json!({}));
    let found =
        editor.ask_at("references", "app/main.tf", (2, 3), json!({ "context": { "includeDeclaration": true } }));
    let places = found["result"].as_array().unwrap().iter();
    let mut places: Vec<_> = places.map(|at| editor.place(at["uri"].as_str().unwrap(), &at["range"])).collect();
    places.sort();
    assert_eq!(places, ["app/main.tf:2:2", "db/main.tf:0:10", "db/main.tf:5:14", "live/terragrunt.hcl:4:2"]);
    editor.quit();
}

#[test]
fn positions_are_in_the_encoding_that_was_agreed() {
    let unsaved = CALLER.replace("module.db.id", "\"é🚀${module.db.id}\"").replace('\n', "\r\n");
    for (encoding, column) in [("utf-8", 29), ("utf-16", 26), ("utf-32", 25)] {
        let tree = repository();
        let before = tree.snapshot();
        let mut editor = Editor::start(&tree, json!({ "general": { "positionEncodings": [encoding] } }));
        editor.open("app/main.tf", &unsaved);
        let prepared = editor.ask_at("prepareRename", "app/main.tf", (6, column), json!({}));
        assert_eq!(prepared["result"]["placeholder"], "id");
        let renamed = editor.ask_at("rename", "app/main.tf", (6, column), json!({ "newName": "arn" }));
        assert_eq!(editor.edits(&renamed["result"]), [&format!("app/main.tf:6:{column} arn"), "db/main.tf:4:8 arn"]);
        editor.quit();
        assert_eq!(tree.snapshot(), before);
    }
}

#[test]
fn a_half_typed_caller_stops_a_rename_and_not_the_server() {
    let tree = repository();
    let mut editor = Editor::start(&tree, json!({}));
    editor.open("app/main.tf", &format!("{CALLER}locals {{\n  a = module.db.id +"));
    let refused = editor.ask_at("rename", "db/main.tf", (4, 8), json!({ "newName": "arn" }));
    assert!(refused["error"]["message"].as_str().unwrap().contains("app/main.tf"), "{refused}");

    editor.open("app/main.tf", CALLER);
    let renamed = editor.ask_at("rename", "db/main.tf", (4, 8), json!({ "newName": "arn" }));
    assert_eq!(editor.edits(&renamed["result"]).len(), 2);
    editor.quit();
}

#[test]
fn a_malformed_message_is_answered_and_the_next_is_served() {
    let tree = repository();
    let mut editor = Editor::start(&tree, json!({}));
    editor.send("{ not json");
    assert_eq!(editor.wait_for(|_| true)["error"]["code"], -32700);
    assert_eq!(editor.ask("textDocument/rename", json!({ "position": "here" }))["error"]["code"], -32602);
    assert_eq!(editor.ask("textDocument/hover", json!({}))["error"]["code"], -32601);
    editor.tell("textDocument/didChange", json!({ "textDocument": 1 }));
    assert_eq!(editor.ask_at("prepareRename", "db/main.tf", (900, 900), json!({}))["result"], Value::Null);
    assert_eq!(editor.ask_at("prepareRename", "db/main.tf", (0, 11), json!({}))["result"]["placeholder"], "size");
    editor.quit();
}

#[test]
fn a_private_file_is_edited_without_its_text_being_sent() {
    let tree = repository();
    tree.write(".gitignore", "*.tfvars\n");
    tree.write("db/terraform.tfvars", "size = 424242 # hunter2\n");
    tree.git(&["init", "-q"]);
    let mut editor = Editor::start(&tree, json!({}));
    editor.open("db/main.tf", MODULE);
    let renamed = editor.ask_at("rename", "db/main.tf", (0, 11), json!({ "newName": "gigabytes" }));
    assert!(editor.edits(&renamed["result"]).contains(&"db/terraform.tfvars:0:0 gigabytes".to_owned()));
    let sent = json!(editor.quit()).to_string();
    assert!(!sent.contains("424242") && !sent.contains("hunter2"), "{sent}");
}

#[test]
fn fix_all_makes_every_fix_of_the_module() {
    let tree = repository();
    let mut editor = Editor::start(&tree, json!({}));
    let diagnostics =
        editor.open("db/main.tf", &MODULE.replace("var.size", "\"${var.size}\"").replace("number", "\"string\""));
    assert_eq!(diagnostics.as_array().unwrap().len(), 2, "{diagnostics:#}");
    let context = json!({ "context": { "diagnostics": [], "only": ["source.fixAll"] } });
    let actions = editor.ask_at("codeAction", "db/main.tf", (0, 0), context);
    let edits = editor.edits(&actions["result"][0]["edit"]);
    assert_eq!(edits, ["db/main.tf:1:16 ", "db/main.tf:1:9 ", "db/main.tf:5:10 ", "db/main.tf:5:21 "]);
    editor.quit();
}

#[test]
fn refactorings_are_worked_out_once_chosen() {
    let text = "resource \"terraform_data\" \"web\" {\n  count = length([\"a\", \"b\"])\n  input = [\"a\", \"b\"][count.index]\n}\n";
    let tree = Tree::new(&[("main.tf", text)]);
    let abilities = json!({
        "textDocument": { "codeAction": { "resolveSupport": { "properties": ["edit"] } } },
        "workspace": { "workspaceEdit": { "resourceOperations": ["create", "delete"] } },
    });
    let mut editor = Editor::start(&tree, abilities);
    editor.open("main.tf", text);
    let all = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 4, "character": 0 } });
    let context = json!({ "diagnostics": [], "only": ["refactor"] });
    let params = json!({ "textDocument": { "uri": editor.uri("main.tf") }, "range": all, "context": context });
    let actions = editor.ask("textDocument/codeAction", params)["result"].take();

    for (action, written) in [(&actions[0], "for_each"), (&actions[1], "modules/web/main.tf")] {
        assert!(action["edit"].is_null(), "{action}");
        let resolved = editor.ask("codeAction/resolve", action.clone());
        let edit = resolved["result"]["edit"].to_string();
        assert!(edit.contains(written) && edit.contains("moved"), "{resolved}");
    }
    editor.quit();
    assert_eq!(tree.snapshot().len(), 1);
}
