use super::Span;

/// How deep blocks, brackets and templates may nest. hcl-edit sets the same limit.
pub const MAX_DEPTH: usize = 64;
/// How many `.name` and `[key]` steps may follow one another.
pub const MAX_STEPS: usize = 128;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct SyntaxError {
    pub span: Span,
    pub problem: Problem,
}

/// Why text does not parse. No message quotes the text, which may be a secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("this {0} is never closed")]
    Unclosed(&'static str),
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("unexpected {0}")]
    Unexpected(&'static str),
    #[error("unexpected character U+{:04X}", u32::from(*.0))]
    Character(char),
    #[error("this argument is set twice")]
    Repeated,
    #[error("nested more than {MAX_DEPTH} levels deep")]
    TooDeep,
    #[error("more than 128 operators in one expression")]
    TooLong,
    #[error("more than {MAX_STEPS} steps in one reference")]
    TooManySteps,
    #[error("{0}")]
    Grammar(String),
}

impl Problem {
    pub fn at(self, span: Span) -> SyntaxError {
        SyntaxError { span, problem: self }
    }
}
