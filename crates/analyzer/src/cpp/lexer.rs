//! Preprocessing tokens. They serve what comes before or beside the grammar: macros, and verbatim quotes.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Literal,
    Punctuation,
    Comment,
    /// A whole `#` line, with its continuations.
    Directive,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub offset: usize,
    pub line: u32,
}

impl AsRef<str> for Token<'_> {
    fn as_ref(&self) -> &str {
        self.text
    }
}

const OPERATORS: [&str; 25] = [
    "<<=", ">>=", "...", "->*", "::", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=",
    "*=", "/=", "%=", "&=", "|=", "^=", "##",
];

/// All tokens of a file, comments included.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    scan(text, true)
}

/// The tokens of a file without comments and directives.
pub fn code_tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = scan(text, true);
    tokens.retain(|token| !matches!(token.kind, Kind::Comment | Kind::Directive));
    tokens
}

/// The tokens after the `#` of a directive.
pub fn directive_tokens(directive: &str) -> Vec<Token<'_>> {
    let mut tokens = scan(&directive[1..], false);
    tokens.retain(|token| token.kind != Kind::Comment);
    tokens
}

fn scan(text: &str, with_directives: bool) -> Vec<Token<'_>> {
    let bytes = text.as_bytes();
    let (mut tokens, mut at, mut line) = (Vec::with_capacity(text.len() / 8), 0, 1);
    while let Some(&byte) = bytes.get(at) {
        let rest = &bytes[at..];
        let (kind, length) = match byte {
            b'#' if with_directives => (Kind::Directive, directive_length(rest)),
            b'/' if rest.get(1) == Some(&b'/') => (Kind::Comment, line_length(rest)),
            b'/' if rest.get(1) == Some(&b'*') => (Kind::Comment, block_comment_length(rest)),
            b'"' | b'\'' => (Kind::Literal, quoted_length(rest)),
            b'R' if rest.get(1) == Some(&b'"') => (Kind::Literal, raw_string_length(rest)),
            b'0'..=b'9' => (Kind::Literal, number_length(rest)),
            b'.' if rest.get(1).is_some_and(u8::is_ascii_digit) => (Kind::Literal, number_length(rest)),
            _ if is_word_byte(byte) => (Kind::Word, rest.iter().take_while(|&&b| is_word_byte(b)).count()),
            b'(' | b')' | b',' | b';' | b'{' | b'}' => (Kind::Punctuation, 1),
            _ if byte.is_ascii_graphic() && byte != b'\\' => {
                let operator = OPERATORS.iter().find(|operator| rest.starts_with(operator.as_bytes()));
                (Kind::Punctuation, operator.map_or(1, |operator| operator.len()))
            }
            // Outside comments and strings, a character beyond ASCII is a stray space or mark.
            _ => {
                line += u32::from(byte == b'\n');
                at += 1;
                continue;
            }
        };
        tokens.push(Token { kind, text: &text[at..at + length], offset: at, line });
        if !matches!(kind, Kind::Word | Kind::Punctuation) {
            line += memchr::memchr_iter(b'\n', &rest[..length]).count() as u32;
        }
        at += length;
    }
    tokens
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Whether `name` is spelled as macros and constants are.
pub fn is_upper_case(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_uppercase()) && !name.contains(|c: char| c.is_ascii_lowercase())
}

fn continues(before_newline: &[u8]) -> bool {
    before_newline.ends_with(b"\\") || before_newline.ends_with(b"\\\r")
}

fn line_length(rest: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', rest).find(|&end| !continues(&rest[..end])).unwrap_or(rest.len())
}

fn block_comment_length(rest: &[u8]) -> usize {
    memchr::memmem::find(&rest[2..], b"*/").map_or(rest.len(), |end| end + 4)
}

fn directive_length(rest: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = rest.get(at) {
        at += match byte {
            b'\n' if !continues(&rest[..at]) => break,
            b'/' if rest.get(at + 1) == Some(&b'/') => line_length(&rest[at..]),
            b'/' if rest.get(at + 1) == Some(&b'*') => block_comment_length(&rest[at..]),
            b'"' => quoted_length(&rest[at..]),
            _ => 1,
        };
    }
    at
}

fn quoted_length(rest: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = rest.get(at) {
        match byte {
            b'\\' => at += if rest[at + 1..].starts_with(b"\r\n") { 3 } else { 2 },
            b'\n' => return at,
            _ if byte == rest[0] => return at + 1,
            _ => at += 1,
        }
    }
    rest.len()
}

fn raw_string_length(rest: &[u8]) -> usize {
    let Some(open) = rest.iter().take(20).position(|&byte| byte == b'(') else { return 1 };
    let closing = [b")", &rest[2..open], b"\""].concat();
    memchr::memmem::find(rest, &closing).map_or(rest.len(), |end| end + closing.len())
}

fn number_length(rest: &[u8]) -> usize {
    let hexadecimal = rest.starts_with(b"0x") || rest.starts_with(b"0X");
    let belongs = |at: usize| match rest[at] {
        b'+' | b'-' => !hexadecimal && matches!(rest[at - 1], b'e' | b'E'),
        byte => is_word_byte(byte) || byte == b'.' || byte == b'\'',
    };
    (1..rest.len()).find(|&at| !belongs(at)).unwrap_or(rest.len())
}

/// The index of the `)` that closes the `(` at `open`; `None` if there is no `(` or it is never closed.
pub fn closing_parenthesis<T: AsRef<str>>(tokens: &[T], open: usize) -> Option<usize> {
    if tokens.get(open)?.as_ref() != "(" {
        return None;
    }
    let mut depth = 0;
    (open..tokens.len()).find(|&at| {
        match tokens[at].as_ref() {
            "(" => depth += 1,
            ")" => depth -= 1,
            _ => {}
        }
        depth == 0
    })
}

/// Splits at the commas that no parenthesis or brace encloses.
pub fn split_arguments<T: AsRef<str>>(tokens: &[T]) -> Vec<&[T]> {
    let mut depth = 0;
    let at_comma = |token: &T| {
        match token.as_ref() {
            "(" | "{" => depth += 1,
            ")" | "}" => depth -= 1,
            "," => return depth == 0,
            _ => {}
        }
        false
    };
    if tokens.is_empty() { Vec::new() } else { tokens.split(at_comma).collect() }
}
