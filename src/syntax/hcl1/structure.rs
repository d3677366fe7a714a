//! Respells separators, braces, names and numbers.

use rustc_hash::FxHashMap;

use super::parser::{Form, Item, Value};
use super::text::{Reading, Strings};
use super::{Respelling, TERRAGRUNT, heredoc, valid_name};
use crate::syntax::layout::{indent_unit, indentation, line_end, line_start, newline, next_line};
use crate::syntax::literal::is_identifier;
use crate::syntax::{Edit, Span, SyntaxError};

type Result = std::result::Result<(), SyntaxError>;

pub struct Respeller<'a> {
    pub text: &'a str,
    pub comments: &'a [Span],
    pub out: &'a mut Respelling,
}

impl<'a> Respeller<'a> {
    pub fn file(&mut self, items: &[Item], holds_values: bool) -> Result {
        self.one_item_a_line(items, "");
        if holds_values {
            return self.var_file(items);
        }
        for item in items {
            let Form::Map(entries) = &item.value.form else { continue };
            let block_type = self.name(item.key);
            // Some `.tf` files are var files under the wrong name, and their maps are no blocks.
            if item.equals.is_some() && !matches!(block_type, "locals" | "terraform") {
                continue;
            }
            self.respell_name(item.key);
            for &label in &item.labels {
                let name = self.name(label);
                if !is_identifier(name) {
                    self.edit(Edit::replace(label, format!("\"{}\"", valid_name(name))));
                    self.out.renamed.push(label);
                }
            }
            self.as_block(item, entries);
            self.body(entries.iter(), |argument| match (block_type, argument) {
                ("variable" | "output", "description") => Reading::Description,
                ("variable", _) => Reading::Plain,
                _ => Reading::Template,
            })?;
        }
        Ok(())
    }

    /// Terragrunt's settings were templates, and become a block so that the blocks in them can stay.
    fn var_file(&mut self, items: &[Item]) -> Result {
        let (settings, values): (Vec<&Item>, Vec<&Item>) =
            items.iter().partition(|item| self.name(item.key) == TERRAGRUNT && matches!(item.value.form, Form::Map(_)));
        for item in settings {
            if let Form::Map(entries) = &item.value.form {
                self.respell_name(item.key);
                self.as_block(item, entries);
                self.nested_body(entries, Reading::Template)?;
            }
        }
        self.body(values.into_iter(), |_| Reading::Plain)
    }

    fn edit(&mut self, edit: Edit) {
        self.out.structure.push(edit);
    }

    fn name(&self, key: Span) -> &'a str {
        key.of(self.text).trim_matches('"')
    }

    fn respell_name(&mut self, key: Span) {
        if !is_identifier(key.of(self.text)) {
            self.edit(Edit::replace(key, valid_name(self.name(key))));
        }
    }

    fn breaks_line(&self, span: Span) -> bool {
        span.of(self.text).contains('\n')
    }

    fn body<'i>(&mut self, items: impl Iterator<Item = &'i Item> + Clone, reading: impl Fn(&str) -> Reading) -> Result {
        let mut uses: FxHashMap<&str, (usize, usize)> = FxHashMap::default();
        for (position, item) in items.clone().enumerate() {
            let (count, last) = uses.entry(self.name(item.key)).or_default();
            (*count, *last) = (*count + 1, position);
        }
        for (position, item) in items.enumerate() {
            let name = self.name(item.key);
            let (count, last) = uses[name];
            if position != last && !matches!(item.value.form, Form::Map(_)) {
                self.delete(item);
                continue;
            }
            self.respell_name(item.key);
            let reading = reading(name);
            match &item.value.form {
                // A repeated `a = { }` is several blocks, or one map in parts; the schema tells later.
                Form::Map(entries)
                    if (item.equals.is_none() || count > 1)
                        && entries.iter().all(|e| is_identifier(self.name(e.key))) =>
                {
                    self.as_block(item, entries);
                    self.nested_body(entries, reading)?;
                }
                _ => self.as_assignment(item, reading)?,
            }
        }
        Ok(())
    }

    fn nested_body(&mut self, items: &[Item], reading: Reading) -> Result {
        let same_for_all: &dyn Fn(&str) -> Reading = &move |_| reading;
        self.body(items.iter(), same_for_all)
    }

    /// Of a repeated argument the last one won, so the others go. Their comments stay.
    fn delete(&mut self, item: &Item) {
        let (text, span) = (self.text, item.key.through(item.value.span));
        let (start, end) = (line_start(text, span.start()), line_end(text, span.end()));
        let alone = text[start..span.start()].trim().is_empty() && text[span.end()..end].trim().is_empty();
        let comments = self.comment_lines(span, item);
        let span = if alone && comments.is_empty() { Span::new(start, next_line(text, end)) } else { span };
        self.edit(Edit::replace(span, comments));
    }

    /// The comments in `span`, each on a line of its own, to stand before `item`.
    fn comment_lines(&self, span: Span, item: &Item) -> String {
        let first = self.comments.partition_point(|comment| comment.start() < span.start());
        let inside = self.comments[first..].iter().take_while(|comment| span.contains(**comment));
        let line = |comment: &Span| {
            [comment.of(self.text), newline(self.text), indentation(self.text, item.key.start())].concat()
        };
        inside.map(line).collect()
    }

    /// Brings an item's key, labels, `=` and the start of its value onto one line.
    fn join_header(&mut self, item: &Item, equals: Option<Span>) {
        let mut previous = item.key;
        for &part in item.labels.iter().chain(&equals).chain([&item.value.span]) {
            let gap = previous.until(part);
            if self.breaks_line(gap) || equals.is_none() && item.equals.is_some() {
                self.edit(Edit::insert(item.key.start(), self.comment_lines(gap, item)));
                self.edit(Edit::replace(gap, " "));
            }
            previous = part;
        }
    }

    fn as_block(&mut self, item: &Item, entries: &[Item]) {
        self.join_header(item, None);
        let braces = item.value.span;
        let (Some(first), Some(last)) = (entries.first(), entries.last()) else { return };
        let gaps = [braces.first_byte().until(first.key), last.span().until(braces.last_byte())];
        let fits_one_line = entries.len() == 1
            && first.equals.is_some()
            && !matches!(first.value.form, Form::Heredoc)
            && !gaps.iter().any(|&gap| self.breaks_line(gap));
        if fits_one_line && first.comma.is_none() {
            return;
        }
        let outer = indentation(self.text, item.key.start());
        let inner = match self.breaks_line(gaps[0]) {
            true => indentation(self.text, first.key.start()).to_owned(),
            false => format!("{outer}{}", indent_unit(self.text)),
        };
        self.break_line(gaps[0], &inner);
        self.one_item_a_line(entries, &inner);
        self.break_line(gaps[1], outer);
    }

    fn one_item_a_line(&mut self, items: &[Item], indent: &str) {
        for comma in items.iter().filter_map(|item| item.comma) {
            self.edit(Edit::delete(comma));
        }
        for pair in items.windows(2) {
            self.break_line(pair[0].span().until(pair[1].key), indent);
        }
    }

    fn break_line(&mut self, gap: Span, indent: &str) {
        if !self.breaks_line(gap) {
            let spaces = Span::new(gap.start() + gap.of(self.text).trim_end().len(), gap.end());
            self.edit(Edit::replace(spaces, format!("{}{indent}", newline(self.text))));
        }
    }

    /// `a "b" { }` is `a = { "b" = { } }`.
    fn as_assignment(&mut self, item: &Item, reading: Reading) -> Result {
        self.join_header(item, item.equals);
        if item.equals.is_none() {
            let words: Vec<Span> = [item.key].into_iter().chain(item.labels.iter().copied()).collect();
            for (position, word) in words.iter().enumerate() {
                self.edit(Edit::insert(word.end(), if position < item.labels.len() { " = {" } else { " =" }));
            }
        }
        self.value(&item.value, reading)?;
        if !item.labels.is_empty() {
            self.edit(Edit::insert(item.value.span.end(), " }".repeat(item.labels.len())));
        }
        Ok(())
    }

    fn value(&mut self, value: &Value, reading: Reading) -> Result {
        match &value.form {
            Form::Other => {}
            Form::Number => {
                self.out.literals.extend(decimal(value.span.of(self.text)).map(|n| Edit::replace(value.span, n)))
            }
            Form::String => Strings::new(self.text, self.out).quoted(value.span, reading)?,
            Form::Heredoc => heredoc::respell(self.text, value.span, reading, self.out)?,
            Form::List { elements, spare_commas } => {
                spare_commas.iter().for_each(|&comma| self.edit(Edit::delete(comma)));
                elements.iter().try_for_each(|element| self.value(element, reading))?;
            }
            Form::Map(items) => self.map(items, reading)?,
        }
        Ok(())
    }

    fn map(&mut self, items: &[Item], reading: Reading) -> Result {
        for (position, item) in items.iter().enumerate() {
            match item.key.of(self.text) {
                key if key.starts_with('"') => Strings::new(self.text, self.out).quoted(item.key, reading)?,
                key if !is_identifier(key) || key == "for" && position == 0 => {
                    self.edit(Edit::replace(item.key, format!("\"{key}\"")));
                }
                _ => {}
            }
            self.as_assignment(item, reading)?;
            match (item.comma, items.get(position + 1)) {
                (Some(comma), _) if self.breaks_line(item.value.span.until(comma)) => self.edit(Edit::delete(comma)),
                (None, Some(next)) if !self.breaks_line(item.value.span.until(next.key)) => {
                    self.edit(Edit::insert(item.value.span.end(), ","));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// The decimal spelling of a hexadecimal, octal or oddly dotted number; `None` if it has it already.
fn decimal(number: &str) -> Option<String> {
    let (sign, digits) = number.strip_prefix('-').map_or(("", number), |digits| ("-", digits));
    let respelled = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => u64::from_str_radix(&digits[2..], 16).ok()?.to_string(),
        [b'0', b'0'..=b'9', ..] => u64::from_str_radix(digits, 8).ok()?.to_string(),
        [b'.', ..] => format!("0{digits}"),
        [.., b'.'] => digits.trim_end_matches('.').to_owned(),
        _ => return None,
    };
    Some(format!("{sign}{respelled}"))
}
