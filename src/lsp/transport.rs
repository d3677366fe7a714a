//! Messages on standard input and output. One that is malformed is answered, and the next is read.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver};

use lsp_server::{ErrorCode, Message};
use serde_json::json;

/// Several times the largest file that can be read.
const MAX_MESSAGE: usize = 128 << 20;

pub struct Transport {
    incoming: Receiver<io::Result<Message>>,
    waiting: Option<io::Result<Message>>,
}

impl Transport {
    pub fn open() -> Self {
        let (sender, incoming) = mpsc::sync_channel(64);
        std::thread::spawn(move || {
            let mut input = io::stdin().lock();
            while read(&mut input).is_some_and(|message| sender.send(message).is_ok()) {}
        });
        Self { incoming, waiting: None }
    }

    pub fn is_idle(&mut self) -> bool {
        self.waiting = self.waiting.take().or_else(|| self.incoming.try_recv().ok());
        self.waiting.is_none()
    }

    /// `None` once the client has gone.
    pub fn receive(&mut self) -> io::Result<Option<Message>> {
        while let Some(next) = self.waiting.take().or_else(|| self.incoming.recv().ok()) {
            if let Ok(message) = next {
                return Ok(Some(message));
            }
            // The library's error would quote the message, and its response cannot have the null id that this one needs.
            let error =
                json!({ "code": ErrorCode::ParseError as i32, "message": "that is not a message of the protocol" });
            let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
            write!(io::stdout().lock(), "Content-Length: {}\r\n\r\n{body}", body.len())?;
            io::stdout().flush()?;
        }
        Ok(None)
    }

    pub fn send(&self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut io::stdout().lock())
    }
}

/// Skips to the next header, so that one bad message does not spoil all that follow.
fn read(input: &mut impl BufRead) -> Option<io::Result<Message>> {
    const HEADER: &[u8] = b"content-length:";
    loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).ok().filter(|&length| length > 0)?;
        let Some(start) = memchr::memmem::rfind(&line.to_ascii_lowercase(), HEADER) else { continue };
        let length = String::from_utf8_lossy(&line[start + HEADER.len()..]).trim().parse::<usize>();
        return match length.ok().filter(|&length| length <= MAX_MESSAGE) {
            Some(_) => Message::read(&mut (&line[start..]).chain(&mut *input)).transpose(),
            None => Some(Err(io::ErrorKind::InvalidData.into())),
        };
    }
}
