//! Reads the text of a file, or says why it cannot be used.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crate::syntax::{FileId, Place, SyntaxError};

const MAX_MIB: u64 = 16;

/// Why a file has no tree.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error("it cannot be read: {0}")]
    Unreadable(String),
    #[error("it is a broken or circular symbolic link")]
    BrokenLink,
    #[error("it is outside the sparse checkout, and has not been fetched")]
    NotFetched,
    #[error("it is not a regular file")]
    NotRegular,
    #[error("it is larger than {MAX_MIB} MiB")]
    TooLarge,
    #[error("it is UTF-16, and Terraform reads only UTF-8")]
    Utf16,
    #[error("it holds binary data")]
    Binary,
    #[error("line {0} is not UTF-8; it may be Latin-1")]
    NotUtf8(usize),
    #[error("it holds JSON, which Terraform 0.12 and later read only from a `.json` file")]
    Json,
}

impl Fault {
    pub fn place_in(&self, file: FileId) -> Place {
        if let Self::Syntax(error) = self { Place { file, span: error.span } } else { Place::start_of(file) }
    }

    pub fn next_step(&self) -> &'static str {
        match self {
            Self::Syntax(_) => "correct the syntax, then run again",
            Self::Utf16 | Self::NotUtf8(_) => "save it as UTF-8, then run again",
            Self::NotFetched => "add it with `git sparse-checkout add`, or leave it out with `--exclude`",
            Self::Json => "add `.json` to its name",
            Self::TooLarge => "split it, or leave it out with `--exclude`",
            Self::Unreadable(_) | Self::BrokenLink | Self::NotRegular | Self::Binary => {
                "fix or remove it, or leave it out with `--exclude`"
            }
        }
    }
}

pub(super) fn read(path: &Path, is_regular: bool) -> Result<Arc<str>, Fault> {
    // Opening a FIFO would block for ever.
    if !is_regular {
        return Err(if path.exists() { Fault::NotRegular } else { Fault::BrokenLink });
    }
    let mut bytes = Vec::with_capacity(1 << 14);
    let read = std::fs::File::open(path).and_then(|file| file.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Fault::Unreadable(error.to_string()))? as u64 > MAX_MIB << 20 {
        return Err(Fault::TooLarge);
    }
    decode(&bytes)
}

pub(super) fn decode(bytes: &[u8]) -> Result<Arc<str>, Fault> {
    match str::from_utf8(bytes) {
        _ if matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=255, 0, 1..=255, 0, ..]) => {
            Err(Fault::Utf16)
        }
        _ if memchr::memchr(0, bytes).is_some() => Err(Fault::Binary),
        Ok(text) => Ok(text.into()),
        Err(error) => Err(Fault::NotUtf8(1 + memchr::memchr_iter(b'\n', &bytes[..error.valid_up_to()]).count())),
    }
}
