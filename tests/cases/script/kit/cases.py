"""Legal cases and refusals.

Arguments go by position, in the order of the prototype, or by their names in it. An optional one may be left out.
"""

import inspect
import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from .arguments import bind, describe, expectation, members, result_type
from .tensors import Tensor, out

SIGNATURES = json.loads((Path(__file__).resolve().parents[4] / "include/signatures.json").read_text())

# The cases of each family's module.
WRITTEN: dict[str, list[dict[str, Any]]] = defaultdict(list)


def case(
    operator: str,
    formula: Callable[..., Any],
    /,
    *inputs: Any,
    of: str = "FLOAT",
    soc: str | None = None,
    ulps: float | None = None,
    tolerance: dict[str, float] | None = None,
    warns: str | Sequence[str] = (),
    dense: str | Sequence[str] = (),
    skip: str | Sequence[str] = (),
    **named: Any,
) -> None:
    """A legal call of `aclnn{operator}`.

    `inputs` are the arguments that are not pure outputs. `formula` gets them all, with tensors in DOUBLE, INT64,
    COMPLEX128 or BOOL, and returns a result for each argument that is written, in order; None is not compared. An
    output needs naming only to pass None or an `out(...)`.

    of: the type of the tensors that name none.
    ulps, tolerance: `ulps=0` asks for the nearest value; `tolerance` may have `ulps`, `rtol` and `atol`.
    warns: the kinds of finding that aclsim must report, such as "undocumented".
    dense: the arguments that may not be views.
    skip: of "views", "types", "inplace" and "threads", the variations that do not hold.
    """
    parameters = _parameters(operator)
    arguments = _by_name(operator, [one for one in parameters if one["use"] != "out"], inputs, named)
    read = {one["name"]: arguments[one["name"]] for one in parameters if one["use"] != "out"}
    tensors = [one for one in _flat(read) if isinstance(one, Tensor)]
    # Outputs follow the first input if every input names its type.
    has_free_input = not tensors or any(one.dtype is None for one in tensors)
    dtype = of if has_free_input else tensors[0].dtype or of
    written, passed = {}, []
    for parameter in parameters:
        name = parameter["name"]
        if parameter["use"] != "out":
            written[name], value = bind(parameter["kind"], arguments[name], dtype, f"{operator} {name}", True)
            passed.append(value)

    outputs = [parameter for parameter in parameters if parameter["use"] != "in"]
    results = formula(*passed)
    results = [results] if len(outputs) == 1 else list(results)
    if len(results) != len(outputs):
        raise ValueError(f"the formula of {operator} must return {[output['name'] for output in outputs]}")
    tolerance = (tolerance or {}) | ({} if ulps is None else {"ulps": ulps})
    for parameter, result in zip(outputs, results, strict=True):
        name, is_list = parameter["name"], parameter["kind"] == "tensor_list"
        argument = arguments.setdefault(name, out())
        if argument is None:
            written[name] = None
            continue
        each = list(result) if is_list else [result]
        specs = members(argument) if isinstance(argument, list | tuple) else [argument] * len(each)
        before = members(written[name]) if name in written else [None] * len(each)
        after = [_output(*one, dtype, tolerance) for one in zip(specs, before, each, strict=True)]
        written[name] = after if is_list else after[0]

    written = {parameter["name"]: written[parameter["name"]] for parameter in parameters}
    notes = {
        "warns": warns,
        "fixed": _fixed(arguments, written) if has_free_input else [],
        "dense": dense,
        "skip": skip,
    }
    _add(operator, soc, written, {key: members(value) for key, value in notes.items() if value})


def refusal(
    operator: str,
    /,
    *arguments: Any,
    status: int | str = 161002,
    of: str = "FLOAT",
    soc: str | None = None,
    says: str | None = None,
    **named: Any,
) -> None:
    """A call of `aclnn{operator}` that phase one refuses with `status`, and with `says` in its message.

    `arguments` include the outputs. One that is left out is like the first tensor.
    """
    parameters = _parameters(operator)
    given = _by_name(operator, parameters, arguments, named)
    first = next((one for one in _flat(given) if isinstance(one, Tensor)), None)
    written = {}
    for parameter in parameters:
        name, kind = parameter["name"], parameter["kind"]
        argument = given.get(name, first if kind == "tensor" else [first])
        if isinstance(argument, Tensor) and argument.shape is None and first:
            argument = replace(argument, shape=first.shape)
        written[name], _ = bind(kind, argument, of, f"{operator} {name}", False)
    _add(operator, soc, written, {"status": status} | ({"says": says} if says else {}))


def _parameters(operator: str) -> list[dict[str, Any]]:
    if f"aclnn{operator}" not in SIGNATURES:
        raise ValueError(f"include/signatures.json has no aclnn{operator}; regenerate include/")
    return list(SIGNATURES[f"aclnn{operator}"]["parameters"])


def _by_name(
    operator: str, parameters: list[dict[str, Any]], positional: Sequence[Any], named: dict[str, Any]
) -> dict[str, Any]:
    """Every argument but the outputs that were left out."""
    names, known = [one["name"] for one in parameters], [one["name"] for one in _parameters(operator)]
    arguments = dict(zip(names, positional, strict=False))
    if len(positional) > len(names) or any(name in arguments or name not in known for name in named):
        raise TypeError(f"aclnn{operator} takes {', '.join(names)} by position, and {', '.join(known)} by name")
    arguments |= named
    for parameter in parameters:
        if parameter["name"] not in arguments and parameter["use"] != "out":
            if not parameter["optional"]:
                raise TypeError(f"aclnn{operator} needs {parameter['name']}")
            arguments[parameter["name"]] = None
    return {name: arguments[name] for name in known if name in arguments}


def _flat(arguments: dict[str, Any]) -> list[Any]:
    return [member for argument in arguments.values() for member in members(argument)]


def _output(
    tensor: Tensor, written: dict[str, Any] | None, result: Any, dtype: str, tolerance: dict[str, float]
) -> dict[str, Any]:
    result = None if result is None else torch.as_tensor(result, dtype=torch.float64 if type(result) is float else None)
    if written is None:
        if result is not None:
            dtype = result_type(result, dtype)
            tensor = replace(tensor, shape=result.shape) if tensor.shape is None else tensor
        written = describe(tensor, dtype)
    return written | {"expect": expectation(tensor, written, result, tolerance)}


def _fixed(arguments: dict[str, Any], written: dict[str, Any]) -> list[str]:
    """The harness varies the type of the first tensor that is not fixed, wherever it occurs."""
    firsts = {name: members(arguments[name])[:1] for name in written if written[name]}
    tensors = {name: first[0] for name, first in firsts.items() if first and isinstance(first[0], Tensor)}
    free = [name for name, tensor in tensors.items() if tensor.dtype is None]
    if not free:
        return []
    main, names = members(written[free[0]])[0]["dtype"], list(tensors)
    early = names[: names.index(free[0])]
    return [name for name, tensor in tensors.items() if name in early or tensor.dtype == main]


def cases_so_far() -> list[dict[str, Any]]:
    """Those of the module that is being imported, which may itself import another for its formulas."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return WRITTEN[frame.f_globals["__name__"] if frame else ""]


def _add(operator: str, soc: str | None, arguments: dict[str, Any], rest: dict[str, Any]) -> None:
    cases_so_far().append({"op": f"aclnn{operator}", **({"soc": soc} if soc else {}), "args": arguments, **rest})
