"""Comparisons, tests of single values, and choosing by a mask."""

import torch

from kit import P910, P950, Scalar, binary, case, given, out, rand, refusal, unary

TENTH = Scalar(0.1, "DOUBLE")

for name in ("Eq", "Ne", "Lt", "Le", "Gt", "Ge"):
    relation = getattr(torch, name.lower())
    binary(f"{name}Tensor", relation)
    unary(f"{name}Scalar", relation, 1)
    # With an output of the input's type, these are cases of the in-place forms too.
    case(f"{name}Tensor", relation, given([0, 1, 2]), given([1]), out=out("FLOAT"), skip="types")
    case(f"{name}Scalar", relation, given([0, 1, 2]), 1, out=out("FLOAT"), skip="types")
    case(f"{name}Scalar", relation, given([0, 1, 2], "INT32"), 1.5, soc=P950)
    refusal(f"{name}Tensor", rand(2), rand(3), says="equal or 1")
    refusal(f"{name}Tensor", rand(2), rand(2, dtype="UINT64"), soc=P950, says="common type")
    refusal(f"{name}Tensor", rand(2), rand(2), out("STRING"), says="out")
    # On Ascend950 a tensor of rank 0 is rounded to the other's type, as in PyTorch.
    tenths = given([0.1], "FLOAT16"), given(0.1, "FLOAT")
    case(
        f"{name}Tensor", lambda a, b, relation=relation: relation(a.half(), b.float()), *tenths, soc=P950, skip="types"
    )
    case(f"{name}Tensor", relation, *tenths, skip="types")

for name in ("LtTensor", "LeTensor", "GtTensor", "GeTensor"):
    refusal(name, rand(2), rand(2), out("BOOL"), of="COMPLEX64")
for name in ("EqTensor", "GtTensor"):
    refusal(name, rand(2), rand(2, dtype="BF16"), soc=P910, says="other")

# Older cores round a DOUBLE to the tensor's type for `<`, and for `>` only if that hardly changes it.
case("LtScalar", lambda x, tenth: x.half() < tenth, given([0.1], "FLOAT16"), TENTH, skip="types")
case("GeScalar", torch.ge, given([0.1], "FLOAT16"), TENTH, skip="types")
case("GtScalar", lambda x, tenth: x.float() > tenth, given([0.1], "FLOAT"), TENTH, skip="types")
refusal("GeTensor", rand(2), rand(2, dtype="UNDEFINED"), out("BOOL"), soc=P950, says="other")
refusal("GeTensor", rand(2), rand(dtype="UNDEFINED"), out("BOOL"), soc=P950, status=561103, says="other")
refusal("LeScalar", rand(2), Scalar(1, "UINT32"), says="other")

unary("LogicalNot", torch.logical_not)
case("LogicalNot", torch.logical_not, given([0, 0.5, 256]), out=out("FLOAT"), skip="types")
refusal("LogicalNot", rand(*[1] * 8, 2, strides=[2] * 9, storage=[4]), says="dimensions")
unary("IsFinite", torch.isfinite)
refusal("IsFinite", rand(2), says="ACL_BOOL")

MASK = given([1, 0, 1], "BOOL")
case("SWhere", torch.where, MASK, rand(2, 1), rand(2, 3), ulps=0)
case("SWhere", torch.where, MASK, given([0, 1, 1]), given([1, 0, 0]), ulps=0)
case("SWhere", lambda mask, a, b: a.where(mask != 0, b), given([2, 0], "UINT8"), rand(2), rand(dtype="INT8"), ulps=0)
refusal("SWhere", rand(3), rand(3), rand(3), says="condition")
refusal("SWhere", MASK, rand(3), rand(2), out(), says="equal or 1")
refusal("SWhere", MASK, rand(3), rand(3, dtype="UINT32"), out(), status=561103)
refusal("SWhere", MASK, MASK, MASK, out("INT8"), status=561103)

case("InplaceMaskedFillScalar", torch.masked_fill, rand(2, 3), MASK, -torch.inf, ulps=0)
case("InplaceMaskedFillScalar", torch.masked_fill, given([0, 0, 1]), MASK, 1, ulps=0)
refusal("InplaceMaskedFillScalar", rand(3), rand(3, dtype="UINT8"), 1, says="mask")
refusal("InplaceMaskedFillScalar", rand(1), MASK, 1, says="it must be [3]")
refusal("InplaceMaskedFillScalar", rand(3), MASK, 1, of="DOUBLE")
