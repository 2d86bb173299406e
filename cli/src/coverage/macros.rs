//! The names that macros paste together, as `aclnn##op##GetWorkspaceSize` or `#op "GetWorkspaceSize"`.
//!
//! Includes are not followed: a use stands for every definition of that name in any of the files.

use std::collections::{HashMap, HashSet};

use aclsim_analyzer::lexer::{self, Kind, Token};

use super::names::Likeness;
use super::survey::{Evidence, Place, Survey};
use super::tokens::{closing_parenthesis, text_at};

/// What ggml's and torch-npu's macros name, for files that come without the header.
const WELL_KNOWN: &str = "
#define GGML_CANN_CALL_ACLNN_OP(context, name, ...) aclnn##name##GetWorkspaceSize aclnn##name
#define GGML_CANN_CALL_OP_UNARY(name) GGML_CANN_CALL_ACLNN_OP(_, name)
#define GGML_CANN_CALL_OP_UNARY_GATED(name) GGML_CANN_CALL_ACLNN_OP(_, name)
#define EXEC_NPU_CMD(name, ...) name##GetWorkspaceSize
#define EXEC_NPU_CMD_SYNC(name, ...) name##GetWorkspaceSize
#define EXEC_NPU_NO_FORMAT_CHECK_CMD(name, ...) name##GetWorkspaceSize
";
/// These bound the work on macros that call each other.
const MOST_EXPANSIONS_OF_A_USE: usize = 1000;
const MOST_ARGUMENTS: usize = 8;
const LONGEST_WORD: usize = 200;

#[derive(PartialEq)]
enum Piece {
    Text(String),
    Parameter(usize),
    /// `__VA_ARGS__`, which starts at this argument.
    Rest(usize),
}

/// One word or string, in the making. It is empty for any other expression.
type Template = Vec<Piece>;

#[derive(Default, PartialEq)]
struct Definition {
    pasted: Vec<Template>,
    uses: Vec<(String, Vec<Template>)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Use {
    name: String,
    /// Empty where an argument is not one word.
    arguments: Vec<String>,
}

#[derive(Default)]
pub struct Macros {
    definitions: HashMap<String, Vec<Definition>>,
    /// Each with its number, and the first place that has it.
    uses: HashMap<Use, (usize, Place)>,
}

impl Macros {
    pub fn new() -> Macros {
        let mut macros = Macros::default();
        for directive in lexer::tokens(WELL_KNOWN) {
            macros.define(&lexer::directive_tokens(directive.text)[1..]);
        }
        macros
    }

    /// Takes the tokens after `#define`, and returns the parameters and the body.
    pub fn define<'a, 'b>(&mut self, tokens: &'a [Token<'b>]) -> (Vec<&'b str>, &'a [Token<'b>]) {
        let name = &tokens[0];
        let is_adjacent = tokens.get(1).is_some_and(|next| next.offset == name.offset + name.text.len());
        let Some(close) = closing_parenthesis(tokens, 1).filter(|_| is_adjacent) else {
            return (Vec::new(), &tokens[1..]);
        };
        let parameters = lexer::split_arguments(&tokens[2..close]);
        let parameters: Vec<_> = parameters.iter().map(|parameter| text_at(parameter, 0)).collect();
        let body = &tokens[close + 1..];

        let (mut definition, mut at) = (Definition::default(), 0);
        while at < body.len() {
            definition.uses.extend(use_at(body, at, &parameters));
            let (template, length) = template_at(&body[at..], &parameters);
            definition.pasted.extend(Some(template).filter(|template| template.len() > 1));
            at += length.max(1);
        }
        let known = self.definitions.entry(name.text.to_owned()).or_default();
        if !known.contains(&definition) {
            known.push(definition);
        }
        (parameters, body)
    }

    /// `parameters` are those of the macro in whose body it stands. What they stand for is known only at a use of that.
    pub fn note_use(&mut self, tokens: &[Token], at: usize, parameters: &[&str], place: Place) {
        if let Some((name, templates)) = use_at(tokens, at, parameters) {
            let count = self.uses.len();
            self.uses.entry(Use { name, arguments: fill_all(&templates, &[]) }).or_insert((count, place));
        }
    }

    pub fn expand(self, survey: &mut Survey) {
        let mut uses: Vec<_> = self.uses.into_iter().collect();
        uses.sort_unstable_by_key(|(_, (number, _))| *number);
        let mut done = HashSet::new();
        for (outermost, (_, place)) in uses {
            let mut pending = vec![outermost];
            for _ in 0..MOST_EXPANSIONS_OF_A_USE {
                let Some(current) = pending.pop() else { break };
                let definitions = self.definitions.get(&current.name).filter(|_| done.insert(current.clone()));
                for definition in definitions.into_iter().flatten() {
                    for word in definition.pasted.iter().map(|template| fill(template, &current.arguments)) {
                        if survey.names.likeness(&word) == Likeness::Known {
                            survey.mention(&word, Evidence::Source, place.clone());
                        }
                    }
                    pending.extend(definition.uses.iter().map(|(name, templates)| Use {
                        name: name.clone(),
                        arguments: fill_all(templates, &current.arguments),
                    }));
                }
            }
        }
    }
}

fn use_at(tokens: &[Token], at: usize, parameters: &[&str]) -> Option<(String, Vec<Template>)> {
    let name = Some(tokens[at].text).filter(|name| lexer::is_upper_case(name))?;
    let arguments = lexer::split_arguments(&tokens[at + 2..closing_parenthesis(tokens, at + 1)?]);
    let whole = |argument: &[Token]| match template_at(argument, parameters) {
        (template, length) if length == argument.len() => template,
        _ => Template::new(),
    };
    Some((name.to_owned(), arguments.into_iter().map(whole).collect()))
}

/// The words joined by `##` or the adjacent strings that the tokens start with, and how many tokens that is.
fn template_at(tokens: &[Token], parameters: &[&str]) -> (Template, usize) {
    let piece = |text: &str| {
        let position = |wanted: &str| parameters.iter().position(|&parameter| parameter == wanted);
        let rest = position("...").filter(|_| text == "__VA_ARGS__").map(Piece::Rest);
        rest.or_else(|| position(text).map(Piece::Parameter)).unwrap_or_else(|| Piece::Text(text.to_owned()))
    };
    let (mut template, mut at) = (Template::new(), 0);
    let is_word = tokens.first().is_some_and(|token| token.kind == Kind::Word);
    if is_word {
        template.push(piece(tokens[0].text));
        at = 1;
    }
    while let Some(token) = tokens.get(at) {
        if token.text == if is_word { "##" } else { "#" } {
            template.push(piece(text_at(tokens, at + 1)));
            at += 2;
        } else if !is_word && token.text.starts_with('"') {
            template.push(Piece::Text(token.text.trim_matches('"').to_owned()));
            at += 1;
        } else {
            break;
        }
    }
    (template, at)
}

/// Empty if a piece is not known.
fn fill(template: &Template, arguments: &[String]) -> String {
    let texts = template.iter().map(|piece| match piece {
        Piece::Text(text) => Some(text.as_str()),
        Piece::Parameter(at) | Piece::Rest(at) => arguments.get(*at).map(String::as_str).filter(|it| !it.is_empty()),
    });
    texts.collect::<Option<String>>().filter(|word| word.len() <= LONGEST_WORD).unwrap_or_default()
}

fn fill_all(templates: &[Template], arguments: &[String]) -> Vec<String> {
    let filled = templates.iter().flat_map(|template| match template[..] {
        [Piece::Rest(start)] => arguments.get(start..).unwrap_or_default().to_vec(),
        _ => vec![fill(template, arguments)],
    });
    filled.take(MOST_ARGUMENTS).collect()
}
