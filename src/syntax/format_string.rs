//! The first argument of `format` and `formatlist`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    /// `%05.1f` has the letter `f` and the flags `05.1`.
    Verb {
        letter: char,
        flags: &'a str,
    },
    /// A verb that names its argument by number, or is not understood. Nothing after it is read.
    Unknown,
}

pub fn pieces(mut format: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    while let Some((text, after)) = format.split_once('%') {
        if !text.is_empty() {
            pieces.push(Piece::Text(text));
        }
        let rest = after.trim_start_matches(|c: char| c.is_ascii_digit() || "+-. ".contains(c));
        match rest.chars().next() {
            Some('%') => pieces.push(Piece::Text("%")),
            Some(letter) if letter.is_ascii_alphabetic() => {
                pieces.push(Piece::Verb { letter, flags: &after[..after.len() - rest.len()] });
            }
            _ => {
                pieces.push(Piece::Unknown);
                return pieces;
            }
        }
        format = &rest[1..];
    }
    if !format.is_empty() {
        pieces.push(Piece::Text(format));
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::Piece::*;
    use super::*;

    #[test]
    fn text_and_verbs_are_told_apart() {
        let verb = |letter, flags| Verb { letter, flags };
        assert_eq!(pieces("a-%s%05.1f%%!"), [Text("a-"), verb('s', ""), verb('f', "05.1"), Text("%"), Text("!")]);
        assert_eq!(pieces("%d%[1]s %s"), [verb('d', ""), Unknown]);
        assert_eq!(pieces("100%"), [Text("100"), Unknown]);
    }
}
