//! Byte-range edits, and the way between offsets before and after them.

use std::borrow::Cow;

use super::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: Cow<'static, str>,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<Cow<'static, str>>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(offset: usize, text: impl Into<Cow<'static, str>>) -> Self {
        Self::replace(Span::at(offset), text)
    }

    pub fn delete(span: Span) -> Self {
        Self::replace(span, "")
    }

    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.span.len() == 0 && self.text.is_empty()
    }

    /// The same edit, of the text from `start` on.
    pub fn relative_to(&self, start: usize) -> Self {
        Self::replace(
            Span::new(self.span.start().saturating_sub(start), self.span.end().saturating_sub(start)),
            self.text.clone(),
        )
    }
}

/// Edits of one text, in order and without overlap.
#[derive(Clone, Debug, Default)]
pub struct Patch {
    /// For each edit, the span that it replaces and the span that its text then has.
    moves: Vec<(Span, Span)>,
}

impl Patch {
    /// Applies `edits` to `text`, or returns `None` if two of them overlap.
    ///
    /// Insertions at one offset keep their order. A replacement made twice counts once.
    pub fn apply<'e>(text: &str, edits: impl IntoIterator<Item = &'e Edit>) -> Option<(String, Patch)> {
        let mut edits: Vec<&Edit> = edits.into_iter().filter(|edit| !edit.is_empty()).collect();
        edits.sort_by_key(|edit| edit.span);
        edits.dedup_by(|next, previous| next == previous && next.span.len() > 0);
        let mut result = String::with_capacity(text.len() + 32 * edits.len());
        let mut moves = Vec::with_capacity(edits.len());
        let mut copied = 0;
        for edit in edits {
            result.push_str(text.get(copied..edit.span.start())?);
            moves.push((edit.span, Span::new(result.len(), result.len() + edit.text.len())));
            result.push_str(&edit.text);
            copied = edit.span.end();
        }
        result.push_str(text.get(copied..)?);
        Some((result, Patch { moves }))
    }

    /// The part `span` of `text`, with the edits that lie in it.
    pub fn excerpt<'e>(text: &str, span: Span, edits: impl IntoIterator<Item = &'e Edit>) -> String {
        let inside: Vec<Edit> = edits
            .into_iter()
            .filter(|edit| span.contains(edit.span))
            .map(|edit| edit.relative_to(span.start()))
            .collect();
        Self::apply(span.of(text), &inside).map_or_else(|| span.of(text).to_owned(), |(text, _)| text)
    }

    /// For each edit, the span that it replaces and the span that its text has.
    pub fn moves(&self) -> impl Iterator<Item = (Span, Span)> {
        self.moves.iter().copied()
    }

    /// The spans of the new text that edits wrote.
    pub fn written(&self) -> impl Iterator<Item = Span> {
        self.moves.iter().map(|&(_, after)| after)
    }

    /// Moves spans of the old text to the new one. They are in the order of their starts, and no edit cuts one.
    pub(super) fn shift<'s>(&self, spans: impl Iterator<Item = &'s mut Span>) {
        let past = |(before, after): (Span, Span), offset: usize| offset - before.end() + after.end();
        let (mut passed, mut ahead) = (Default::default(), &self.moves[..]);
        for span in spans {
            while let [next, rest @ ..] = ahead
                && next.0.end() <= span.start()
            {
                (passed, ahead) = (*next, rest);
            }
            let is_inside = |(before, _): &(Span, Span)| before.end() <= span.end();
            let last_passed = match ahead.first().is_some_and(is_inside) {
                true => ahead[ahead.partition_point(is_inside) - 1],
                false => passed,
            };
            *span = Span::new(past(passed, span.start()), past(last_passed, span.end()));
        }
    }

    /// Where a span of the old text is in the new one.
    pub fn forward(&self, span: Span) -> Span {
        self.translate(span, |pair| pair)
    }

    /// Where a span of the new text was in the old one.
    pub fn backward(&self, span: Span) -> Span {
        self.translate(span, |(before, after)| (after, before))
    }

    /// An end that lies inside an edit moves outwards, to take in the whole of it.
    fn translate(&self, span: Span, orient: impl Fn((Span, Span)) -> (Span, Span)) -> Span {
        let last_where = |passed: &dyn Fn(Span) -> bool| {
            let count = self.moves.partition_point(|&pair| passed(orient(pair).0));
            count.checked_sub(1).map_or_else(Default::default, |last| orient(self.moves[last]))
        };
        let (from, to) = last_where(&|from| from.start() <= span.start());
        let start = span.start().checked_sub(from.end()).map_or(to.start(), |beyond| to.end() + beyond);
        let (from, to) = last_where(&|from| from.start() < span.end());
        Span::new(start, to.end() + span.end().saturating_sub(from.end()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlapping_edits_are_refused() {
        let edits = [Edit::delete(Span::new(0, 3)), Edit::insert(2, "x")];
        assert!(Patch::apply("abcd", &edits).is_none());
    }

    #[test]
    fn untouched_bytes_keep_their_identity_in_both_directions() {
        let mut random = fastrand::Rng::with_seed(1);
        let text: String = ('a'..='z').collect();
        for _ in 0..500 {
            let mut cuts: Vec<usize> = (0..8).map(|_| random.usize(..=text.len())).collect();
            cuts.sort_unstable();
            let edit = |cut: &[usize]| Edit::replace(Span::new(cut[0], cut[1]), "#".repeat(random.usize(..4)));
            let edits: Vec<Edit> = cuts.chunks(2).map(edit).collect();
            let (result, patch) = Patch::apply(&text, &edits).unwrap();
            for (offset, letter) in result.char_indices().filter(|&(_, letter)| letter != '#') {
                let after = Span::new(offset, offset + 1);
                assert_eq!(patch.backward(after).of(&text), letter.to_string());
                assert_eq!(patch.forward(patch.backward(after)), after);
            }
        }
    }
}
