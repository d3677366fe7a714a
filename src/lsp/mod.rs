//! A language server: a thin layer over the engine, which never writes a file.
//!
//! It offers only what terraform-ls lacks, so the two can run side by side.

mod actions;
mod diagnostics;
mod documents;
mod edits;
mod projects;
mod refactorings;
mod symbols;
mod transport;

use std::io;
use std::path::PathBuf;

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::request::{self as ask, Request as _};
use lsp_types::{self as lsp, PositionEncodingKind};
use serde_json::{Value, json};

use documents::{Documents, Encoding};
use projects::Projects;
use transport::Transport;

/// The files whose change on disk may change what is found.
const WATCHED: &str = "**/*.{tf,tofu,tfvars,hcl,json,yaml,yml}";

/// Why a request has no answer. Its text is shown to the user.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Run(#[from] crate::Error),
    #[error("the parameters are not as the protocol has them: {0}")]
    Malformed(#[from] serde_json::Error),
}

struct Server {
    transport: Transport,
    client: lsp::ClientCapabilities,
    documents: Documents,
    projects: Projects,
    is_shut_down: bool,
}

/// Serves one client on standard input and output. Returns whether it asked to shut down before it left.
pub fn serve() -> io::Result<bool> {
    let mut transport = Transport::open();
    let Some(mut server) = Server::initialize(&mut transport)?.map(|(client, encoding, folders)| Server {
        transport,
        client,
        documents: Documents::new(encoding),
        projects: Projects::new(folders),
        is_shut_down: false,
    }) else {
        return Ok(false);
    };
    loop {
        // While keystrokes are waiting, findings for the text before them would be wasted.
        if server.transport.is_idle() {
            server.publish_diagnostics()?;
        }
        match server.transport.receive()? {
            Some(Message::Request(request)) => server.answer(request)?,
            Some(Message::Notification(notification)) if notification.method != notice::Exit::METHOD => {
                server.take_note(notification)?;
            }
            Some(Message::Response(_)) => {}
            Some(Message::Notification(_)) | None => return Ok(server.is_shut_down),
        }
    }
}

impl Server {
    fn initialize(transport: &mut Transport) -> io::Result<Option<(lsp::ClientCapabilities, Encoding, Vec<PathBuf>)>> {
        while let Some(message) = transport.receive()? {
            let request = match message {
                Message::Request(request) => request,
                Message::Notification(notification) if notification.method == notice::Exit::METHOD => break,
                _ => continue,
            };
            if request.method != ask::Initialize::METHOD {
                transport.send(error(
                    request.id,
                    ErrorCode::ServerNotInitialized,
                    "send `initialize` first".to_owned(),
                ))?;
                continue;
            }
            let client: lsp::ClientCapabilities =
                serde_json::from_value(request.params["capabilities"].clone()).unwrap_or_default();
            let offered = client.general.as_ref().and_then(|general| general.position_encodings.as_deref());
            let (encoding, kind) = Encoding::choose(offered.unwrap_or_default());
            let listed =
                request.params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
            let folders = listed
                .chain([&request.params["rootUri"]])
                .filter_map(|uri| documents::path_of(&uri.as_str()?.parse().ok()?));
            let result = json!({
                "capabilities": capabilities(kind),
                "serverInfo": { "name": "tfmigrate", "version": env!("CARGO_PKG_VERSION") },
            });
            transport.send(Response::new_ok(request.id.clone(), result))?;
            return Ok(Some((client, encoding, folders.collect())));
        }
        Ok(None)
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        let result = match &*method {
            _ if self.is_shut_down => {
                return self.transport.send(error(
                    id,
                    ErrorCode::InvalidRequest,
                    "the server has shut down".to_owned(),
                ));
            }
            ask::Shutdown::METHOD => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            ask::PrepareRenameRequest::METHOD => self.handle::<ask::PrepareRenameRequest>(params, Self::prepare_rename),
            ask::Rename::METHOD => self.handle::<ask::Rename>(params, Self::rename),
            ask::References::METHOD => self.handle::<ask::References>(params, Self::references),
            ask::CodeActionRequest::METHOD => self.handle::<ask::CodeActionRequest>(params, Self::code_actions),
            ask::CodeActionResolveRequest::METHOD => {
                self.handle::<ask::CodeActionResolveRequest>(params, Self::resolve)
            }
            _ => {
                return self.transport.send(error(id, ErrorCode::MethodNotFound, format!("`{method}` is not offered")));
            }
        };
        self.transport.send(match result {
            Ok(result) => Response::new_ok(id, result),
            Err(failure @ Failure::Malformed(_)) => error(id, ErrorCode::InvalidParams, failure.to_string()),
            Err(failure) => error(id, ErrorCode::RequestFailed, failure.to_string()),
        })
    }

    fn handle<R: ask::Request>(
        &mut self,
        params: Value,
        handler: fn(&mut Self, R::Params) -> Result<R::Result, Failure>,
    ) -> Result<Value, Failure> {
        Ok(serde_json::to_value(handler(self, serde_json::from_value(params)?)?)?)
    }

    /// A malformed notification is dropped, since it has no answer in which to complain.
    fn take_note(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        match &*method {
            notice::Initialized::METHOD => self.watch_files()?,
            notice::DidOpenTextDocument::METHOD => {
                _ = serde_json::from_value(params).map(|opened| self.documents.open(opened))
            }
            notice::DidChangeTextDocument::METHOD => {
                _ = serde_json::from_value(params).map(|change| self.documents.change(change))
            }
            notice::DidCloseTextDocument::METHOD => {
                if let Ok(lsp::DidCloseTextDocumentParams { text_document }) = serde_json::from_value(params) {
                    self.documents.close(&text_document.uri);
                    self.publish(text_document.uri, None, Vec::new())?;
                }
            }
            notice::DidSaveTextDocument::METHOD | notice::DidChangeWatchedFiles::METHOD => {
                self.projects.forget();
                self.documents.mark_all_stale();
            }
            _ => {}
        }
        Ok(())
    }

    fn watch_files(&self) -> io::Result<()> {
        let watching = self.client.workspace.as_ref().and_then(|workspace| workspace.did_change_watched_files);
        if watching.and_then(|watching| watching.dynamic_registration) != Some(true) {
            return Ok(());
        }
        let registration = json!({
            "id": "files",
            "method": notice::DidChangeWatchedFiles::METHOD,
            "registerOptions": { "watchers": [{ "globPattern": WATCHED }] },
        });
        let params = json!({ "registrations": [registration] });
        self.transport.send(Request::new(0.into(), ask::RegisterCapability::METHOD.to_owned(), params))
    }

    fn tell(&self, typ: lsp::MessageType, message: String) -> io::Result<()> {
        self.transport
            .send(Notification::new(notice::ShowMessage::METHOD.to_owned(), lsp::ShowMessageParams { typ, message }))
    }
}

fn error(id: RequestId, code: ErrorCode, message: String) -> Response {
    Response::new_err(id, code as i32, message)
}

fn capabilities(encoding: PositionEncodingKind) -> Value {
    json!({
        "positionEncoding": encoding,
        "textDocumentSync": { "openClose": true, "change": lsp::TextDocumentSyncKind::INCREMENTAL, "save": true },
        "renameProvider": { "prepareProvider": true },
        "referencesProvider": true,
        "codeActionProvider": { "codeActionKinds": actions::KINDS, "resolveProvider": true },
    })
}
