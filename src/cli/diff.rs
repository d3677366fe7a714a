//! Unified diffs: a patch for `git apply`, or the same in colour for a person.

use std::fmt::Write;
use std::path::Path;

use anstyle::{AnsiColor, Style};
use rayon::prelude::*;
use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, ChangeTag, DiffOp, DiffTag, TextDiff, capture_diff, group_diff_ops};

use super::terminal::{BOLD, Terminal, inline, portable_bytes, printable};
use crate::engine::Preview;
use crate::syntax::Span;

const CONTEXT: usize = 3;
const HEADER: Style = AnsiColor::Cyan.on_default();
const REMOVED: Style = AnsiColor::Red.on_default();
const ADDED: Style = AnsiColor::Green.on_default();

struct Diff<'a> {
    old: Vec<&'a str>,
    new: Vec<&'a str>,
    hunks: Vec<Vec<DiffOp>>,
    /// How many lines come before `old` and `new`.
    skipped: usize,
}

impl<'a> Diff<'a> {
    /// The edits say which lines were not touched, so only the gaps between those are searched.
    /// That keeps a file with thousands of changes linear.
    fn of(preview: &'a Preview) -> Self {
        // Only `\n` ends a line: to git a lone `\r` is text.
        let (start, tail) = shared_ends(&preview.before, &preview.after);
        let [old, new] = [&*preview.before, &*preview.after].map(|text| lines_of(&text[start..text.len() - tail]));
        let mut ops: Vec<DiffOp> = Vec::new();
        let mut push = |op: DiffOp| match (ops.last_mut(), op) {
            (Some(DiffOp::Equal { len, .. }), DiffOp::Equal { len: more, .. }) => *len += more,
            _ => ops.push(op),
        };
        let (mut old_done, mut new_done, mut new_done_offset) = (0, 0, start);
        let (mut old_offset, mut new_offset, mut new_index) = (start, start, 0);
        // A change must not slide into the last lines, which are all that is left of its context.
        let context = if tail > 0 { CONTEXT } else { 0 };
        let [old_end, new_end] = [&old, &new].map(|lines| lines.len() - context);
        for (old_index, line) in old[..old_end].iter().enumerate() {
            let goes_on = old_index == old_done && new[..new_end].get(new_done) == Some(line);
            let moved_to = if goes_on { new_done_offset } else { (preview.forward)(Span::at(old_offset)).start() };
            old_offset += line.len();
            while let Some(passed) = new.get(new_index).filter(|_| new_offset < moved_to) {
                (new_offset, new_index) = (new_offset + passed.len(), new_index + 1);
            }
            if new_offset == moved_to && new_index >= new_done && new[..new_end].get(new_index) == Some(line) {
                if (old_done + 1, new_done + 1) == (old_index, new_index) && old[old_done] != new[new_done] {
                    push(DiffOp::Replace { old_index: old_done, old_len: 1, new_index: new_done, new_len: 1 });
                } else if (old_done, new_done) != (old_index, new_index) {
                    capture_diff(Algorithm::Myers, &old, old_done..old_index, &new, new_done..new_index)
                        .into_iter()
                        .for_each(&mut push);
                }
                push(DiffOp::Equal { old_index, new_index, len: 1 });
                (old_done, new_done, new_done_offset) = (old_index + 1, new_index + 1, new_offset + line.len());
            }
        }
        capture_diff(Algorithm::Myers, &old, old_done..old_end, &new, new_done..new_end)
            .into_iter()
            .for_each(&mut push);
        if context > 0 {
            push(DiffOp::Equal { old_index: old_end, new_index: new_end, len: context });
        }
        let skipped = memchr::memchr_iter(b'\n', &preview.before.as_bytes()[..start]).count();
        Self { hunks: group_diff_ops(ops, CONTEXT), old, new, skipped }
    }

    /// A hunk is never empty.
    fn header_of(&self, hunk: &[DiffOp]) -> UnifiedHunkHeader {
        let (first, last) = (hunk[0], hunk[hunk.len() - 1]);
        let (old_index, new_index) = (first.old_range().start, first.new_range().start);
        let whole = DiffOp::Replace {
            old_index: self.skipped + old_index,
            old_len: last.old_range().end - old_index,
            new_index: self.skipped + new_index,
            new_len: last.new_range().end - new_index,
        };
        UnifiedHunkHeader::new(&[whole])
    }
}

/// The length of the whole lines at the start of both texts, and at their end, that no hunk can show.
fn shared_ends(old: &str, new: &str) -> (usize, usize) {
    // Bytes are compared a block at a time, which leaves a few lines more than it must.
    const BLOCK: usize = 64;
    let (old, new) = (old.as_bytes(), new.as_bytes());
    let same =
        BLOCK * old.as_chunks::<BLOCK>().0.iter().zip(new.as_chunks::<BLOCK>().0).take_while(|(a, b)| a == b).count();
    let start = memchr::memrchr_iter(b'\n', &old[..same]).nth(CONTEXT).map_or(0, |line_feed| line_feed + 1);
    let blocks = old[same..].as_rchunks::<BLOCK>().1.iter().rev().zip(new[same..].as_rchunks::<BLOCK>().1.iter().rev());
    let tail = &old[old.len() - BLOCK * blocks.take_while(|(a, b)| a == b).count()..];
    (start, memchr::memchr_iter(b'\n', tail).nth(CONTEXT).map_or(0, |line_feed| tail.len() - line_feed - 1))
}

fn lines_of(text: &str) -> Vec<&str> {
    let (mut lines, mut start) = (Vec::with_capacity(text.len() / 24), 0);
    for line_feed in memchr::memchr_iter(b'\n', text.as_bytes()) {
        lines.push(&text[start..=line_feed]);
        start = line_feed + 1;
    }
    lines.extend((start < text.len()).then(|| &text[start..]));
    lines
}

/// A patch with paths from `base`, a file at a time. Files that git ignores are left out.
pub fn patch(previews: &[Preview], base: &Path) -> impl Iterator<Item = String> {
    const FILES_AT_ONCE: usize = 512;
    let one = move |preview: &Preview| {
        let (diff, mut text) = (Diff::of(preview), String::with_capacity(2048));
        header(&mut text, preview, base, !diff.hunks.is_empty());
        for hunk in &diff.hunks {
            let _ = writeln!(text, "{}", diff.header_of(hunk));
            for op in hunk {
                let (old, new) = (&diff.old[op.old_range()], &diff.new[op.new_range()]);
                if op.tag() == DiffTag::Equal {
                    plain_lines(&mut text, ' ', old);
                } else {
                    plain_lines(&mut text, '-', old);
                    plain_lines(&mut text, '+', new);
                }
            }
        }
        text
    };
    previews.chunks(FILES_AT_ONCE).flat_map(move |previews| {
        previews.par_iter().filter(|preview| !preview.is_private).map(one).collect::<Vec<_>>()
    })
}

fn plain_lines(text: &mut String, sign: char, lines: &[&str]) {
    for line in lines {
        text.push(sign);
        text.push_str(line);
        if !line.ends_with('\n') {
            text.push_str("\n\\ No newline at end of file\n");
        }
    }
}

fn header(text: &mut String, preview: &Preview, base: &Path, has_hunks: bool) {
    let (old, new) = (&preview.old_path, &preview.new_path);
    let relative = |path: &Path| escaped(path.strip_prefix(base).unwrap_or(path));
    let old_name = relative(preview.path());
    let moved_to = new.as_deref().filter(|new| new.as_os_str() != preview.path().as_os_str()).map(relative);
    let new_name = moved_to.as_ref().unwrap_or(&old_name);
    let [a, b] = [quoted("a/", &old_name), quoted("b/", new_name)];
    let mode = if preview.is_link { "120000" } else { "100644" };
    text.extend(["diff --git ", &a, " ", &b, "\n"]);
    let _ = match (old, new) {
        (None, _) => writeln!(text, "new file mode {mode}"),
        (_, None) => writeln!(text, "deleted file mode {mode}"),
        _ if moved_to.is_some() => {
            writeln!(text, "rename from {}\nrename to {}", quoted("", &old_name), quoted("", new_name))
        }
        _ => Ok(()),
    };
    if has_hunks {
        for (sign, name, path) in [("--- ", &*a, old), ("+++ ", &*b, new)] {
            let name = if path.is_some() { name } else { "/dev/null" };
            // git ends a name that has a space with a tab.
            text.extend([sign, name, if name.contains(' ') { "\t\n" } else { "\n" }]);
        }
    }
}

/// A path with git's escapes for anything unusual.
fn escaped(path: &Path) -> String {
    let bytes = portable_bytes(path);
    // No early exit, so that many bytes are tested at once.
    if bytes
        .iter()
        .fold(true, |is_plain, &byte| is_plain & matches!(byte, b' '..=b'~') & (byte != b'"') & (byte != b'\\'))
    {
        return String::from_utf8(bytes).unwrap_or_default();
    }
    let mut name = String::with_capacity(bytes.len());
    for byte in bytes {
        match byte {
            b'"' | b'\\' => name.extend(['\\', char::from(byte)]),
            b' '..=b'~' => name.push(char::from(byte)),
            _ => name += &format!("\\{byte:03o}"),
        }
    }
    name
}

/// git puts a name that has an escape in quotes.
fn quoted(prefix: &str, name: &str) -> String {
    let quote = if name.contains('\\') { "\"" } else { "" };
    [quote, prefix, name, quote].concat()
}

/// The same in colour, with the words that changed marked.
pub fn coloured(terminal: &Terminal, previews: &[Preview]) -> String {
    let one = |preview: &Preview| {
        let name = |path: Option<&Path>| inline(&terminal.path(path.unwrap_or(preview.path())));
        let old = name(preview.old_path.as_deref());
        let new = if preview.new_path.is_some() { name(preview.new_path.as_deref()) } else { "(deleted)".to_owned() };
        let mut text = format!("{BOLD}--- {old}\n+++ {new}{BOLD:#}\n");
        let diff = Diff::of(preview);
        for hunk in &diff.hunks {
            let _ = writeln!(text, "{HEADER}{}{HEADER:#}", diff.header_of(hunk));
            for op in hunk {
                let (old, new) = (&diff.old[op.old_range()], &diff.new[op.new_range()]);
                match op.tag() {
                    DiffTag::Equal => {
                        old.iter().for_each(|line| line_in(&mut text, ' ', Style::new(), [(false, *line)]))
                    }
                    _ => changed_lines(&mut text, old, new),
                }
            }
        }
        text
    };
    previews.par_iter().filter(|preview| !preview.is_private).map(one).collect::<Vec<_>>().concat()
}

fn changed_lines(text: &mut String, old: &[&str], new: &[&str]) {
    let pairs = if old.len() == new.len() { old.len() } else { 0 };
    let words: Vec<[Vec<&str>; 2]> = (0..pairs).map(|at| [tokens(old[at]), tokens(new[at])]).collect();
    let diffs: Vec<_> = words.iter().map(|[old, new]| TextDiff::from_slices(old, new)).collect();
    for (lines, sign, style, other) in [(old, '-', REMOVED, ChangeTag::Insert), (new, '+', ADDED, ChangeTag::Delete)] {
        for (at, line) in lines.iter().enumerate() {
            match diffs.get(at) {
                Some(diff) => line_in(
                    text,
                    sign,
                    style,
                    diff.iter_all_changes()
                        .filter(|change| change.tag() != other)
                        .map(|change| (change.tag() != ChangeTag::Equal, change.value())),
                ),
                None => line_in(text, sign, style, [(false, *line)]),
            }
        }
    }
}

/// Words and single marks; a very long line is one token, as marking it would be slow and of no help.
fn tokens(line: &str) -> Vec<&str> {
    use unicode_segmentation::UnicodeSegmentation;
    if line.len() > 2000 {
        vec![line]
    } else {
        line.split_word_bounds().flat_map(|word| word.split_inclusive('.')).collect()
    }
}

fn line_in<'a>(text: &mut String, sign: char, style: Style, parts: impl IntoIterator<Item = (bool, &'a str)>) {
    let _ = write!(text, "{style}{sign}");
    for (is_marked, part) in parts {
        let part = printable(part.strip_suffix('\n').map_or(part, |part| part.trim_end_matches('\r')));
        let _ = if is_marked {
            write!(text, "{}{part}{:#}{style}", style.invert(), style.invert())
        } else {
            write!(text, "{part}")
        };
    }
    let _ = writeln!(text, "{style:#}");
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use super::*;
    use crate::engine::fixture::Fixture;
    use crate::syntax::{Edit, Patch};

    #[test]
    fn hunks_have_their_context_and_give_the_new_text() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let mut lines = |most| {
                let line = ["}\n", "\n", "variable \"a rather long line\" {\n"];
                (0..random.usize(..most)).map(|_| line[random.usize(..3)]).collect::<String>()
            };
            let (before, added) = (lines(60), lines(4));
            let start = random.usize(..=before.len());
            let edit = Edit::replace(Span::new(start, random.usize(start..=before.len().min(start + 80))), added);
            let (after, patch) = Patch::apply(&before, [&edit]).unwrap();
            let preview = Preview {
                old_path: None,
                new_path: None,
                is_private: false,
                is_link: false,
                before: before.as_str().into(),
                after: after.as_str().into(),
                forward: Box::new(|span| patch.forward(span)),
            };
            let (diff, mut text) = (Diff::of(&preview), lines_of(&before));
            let count = text.len();
            for hunk in diff.hunks.iter().rev() {
                let (first, last) = (hunk[0], hunk[hunk.len() - 1]);
                let old = diff.skipped + first.old_range().start..diff.skipped + last.old_range().end;
                let is_context = |op: DiffOp| matches!(op, DiffOp::Equal { len: CONTEXT, .. });
                assert!(old.start == 0 || is_context(first), "{before:?} {after:?}");
                assert!(old.end == count || is_context(last), "{before:?} {after:?}");
                text.splice(old, diff.new[first.new_range().start..last.new_range().end].iter().copied());
            }
            assert_eq!(text.concat(), after);
        }
    }

    #[test]
    fn git_makes_of_a_patch_with_moves_and_deletions_what_a_write_does() {
        let (patched, written, aside) = (Fixture::varied(), Fixture::varied(), Fixture::new(&[]));
        let patch = patch(&patched.restructuring().previews(), &patched.root).collect::<String>();
        let file = aside.root.join("changes.patch");
        std::fs::write(&file, &patch).unwrap();
        let git = Command::new("git").arg("apply").arg(file).current_dir(&patched.root).output().unwrap();
        assert!(git.status.success(), "{}\n{patch}", String::from_utf8_lossy(&git.stderr));
        written.restructuring().write().unwrap();
        assert_eq!(patched.snapshot(), written.snapshot());
    }
}
