//! The functions that Python source names: through `ctypes` or `cffi`, or through the vendor's module `acl`.

use std::rc::Rc;

use aclsim_analyzer::lexer::{Kind, Token, is_word_byte};

use super::names::Likeness;
use super::survey::{Evidence, Place, Survey};
use super::tokens::text_at;

const VENDORS_MODULE: &str = "acl";
/// Other modules are called `acl` too, so a call must start with one of these.
const ITS_MEMBERS: [&str; 9] = ["init", "finalize", "rt", "mdl", "op", "media", "util", "prof", "himpi"];

pub fn read(text: &str, file: &Rc<str>, survey: &mut Survey) {
    let tokens = tokens(text);
    for (at, token) in tokens.iter().enumerate() {
        let place = || Place { file: file.clone(), line: Some(token.line) };
        let (before, next) = (text_at(&tokens, at.wrapping_sub(1)), text_at(&tokens, at + 1));
        let word = token.text.trim_matches(['"', '\'']);
        match (token.kind, survey.names.likeness(word)) {
            (Kind::Literal, Likeness::Known) => survey.mention(word, Evidence::Lookup, place()),
            (Kind::Word, _) if matches!(before, "def" | "class") => survey.note_lookalike(word),
            (Kind::Word, Likeness::Known) => survey.mention(word, Evidence::Source, place()),
            (Kind::Word, Likeness::Plausible) if before == "." && next == "(" => {
                survey.mention(word, Evidence::Source, place());
            }
            (Kind::Word, _) if word == VENDORS_MODULE && before != "." => {
                vendors_call(&tokens[at..]).inspect(|name| survey.mention(name, Evidence::Source, place()));
            }
            _ => {}
        }
    }
}

/// Such as `acl.rt.malloc`.
fn vendors_call(tokens: &[Token]) -> Option<String> {
    let length =
        [3, 5].into_iter().find(|&length| text_at(tokens, length) == "(" && text_at(tokens, length - 2) == ".")?;
    let is_member = text_at(tokens, 1) == "." && ITS_MEMBERS.contains(&text_at(tokens, 2));
    is_member.then(|| tokens[..length].iter().map(|token| token.text).collect())
}

/// Words, strings and single marks, without comments.
fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut offset, mut line) = (Vec::new(), 0, 1);
    while let Some(rest @ [first, ..]) = text.as_bytes().get(offset..) {
        let (kind, length) = match *first {
            b'#' => (None, rest.iter().take_while(|&&byte| byte != b'\n').count()),
            b'"' | b'\'' => (Some(Kind::Literal), string_length(rest)),
            byte if is_word_byte(byte) => (Some(Kind::Word), rest.iter().take_while(|&&it| is_word_byte(it)).count()),
            byte => (byte.is_ascii_graphic().then_some(Kind::Punctuation), 1),
        };
        tokens.extend(kind.map(|kind| Token { kind, text: &text[offset..offset + length], offset, line }));
        line += rest[..length].iter().filter(|&&byte| byte == b'\n').count() as u32;
        offset += length;
    }
    tokens
}

fn string_length(rest: &[u8]) -> usize {
    let quote = &rest[..if rest.starts_with(&[rest[0]; 3]) { 3 } else { 1 }];
    let mut at = quote.len();
    while let Some(&byte) = rest.get(at) {
        match byte {
            b'\\' => at += 2,
            b'\n' if quote.len() == 1 => return at,
            _ if rest[at..].starts_with(quote) => return at + quote.len(),
            _ => at += 1,
        }
    }
    rest.len()
}
