//! The expressions that pass a value on as it is: literals, and parameters that are only unwrapped.

use serde_json::Value;

use super::caller::Argument;
use crate::cpp::ast::Expr;

/// A literal, a null or an empty tensor, through any casts.
pub fn literal(expr: &Expr) -> Option<Argument> {
    Some(match expr {
        Expr::Int(value) => Argument::Fixed((*value).into()),
        Expr::Float(value) => Argument::Fixed((*value).into()),
        Expr::Bool(value) => Argument::Fixed(i64::from(*value).into()),
        Expr::Str(value) => Argument::Fixed(Value::from(&**value)),
        Expr::Null => Argument::Null,
        Expr::Name(name) if &*name.name == "nullopt" => Argument::Null,
        Expr::Unary("-", inner) => match **inner {
            Expr::Int(value) => Argument::Fixed((-value).into()),
            Expr::Float(value) => Argument::Fixed((-value).into()),
            _ => return None,
        },
        Expr::Convert(_, inner) => literal(inner)?,
        Expr::Braces(items) | Expr::Arguments(items) if items.len() == 1 => literal(&items[0])?,
        Expr::Call(_, args) => match (expr.called_name()?, &args[..]) {
            ("Tensor", []) => Argument::Null,
            ("Scalar" | "int64_t" | "double" | "float", [inner]) => literal(inner)?,
            _ => return None,
        },
        _ => return None,
    })
}

/// What `expr` merely unwraps or converts, as `bias` in `bias.value_or(Tensor())`.
pub fn unwrapped(expr: &Expr) -> Option<&Expr> {
    const METHODS: [&str; 14] = [
        "value",
        "value_or",
        "data",
        "c_str",
        "vec",
        "toInt",
        "toLong",
        "toFloat",
        "toDouble",
        "toBool",
        "to_string",
        "expect_int",
        "as_int_unchecked",
        "guard_int",
    ];
    const FUNCTIONS: [&str; 14] = [
        "value_or_else",
        "value_or",
        "string",
        "string_view",
        "IntArrayRef",
        "ArrayRef",
        "TensorList",
        "Scalar",
        "move",
        "asIntArrayRefUnchecked",
        "int64_t",
        "int32_t",
        "double",
        "float",
    ];
    match expr {
        Expr::Convert(_, inner) | Expr::Unary("*", inner) => Some(inner),
        Expr::Braces(items) | Expr::Arguments(items) if items.len() == 1 => items.first(),
        Expr::Call(callee, args) => match &**callee {
            Expr::Member(object, method) if METHODS.contains(&&*method.name) => Some(object),
            Expr::Name(function) if FUNCTIONS.contains(&&*function.name) => {
                args.first().filter(|_| args.len() == 1 || function.name.starts_with("value_or"))
            }
            _ => None,
        },
        // `given.has_value() ? given.value() : fallback`
        Expr::Conditional(parts) => {
            let (optional, is_given) = presence_test(&parts[0])?;
            let taken = &parts[if is_given { 1 } else { 2 }];
            (innermost(taken).simple_name() == Some(optional)).then_some(taken)
        }
        _ => None,
    }
}

pub fn innermost(expr: &Expr) -> &Expr {
    unwrapped(expr).map_or(expr, innermost)
}

/// The optional value that a condition asks about, and whether it holds where that is given.
pub fn presence_test(condition: &Expr) -> Option<(&str, bool)> {
    match condition {
        Expr::Unary("!", inner) => presence_test(inner).map(|(name, is_given)| (name, !is_given)),
        Expr::Binary("&&", left, right) => presence_test(left).filter(|test| Some(*test) == presence_test(right)),
        Expr::Call(callee, _) => match &**callee {
            Expr::Member(object, method) if matches!(&*method.name, "has_value" | "defined") => {
                Some((innermost(object).simple_name()?, true))
            }
            _ => None,
        },
        _ => Some((condition.simple_name()?, true)),
    }
}
