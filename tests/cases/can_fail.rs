//! Each of the harness's own checks, against a case that only it can catch.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::operator;
use crate::suite::Suite;

fn sum(dtype: &str, [a, b, expected]: [i64; 3]) -> Value {
    let tensor = |value| json!({"shape": [1], "dtype": dtype, "values": [value]});
    let out = json!({"shape": [1], "dtype": dtype, "expect": {"values": [expected], "tolerance": {"ulps": 0}}});
    json!({"op": "aclnnAdd", "args": {"self": tensor(a), "other": tensor(b), "alpha": {"value": 1, "dtype": "INT8"}, "out": out}})
}

pub fn test(real: &Suite) -> Result<(), String> {
    let tensor = |dtype: &str| json!({"shape": [2], "dtype": dtype});
    let cast = |soc: &str, to: &str, status: i32| json!({"op": "aclnnCast", "soc": soc, "args": {"self": tensor("INT32"), "dtype": to, "out": tensor(to)}, "status": status});
    let row = json!({"shape": [1, 2], "dtype": "FLOAT16"});
    let norm = json!({"op": "aclnnAddRmsNorm", "args": {"x1": row, "x2": row, "gamma": row, "epsilon": 0, "yOut": row,
                                                        "rstdOut": null, "xOut": row}});
    let mut signatures = real.signatures.clone();
    Arc::make_mut(&mut signatures["aclnnAddRmsNorm"]).parameters.iter_mut().for_each(|one| one.optional = false);

    for (operator, case, words) in [
        ("aclnnAdd", sum("FLOAT", [1, 2, 3]), "it has no case that is refused"),
        ("aclnnCast", cast("Ascend910B", "INT4", 161002), "it has no legal case with values"),
        ("aclnnCast", cast("Ascend950", "INT4", 0), "with gaps: phase one returned"),
        ("aclnnCast", cast("Ascend310B", "FLOAT", 0), "`undocumented` was reported"),
        ("aclnnAdd", sum("FLOAT16", [2048, 1, 2048]), "as FLOAT: out[0] is 2049"),
        ("aclnnInplaceAdd", sum("FLOAT", [1, 2, 4]), "in place: selfRef[0] is 3"),
        ("aclnnAddRmsNorm", norm, "with a null xOut: phase one returned 0"),
    ] {
        let suite = Suite::of(signatures.clone(), [("here".to_owned(), case.to_string())]);
        let outcome = operator::test(&suite.cases_of(&signatures[operator])?);
        if !outcome.as_ref().is_err_and(|failures| failures.contains(words)) {
            return Err(format!("{case} gave {outcome:?}; it must fail with {words:?}"));
        }
    }
    Ok(())
}
