//! Identifiers and string literals: reading them, and writing text so that it stays text.

use std::borrow::Cow;
use std::fmt::Write;

pub const BOM: &str = "\u{feff}";

pub fn starts_identifier(text: &str) -> bool {
    text.chars().next().is_some_and(|first| first == '_' || unicode_ident::is_xid_start(first))
}

pub fn continues_identifier(character: char) -> bool {
    character == '-' || unicode_ident::is_xid_continue(character)
}

pub fn identifier_len(text: &str) -> usize {
    // One look-up a byte is far quicker than four comparisons whose outcome cannot be foreseen.
    static IS_IN_NAME: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
            byte += 1;
        }
        table
    };
    let ascii = text.bytes().take_while(|&byte| IS_IN_NAME[usize::from(byte)]).count();
    let rest = &text[ascii..];
    if rest.as_bytes().first().is_none_or(u8::is_ascii) {
        return ascii;
    }
    ascii + rest.find(|character| !continues_identifier(character)).unwrap_or(rest.len())
}

pub fn is_identifier(text: &str) -> bool {
    starts_identifier(text) && identifier_len(text) == text.len()
}

/// The value of what stands between the quotes of a string with no interpolation.
pub fn decode(raw: &str) -> Cow<'_, str> {
    if !raw.contains(['\\', '{']) {
        return Cow::Borrowed(raw);
    }
    let raw = raw.replace("$${", "${").replace("%%{", "%{");
    let mut value = String::with_capacity(raw.len());
    let mut characters = raw.chars();
    while let Some(character) = characters.next() {
        let escape = if character == '\\' { characters.next() } else { None };
        value.extend(match escape {
            None => Some(character),
            Some('n') => Some('\n'),
            Some('r') => Some('\r'),
            Some('t') => Some('\t'),
            Some(marker @ ('u' | 'U')) => {
                let hex: String = characters.by_ref().take(if marker == 'u' { 4 } else { 8 }).collect();
                u32::from_str_radix(&hex, 16).ok().and_then(char::from_u32)
            }
            other => other,
        });
    }
    Cow::Owned(value)
}

/// Escapes what would start an interpolation or directive.
pub fn escape_markers(text: &str) -> String {
    text.replace("${", "$${").replace("%{", "%%{")
}

/// Escapes `text` for use between quotes.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in escape_markers(text).chars() {
        match character {
            '"' | '\\' => escaped.extend(['\\', character]),
            '\n' => escaped.push_str("\\n"),
            '\r' => escaped.push_str("\\r"),
            '\t' => escaped.push_str("\\t"),
            _ if character.is_control() => drop(write!(escaped, "\\u{:04x}", u32::from(character))),
            _ => escaped.push(character),
        }
    }
    escaped
}

pub fn quote(text: &str) -> String {
    format!("\"{}\"", escape(text))
}

/// `name` as the key of an object.
pub fn key(name: &str) -> Cow<'_, str> {
    if is_identifier(name) && name != "for" { Cow::Borrowed(name) } else { Cow::Owned(quote(name)) }
}
