//! Mends the alignment and indentation that edits disturb, and leaves all other whitespace alone.

use std::cell::LazyCell;

use memchr::memmem;

use super::lines::{Cell, Line, lines};
use crate::syntax::{Edit, Patch, Span};

/// The edits to `new` that keep lined up whatever was lined up in `old`.
pub fn realign(old: &str, new: &str, patch: &Patch) -> Vec<Edit> {
    if patch.moves().all(|(before, after)| moves_no_cell(old, before) && moves_no_cell(new, after)) {
        return Vec::new();
    }
    let Some(new_lines) = lines(new) else { return Vec::new() };
    let mut touched = vec![false; new_lines.len()];
    for span in patch.written() {
        // The line above is included: a deleted line may have been the widest of its group.
        let first = line_at(&new_lines, span.start().saturating_sub(1));
        touched[first..=line_at(&new_lines, span.end())].fill(true);
    }
    // The old text only matters where something is out of line in the new one.
    let before = LazyCell::new(|| Before::of(old));
    let came_from =
        |span: Span| before.as_ref().map(|before| (before, line_at(&before.lines, patch.backward(span).start())));

    let misplaced = new_lines.iter().filter(|line| !line.is_indented_as_formatted(new));
    let misplaced = misplaced.take_while(|_| before.as_ref().is_some_and(|before| before.is_indented));
    let mut edits: Vec<Edit> =
        misplaced.filter_map(|line| Some(Edit::replace(line.indent?, "  ".repeat(line.depth)))).collect();
    // How far moving `=` moves the comment of each line.
    let mut shifts = vec![0; new_lines.len()];
    // A value that has grown to several lines no longer lines up with its neighbours.
    for (number, line) in new_lines.iter().enumerate().filter(|&(number, _)| touched[number]) {
        let Some(gap) = line.gap_before_open_value.filter(|gap| gap.len() > 1) else { continue };
        if came_from(gap).is_some_and(|(before, line)| {
            before.lines[line].gap(Cell::Assignment).is_some() && !before.is_ragged(line, Cell::Assignment)
        }) {
            shifts[number] = 1 - gap.len() as isize;
            edits.push(Edit::replace(gap, " "));
        }
    }
    for cell in [Cell::Assignment, Cell::Comment] {
        for (first, group) in groups(&new_lines, cell) {
            let range = first..first + group.len();
            // A line that has left the group may have been its widest.
            let around = first.saturating_sub(1)..new_lines.len().min(range.end + 1);
            if !touched[around].contains(&true) {
                continue;
            }
            let gaps = formatted_gaps(new, group, cell, &shifts[range.clone()]);
            let is_off = |&(gap, wanted): &(Span, usize)| gap.len() != wanted;
            let was_ragged =
                |&(gap, _): &(Span, usize)| came_from(gap).is_none_or(|(before, line)| before.is_ragged(line, cell));
            if !gaps.iter().any(is_off) || gaps.iter().any(was_ragged) {
                continue;
            }
            for (number, (gap, wanted)) in range.zip(gaps).filter(|(_, gap)| is_off(gap)) {
                shifts[number] += wanted as isize - gap.len() as isize;
                touched[number] = true;
                edits.push(Edit::replace(gap, " ".repeat(wanted)));
            }
        }
    }
    edits
}

/// How the old text was laid out.
struct Before {
    lines: Vec<Line>,
    is_indented: bool,
    /// By cell and line.
    ragged: [Vec<bool>; 2],
}

impl Before {
    fn of(text: &str) -> Option<Self> {
        let lines = lines(text)?;
        let ragged = [Cell::Assignment, Cell::Comment].map(|cell| ragged_lines(text, &lines, cell));
        Some(Self { is_indented: lines.iter().all(|line| line.is_indented_as_formatted(text)), lines, ragged })
    }

    fn is_ragged(&self, line: usize, cell: Cell) -> bool {
        self.ragged[cell as usize][line]
    }
}

fn line_at(lines: &[Line], offset: usize) -> usize {
    lines.partition_point(|line| line.span.end() <= offset).min(lines.len() - 1)
}

/// Whether `span` is only a name or the like, after which its line has nothing to line up. Most edits are.
fn moves_no_cell(text: &str, span: Span) -> bool {
    // Many edits in one long line must not each search all of it.
    const REACH: usize = 400;
    let is_in_name = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte);
    let has = |line: &[u8], pair: &[u8; 2]| line.windows(2).any(|bytes| bytes == pair);
    let has_comment = |line: &[u8]| line.contains(&b'#') || has(line, b"//");
    let mut ahead = text.as_bytes()[span.end()..text.len().min(span.end() + REACH)].splitn(3, |&byte| byte == b'\n');
    let mut behind =
        text.as_bytes()[span.start().saturating_sub(REACH)..span.start()].rsplitn(3, |&byte| byte == b'\n');
    let (Some(rest), Some(below)) = (ahead.next(), ahead.next()) else { return false };
    // A comment lines up only with those of the next lines.
    let mut stands_alone = || {
        let above = behind.nth(1).filter(|_| behind.next().is_some());
        above.is_some_and(|above| !has_comment(above)) && ahead.next().is_some() && !has_comment(below)
    };
    let may_go_on = rest.contains(&b'=') || has(rest, b"/*") || has(rest, b"<<");
    span.len() > 0 && span.of(text).bytes().all(is_in_name) && !may_go_on && (!has_comment(rest) || stands_alone())
}

/// New code with every `=` and comment lined up.
pub fn aligned(code: &str) -> String {
    if !code.contains('\n') {
        return code.to_owned();
    }
    let mut text = format!("{code}\n");
    for cell in [Cell::Assignment, Cell::Comment] {
        let lines = lines(&text).unwrap_or_default();
        let gaps = groups(&lines, cell).flat_map(|(_, group)| formatted_gaps(&text, group, cell, &[]));
        let open_values = lines.iter().filter_map(|line| Some((line.gap_before_open_value?, 1)));
        let edits: Vec<Edit> =
            gaps.chain(open_values).map(|(gap, wanted)| Edit::replace(gap, " ".repeat(wanted))).collect();
        text = Patch::apply(&text, &edits).map_or(text, |(aligned, _)| aligned);
    }
    text.pop();
    text
}

/// `edits`, in order, with the realignment that they call for, all as edits of `text`.
pub fn with_realignment(text: &str, mut edits: Vec<Edit>) -> Vec<Edit> {
    // Only the top-level blocks that the edits are in are looked at, and only if they are small.
    const REACH: usize = 4096;
    let (Some(first), Some(last)) =
        (edits.first().map(|edit| edit.span.start()), edits.last().map(|edit| edit.span.end()))
    else {
        return edits;
    };
    let (earliest, latest) = (first.saturating_sub(REACH), text.len().min(last + REACH));
    let start = memmem::rfind(&text.as_bytes()[earliest..first], b"\n}")
        .map(|brace| super::next_line(text, earliest + brace + 1).min(first));
    let end =
        memmem::find(&text.as_bytes()[last..latest], b"\n}").map(|brace| super::next_line(text, last + brace + 1));
    let (Some(start), Some(end)) =
        (start.or((earliest == 0).then_some(0)), end.or((latest == text.len()).then_some(latest)))
    else {
        return edits;
    };
    let within: Vec<Edit> = edits.iter().map(|edit| edit.relative_to(start)).collect();
    let Some((new, patch)) =
        Patch::apply(&text[start..end], &within).filter(|(_, patch)| patch.written().count() == edits.len())
    else {
        return edits;
    };
    let written: Vec<Span> = patch.written().collect();
    let mut mends = realign(&text[start..end], &new, &patch);
    mends.sort_by_key(|mend| std::cmp::Reverse(mend.span));
    for mend in mends {
        let holder = written.partition_point(|span| span.end() < mend.span.end());
        match written.get(holder).filter(|span| span.contains(mend.span)) {
            Some(span) => {
                edits[holder].text.to_mut().replace_range(mend.relative_to(span.start()).span.range(), &mend.text)
            }
            None => {
                let span = patch.backward(mend.span);
                edits.push(Edit::replace(Span::new(start + span.start(), start + span.end()), mend.text));
            }
        }
    }
    edits.sort_by_key(|edit| edit.span);
    edits
}

/// The runs of lines that have `cell`, each with the number of its first line.
pub(super) fn groups(lines: &[Line], cell: Cell) -> impl Iterator<Item = (usize, &[Line])> {
    let runs = lines.chunk_by(move |above, below| above.gap(cell).is_some() == below.gap(cell).is_some());
    let numbered = runs.scan(0, |next, run| Some((std::mem::replace(next, *next + run.len()), run)));
    numbered.filter(move |(_, run)| run[0].gap(cell).is_some())
}

/// Each gap of a group, with the length that `terraform fmt` gives it.
pub(super) fn formatted_gaps(text: &str, group: &[Line], cell: Cell, shifts: &[isize]) -> Vec<(Span, usize)> {
    let width = |(number, line): (usize, &Line)| {
        let gap = line.gap(cell)?;
        let shift = shifts.get(number).copied().unwrap_or(0);
        Some((gap, (2 * line.depth + line.width(text, gap.start())).saturating_add_signed(shift)))
    };
    let mut gaps: Vec<(Span, usize)> = group.iter().enumerate().filter_map(width).collect();
    let widest = gaps.iter().map(|&(_, width)| width).max().unwrap_or(0);
    gaps.iter_mut().for_each(|(_, width)| *width = widest - *width + 1);
    gaps
}

/// For each line, whether it is in a group that is not laid out as `terraform fmt` would.
fn ragged_lines(text: &str, lines: &[Line], cell: Cell) -> Vec<bool> {
    let mut ragged = vec![false; lines.len()];
    for (first, group) in groups(lines, cell) {
        let gaps = formatted_gaps(text, group, cell, &[]);
        if gaps.iter().any(|&(gap, wanted)| gap.len() != wanted || gap.of(text).contains('\t')) {
            ragged[first..first + group.len()].fill(true);
        }
    }
    ragged
}
