use std::ops::Range;

/// A range of bytes. The limit on file size keeps offsets within 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end.max(start) as u32 }
    }

    pub fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn len(self) -> usize {
        self.end() - self.start()
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub fn of(self, text: &str) -> &str {
        text.get(self.range()).unwrap_or_default()
    }

    pub fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// From the start of this span to the end of `last`.
    pub fn through(self, last: Span) -> Span {
        Span::new(self.start(), last.end())
    }

    /// The gap between this span and `next`.
    pub fn until(self, next: Span) -> Span {
        Span::new(self.end(), next.start())
    }

    /// Without the first and the last byte: the inside of quotes or brackets.
    pub fn inside(self) -> Span {
        Span::new(self.start() + 1, self.end().saturating_sub(1))
    }

    pub fn first_byte(self) -> Span {
        Span::new(self.start(), self.start() + 1)
    }

    pub fn last_byte(self) -> Span {
        Span::new(self.end().saturating_sub(1), self.end())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(pub u32);

/// A span of a particular file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub file: FileId,
    pub span: Span,
}

impl Place {
    pub fn start_of(file: FileId) -> Self {
        Self { file, span: Span::at(0) }
    }
}
