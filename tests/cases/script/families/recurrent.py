"""Recurrent layers. Each legal call is a case of both passes; PyTorch's own layers give the results and the gradients."""

from typing import Any

import torch

from kit import P310P, P950, Tensor, case, given, out, rand, refusal

Values = torch.Tensor
NULL, PLANNING = 161001, 561103
STEPS, BATCH, FEATURES, HIDDEN = 3, 2, 1, 2
CLOSE = {"atol": 1e-6}
RECORDS = {"LSTM": ["i", "j", "f", "o", "h", "c", "tanhC"], "GRU": ["r", "z", "n", "hn", "h"]}


def drawn(name: str, *shape: int) -> Values:
    values = rand(*shape, low=-1, high=1).elements("FLOAT", name)
    assert values is not None
    return values


def lstm_record(of_input: Values, of_state: Any, h: Any, c: Values) -> list[Values]:
    i, f, g, o = (of_input + of_state).chunk(4, -1)
    c = f.sigmoid() * c + i.sigmoid() * g.tanh()
    return [i.sigmoid(), g.tanh(), f.sigmoid(), o.sigmoid(), o.sigmoid() * c.tanh(), c, c.tanh()]


def gru_record(of_input: Values, of_state: Any, h: Any) -> list[Values]:
    (xr, xz, xn), (hr, hz, hn) = of_input.chunk(3, -1), of_state.chunk(3, -1)
    r, z = (xr + hr).sigmoid(), (xz + hz).sigmoid()
    n = (xn + r * hn).tanh()
    return [r, z, n, hn, (1 - z) * n + z * h]


def records_of(layer: Any, x: Values, first: Any, sizes: list[int]) -> list[list[Values]]:
    """PyTorch does not show its gates. For each kind of record, a tensor for each direction of each layer."""
    runs, directions = [], 1 + layer.bidirectional
    for run, (of_input, of_state, *biases) in enumerate(layer.all_weights):
        biases, states, steps = biases or [0, 0], [one[run] for one in first], {}
        for time in range(STEPS)[:: -1 if run % directions else 1]:
            terms = x[time] @ of_input.T + biases[0], states[0] @ of_state.T + biases[1]
            record = (lstm_record if layer.mode == "LSTM" else gru_record)(*terms, *states)
            reached = torch.arange(BATCH)[:, None] < sizes[time]
            states = [torch.where(reached, new, old) for new, old in zip(record[4:], states, strict=False)]
            steps[time] = record[:4] + states + [c.tanh() for c in states[1:]]
        runs.append([torch.stack(kind).detach() for kind in zip(*map(steps.get, range(STEPS)), strict=True)])
        if run % directions == directions - 1:
            x = torch.cat([one[4] for one in runs[-directions:]], -1)
            x = x * (torch.arange(BATCH) < torch.tensor(sizes)[:, None])[..., None]
    return [list(kind) for kind in zip(*runs, strict=True)]


def both(
    kind: str,
    layers: int = 1,
    two_way: bool = False,
    bias: bool = True,
    batch_first: bool = False,
    lengths: list[int] | None = None,
    zeros: bool = False,
    train: bool = True,
    **notes: Any,
) -> None:
    """With `zeros`, the first states and their gradients are null."""
    is_lstm, runs = kind == "LSTM", layers * (1 + two_way)
    layer = getattr(torch.nn, kind)(FEATURES, HIDDEN, layers, bias, bidirectional=two_way, dtype=torch.float64)
    for name, parameter in layer.named_parameters():
        parameter.data = drawn(name, *parameter.shape)
    x = drawn("x", STEPS, BATCH, FEATURES).requires_grad_()
    first = [(drawn(name, runs, BATCH, HIDDEN) * (not zeros)).requires_grad_() for name in "hc"[: 1 + is_lstm]]
    packed = torch.nn.utils.rnn.pack_padded_sequence(x, torch.tensor(lengths or [STEPS] * BATCH))
    y, last = layer(packed, tuple(first) if is_lstm else first[0])
    y, last, sizes = torch.nn.utils.rnn.pad_packed_sequence(y)[0], last if is_lstm else [last], packed[1].tolist()
    dy = drawn("dy", *y.shape)
    d_last = [drawn(f"d{at}", *one.shape) * (not zeros or not is_lstm) for at, one in enumerate(last)]
    dx, *rest = torch.autograd.grad([y, *last], [x, *first, *layer.parameters()], [dy, *d_last])
    records = records_of(layer, x, first, sizes)

    def laid_out(values: Values) -> Values:
        return (values.flatten(0, 1) if lengths else values.transpose(0, int(batch_first))).detach()

    def listed(tensors: Any, **layout: Any) -> list[Tensor]:
        return [given(one.detach(), **layout) for one in tensors]

    shared = {"hasBias": bias, "numLayers": layers, "batchFirst": batch_first, "tolerance": CLOSE}
    shared |= {"bidirectional" if is_lstm else "bidirection": two_way, "params": listed(layer.parameters())} | notes
    counts = given(sizes, "INT64") if lengths else None
    results = [(y if lengths else laid_out(y)).detach(), *(one.detach() for one in last), *records]
    case(
        kind,
        lambda *_: results,
        given(laid_out(x)),
        hx=None if zeros else listed(first) if is_lstm else listed(first)[0],
        batchSizes=counts,
        dropout=0.0,
        train=train,
        **({} if train else {f"{name}Out": None for name in RECORDS[kind]}),
        **shared,
    )
    if not train:
        return
    ncl: dict[str, Any] = {"format": "NCL"} if is_lstm else {}
    sequences = {} if lengths else ncl
    saved = [listed(one, **ncl) for one in records]
    shared |= {"dy": given(laid_out(dy), **sequences), "dxOut": out(**sequences), "dhPrevOut": out(**ncl)}
    if is_lstm:
        shared |= dict(zip(["i", "g", "f", "o", "h", "c", "tanhc"], saved, strict=True))
        shared |= {} if zeros else dict(zip(["dh", "dc"], listed(d_last, **ncl), strict=True))
        shared |= {"hx": listed(first, **ncl), "batchSizesOptional": counts, "dcPrevOut": out(**ncl)}
        shared |= {"dropout": 0.0, "train": True}
    else:
        shared |= dict(zip(RECORDS[kind], saved, strict=True)) | {"hx": listed(first)[0], "dh": listed(d_last)[0]}
    gradients = [laid_out(dx), *rest[: len(first)], rest[len(first) :]]
    # A narrower type would not hold the records, from which the gradients follow.
    shared["skip"] = () if zeros else "types"
    case("LstmBackward" if is_lstm else "GRUBackward", lambda *_: gradients, given(laid_out(x), **sequences), **shared)


for kind in RECORDS:
    both(kind)
    both(kind, layers=2, two_way=True, batch_first=True)
    both(kind, layers=2, bias=False, zeros=True)
    both(kind, two_way=True, train=False)
both("LSTM", layers=2, two_way=True, lengths=[3, 1])

X, STATE, RECORD = rand(3, 2, 1, format="NCL"), rand(1, 2, 2, format="NCL"), rand(3, 2, 2, format="NCL")
SIZES = given([2, 2, 1], "INT64")
PLAIN: dict[str, Any] = {"input": X, "hasBias": False, "numLayers": 1, "batchFirst": False}
LSTM = PLAIN | {"params": [rand(8, 1), rand(8, 2)], "bidirectional": False, "dropout": 0.0, "train": True}
GRU = PLAIN | {"params": [rand(6, 1), rand(6, 2)], "bidirection": False}
FORWARD = {"output": RECORD, "hy": STATE, "dropout": 0.0, "train": True}
BACKWARD = {"dy": RECORD, "dh": STATE, "dxOut": X, "dhPrevOut": STATE}
CALLS = {
    "LSTM": LSTM | FORWARD | {"cy": STATE} | {f"{name}Out": [RECORD] for name in RECORDS["LSTM"]},
    "GRU": GRU | FORWARD | {f"{name}Out": [RECORD] for name in RECORDS["GRU"]},
    "LstmBackward": LSTM
    | BACKWARD
    | {"hx": [STATE, STATE], "dcPrevOut": STATE, "dparamsOut": LSTM["params"]}
    | {name: [RECORD] for name in [*"igfohc", "tanhc"]},
    "GRUBackward": GRU
    | BACKWARD
    | {"hx": STATE, "dparamsOut": GRU["params"]}
    | {name: [RECORD] for name in RECORDS["GRU"]},
}


def refused(operator: str, says: str, **changes: Any) -> None:
    refusal(operator, says=says, **(CALLS[operator] | changes))


for operator in CALLS:
    refused(operator, "input", of="BF16")
    refused(operator, "dimensions", input=rand(6, 1))
    refused(operator, "params", hasBias=True, status=NULL if operator == "LstmBackward" else 161002)
    refused(operator, "numLayers", numLayers=-1, status=NULL if operator == "LstmBackward" else 161002)
for operator in RECORDS:
    refused(operator, "hOut", hOut=None, status=NULL)
    refused(operator, "hOut", hOut=[RECORD, RECORD])
    refused(operator, "hy", hy=RECORD)
    refused(operator, "output", output=rand(2, 3, 2))
refused("LSTM", "hx", hx=[STATE])
refused("LSTM", "multiple", input=rand(5, 1), batchSizes=SIZES)
refused("LSTM", "batchSizes", input=rand(6, 1), batchSizes=given([2, 2, 1], "INT32"))
refused("LstmBackward", "format", dh=rand(1, 2, 2))
refused("LstmBackward", "dparamsOut", dparamsOut=[rand(8, 2), rand(8, 2)])
refused("LstmBackward", "no kernel", soc=P310P, status=PLANNING)
refused("GRUBackward", "params", params=[rand(6, 2), rand(6, 2)], status=PLANNING)
for operator in ("GRU", "GRUBackward"):
    refused(operator, "packed", batchSizes=SIZES)
    refused(operator, "no kernel", soc=P950, status=PLANNING)


def cell(of_input: Values, of_state: Any, c: Values, input_bias: Any, state_bias: Any) -> Any:
    i, g, f, o, h, c, _ = lstm_record(of_input, of_state + (0 if input_bias is None else input_bias + state_bias), 0, c)
    return h, c, torch.cat([i, f, g, o], -1)


GATES, CELLS, BIAS = rand(3, 8), rand(3, 2), rand(8)
case("ThnnFusedLstmCell", cell, GATES, GATES, CELLS, tolerance=CLOSE)
case("ThnnFusedLstmCell", cell, GATES, GATES, CELLS, BIAS, BIAS, tolerance=CLOSE)
refusal("ThnnFusedLstmCell", GATES, GATES, CELLS, BIAS, None, CELLS, CELLS, status=NULL, says="hiddenBias")
refusal("ThnnFusedLstmCell", GATES, GATES, rand(3, 3), None, None, CELLS, CELLS, says="inputGates")
refusal("ThnnFusedLstmCell", GATES, GATES, CELLS, None, None, CELLS, CELLS, of="BF16")

sums, cx = drawn("sums", 3, 8).requires_grad_(), drawn("cx", 3, 2).requires_grad_()
hy, cy, storage = cell(sums, 0, cx, None, None)
slopes = [drawn("dh", 3, 2), drawn("dc", 3, 2)]
d_sums, d_cx = torch.autograd.grad([hy, cy], [sums, cx], slopes)
inputs: list[Tensor] = [given(one.detach()) for one in (*slopes, cx, cy, storage)]
case("ThnnFusedLstmCellBackward", lambda *_: (d_sums, d_cx, d_sums.sum(0)), *inputs, True, tolerance=CLOSE)
unused = out(shape=[1])
case("ThnnFusedLstmCellBackward", lambda *_: (d_sums, d_cx, None), *inputs, False, gradBiasOut=unused, tolerance=CLOSE)
refusal("ThnnFusedLstmCellBackward", CELLS, CELLS, CELLS, CELLS, GATES, True, GATES, CELLS, CELLS, says="gradBiasOut")
refusal("ThnnFusedLstmCellBackward", CELLS, CELLS, CELLS, CELLS, GATES, True, GATES, CELLS, BIAS, of="BF16")
