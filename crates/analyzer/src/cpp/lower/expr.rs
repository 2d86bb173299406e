//! Expressions.

use std::sync::Arc;

use tree_sitter::Node;

use super::{Lowering, children};
use crate::cpp::ast::{Expr, Type};

const OPERATORS: [&str; 20] =
    ["+", "-", "*", "/", "%", "==", "!=", "<", ">", "<=", ">=", "&&", "||", "&", "|", "^", "<<", ">>", "!", "~"];

impl Lowering<'_> {
    pub(super) fn exprs(&mut self, list: Node) -> Vec<Expr> {
        children(list).into_iter().map(|item| self.expr(item)).collect()
    }

    pub(super) fn expr(&mut self, node: Node) -> Expr {
        self.try_expr(node).unwrap_or(Expr::Unsupported("this kind of expression"))
    }

    fn operand(&mut self, node: Node, field: &str) -> Option<Box<Expr>> {
        Some(Box::new(self.expr(node.child_by_field_name(field)?)))
    }

    fn try_expr(&mut self, node: Node) -> Option<Expr> {
        let field = |name| node.child_by_field_name(name);
        let spelled = field("operator").map_or("", |operator| self.operator(operator));
        let operator = |text: &str| match text {
            "and" => Some("&&"),
            "or" => Some("||"),
            "not" => Some("!"),
            _ => OPERATORS.into_iter().find(|known| *known == text),
        };
        Some(match node.kind() {
            "number_literal" => number(self.text(node))?,
            "char_literal" => Expr::Str(self.text(node).trim_matches('\'').into()),
            "string_literal" => Expr::Str(self.text(node).split_once('"')?.1.strip_suffix('"')?.into()),
            "concatenated_string" => Expr::Str(
                children(node).into_iter().map(|part| self.text(part).trim_matches('"')).collect::<String>().into(),
            ),
            "true" | "false" => Expr::Bool(node.kind() == "true"),
            "null" | "nullptr" => Expr::Null,
            "identifier" | "qualified_identifier" | "template_function" | "this" | "primitive_type" => {
                Expr::Name(self.name(node))
            }
            "parenthesized_expression" => self.expr(node.named_child(0)?),
            "unary_expression" | "pointer_expression" => {
                Expr::Unary(operator(spelled)?, self.operand(node, "argument")?)
            }
            "binary_expression" => {
                Expr::Binary(operator(spelled)?, self.operand(node, "left")?, self.operand(node, "right")?)
            }
            "comma_expression" => Expr::Binary(",", self.operand(node, "left")?, self.operand(node, "right")?),
            "assignment_expression" => {
                let compound = operator(spelled.strip_suffix('=')?).unwrap_or("");
                Expr::Assign(compound, self.operand(node, "left")?, self.operand(node, "right")?)
            }
            "update_expression" => {
                let (target, delta) = (self.operand(node, "argument")?, if spelled == "++" { 1 } else { -1 });
                if self.text(node).starts_with(spelled) {
                    Expr::Assign("+", target, Box::new(Expr::Int(delta)))
                } else {
                    Expr::PostStep(delta, target)
                }
            }
            "conditional_expression" => {
                let parts = [field("condition")?, field("consequence")?, field("alternative")?];
                Expr::Conditional(Box::new(parts.map(|part| self.expr(part))))
            }
            "call_expression" => {
                let (callee, mut args) = (self.operand(node, "function")?, self.exprs(field("arguments")?));
                match *callee {
                    Expr::Name(mut name) if name.name.ends_with("_cast") && name.template_args.len() == 1 => {
                        Expr::Convert(name.template_args.pop()?, Box::new(args.pop()?))
                    }
                    _ => Expr::Call(callee, args),
                }
            }
            "field_expression" => Expr::Member(self.operand(node, "argument")?, self.name(field("field")?)),
            "subscript_expression" => {
                Expr::Index(self.operand(node, "argument")?, Box::new(self.expr(field("indices")?.named_child(0)?)))
            }
            "initializer_list" => Expr::Braces(self.exprs(node)),
            "initializer_pair" => *self.operand(node, "value")?,
            "argument_list" => Expr::Arguments(self.exprs(node)),
            "cast_expression" | "compound_literal_expression" => {
                Expr::Convert(self.type_descriptor(field("type")?), self.operand(node, "value")?)
            }
            "new_expression" => {
                let arguments = self.operand(node, "arguments").unwrap_or(Box::new(Expr::Arguments(Vec::new())));
                Expr::Convert(self.type_descriptor(field("type")?), arguments)
            }
            "sizeof_expression" => {
                let operand = match field("type") {
                    Some(ty) => Expr::name(&self.type_descriptor(ty).name),
                    None => *self.operand(node, "value")?,
                };
                Expr::Call(Box::new(Expr::name("sizeof")), vec![operand])
            }
            "lambda_expression" => {
                let parts = self.declarator(Type::named("auto"), field("declarator"));
                Expr::Lambda(Arc::new(self.function(node, &parts, field("body"))))
            }
            _ => return None,
        })
    }
}

fn number(literal: &str) -> Option<Expr> {
    let literal = literal.to_ascii_lowercase().replace('\'', "");
    let digits = literal.trim_end_matches(['u', 'l']);
    let (radix, digits) = match digits.split_at_checked(2) {
        Some(("0x", rest)) => (16, rest),
        Some(("0b", rest)) => (2, rest),
        _ if digits.contains(['.', 'e']) => return digits.trim_end_matches('f').parse().ok().map(Expr::Float),
        _ => (if digits.starts_with('0') { 8 } else { 10 }, digits),
    };
    i64::from_str_radix(digits, radix).ok().map(Expr::Int)
}
