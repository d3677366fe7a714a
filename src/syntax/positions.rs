//! Finds the line and column of an offset, in a time that does not depend on the length of the line.

use super::Span;
use super::literal::BOM;

/// The number of bytes between two counts of characters.
const STRIDE: usize = 256;

pub struct Positions<'t> {
    text: &'t str,
    starts: Vec<usize>,
    /// The number of characters before each multiple of `STRIDE`.
    characters: Vec<usize>,
}

impl<'t> Positions<'t> {
    pub fn of(text: &'t str) -> Self {
        let mut starts = vec![if text.starts_with(BOM) { BOM.len() } else { 0 }];
        starts.extend(memchr::memchr_iter(b'\n', text.as_bytes()).map(|newline| newline + 1));
        let (mut characters, mut total) = (vec![0], 0);
        for chunk in text.as_bytes().chunks(STRIDE) {
            total += count_characters(chunk);
            characters.push(total);
        }
        Self { text, starts, characters }
    }

    /// The line and column, both counted from 1.
    pub fn at(&self, offset: usize) -> (usize, usize) {
        let line = self.starts.partition_point(|&start| start <= offset).max(1);
        (line, self.characters_before(offset).saturating_sub(self.characters_before(self.starts[line - 1])) + 1)
    }

    /// A line, with its line break.
    pub fn line(&self, line: usize) -> Span {
        Span::new(self.starts[line - 1], self.starts.get(line).copied().unwrap_or(self.text.len()))
    }

    fn characters_before(&self, offset: usize) -> usize {
        let offset = offset.min(self.text.len());
        let chunk = offset / STRIDE;
        self.characters[chunk] + count_characters(&self.text.as_bytes()[chunk * STRIDE..offset])
    }
}

/// Counts the bytes that start a character.
fn count_characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0b1100_0000 != 0b1000_0000).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_in_a_line_of_any_length() {
        let line = "aé€😀".repeat(200);
        let text = format!("{BOM}x\n{line}");
        let (positions, start) = (Positions::of(&text), text.len() - line.len());
        assert_eq!(positions.at(BOM.len()), (1, 1));
        for (column, (offset, _)) in line.char_indices().enumerate() {
            assert_eq!(positions.at(start + offset), (2, column + 1));
        }
        assert_eq!(positions.at(text.len()), (2, 801));
    }
}
