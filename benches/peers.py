"""Each peer's ways to do a workload. The fastest of them stands for the peer."""

# The peers are installed only where the benchmark runs.
# mypy: disable-error-code="import-not-found, import-untyped"

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import onnx
import onnxruntime
import tensorflow as tf
import torch

from contestant import Operands, PythonCall
from workloads import Operator

VERSIONS = {
    "NumPy": np.__version__,
    "PyTorch": torch.__version__,
    "ONNX Runtime": onnxruntime.__version__,
    "TensorFlow": tf.__version__,
}

Spellings = Iterator[tuple[str, Callable[[], Any]]]


def use_threads(threads: int) -> None:
    torch.set_num_threads(threads)
    tf.config.threading.set_intra_op_parallelism_threads(threads)


def numpy_spellings(operands: Operands) -> Spellings:
    workload, table, index, out = operands.workload, operands.table, operands.index, operands.out
    if workload.operator is Operator.GATHER:
        yield "take_along_axis", partial(np.take_along_axis, table, index, workload.dim)
    elif workload.operator is Operator.GATHER_V3 and not workload.batch_dims:
        # The default mode checks the indices by way of a temporary output.
        yield "take", partial(table.take, index, workload.dim, out, "clip")
        if not table.flags.c_contiguous and workload.dim == 0:
            yield "indexing", lambda: table[index]
    elif workload.operator is Operator.GATHER_V3 and workload.dim == 1:
        rows, starts = table.reshape(-1, *table.shape[2:]), np.arange(len(table))[:, None] * table.shape[1]
        yield "take", lambda: rows.take(index + starts, 0, out, "clip")


def torch_spellings(operands: Operands) -> Spellings:
    workload, dim = operands.workload, operands.workload.dim
    table, index, out = (torch.from_numpy(array) for array in (operands.table, operands.index, operands.out))
    if workload.operator is Operator.EMBEDDING_DENSE_BACKWARD:
        backward = torch.ops.aten.embedding_dense_backward
        yield "embedding_dense_backward", partial(backward, table, index, workload.rows, -1, False)
        yield "index_add_", lambda: out.zero_().index_add_(0, index, table)
        return
    only_spellings = {
        Operator.GATHER: ("gather", partial(torch.gather, table, dim, index, out=out)),
        Operator.SCATTER: ("scatter_", partial(out.scatter_, dim, index, table)),
        Operator.SCATTER_ADD: ("scatter_add_", partial(out.scatter_add_, dim, index, table)),
        Operator.INDEX_ADD: ("index_add_", partial(out.index_add_, dim, index, table)),
    }
    if workload.operator is Operator.INDEX_ADD:
        yield "scatter_add_", partial(out.scatter_add_, dim, index[:, None].expand(table.shape), table)
    if workload.operator in only_spellings:
        yield only_spellings[workload.operator]
        return
    flat_out = out.flatten(dim, dim + index.dim() - workload.batch_dims - 1)
    if index.dim() == 1:
        yield "index_select", partial(torch.index_select, table, dim, index, out=out)
    elif not workload.batch_dims:
        yield "index_select", lambda: torch.index_select(table, dim, index.reshape(-1), out=flat_out)
    elif dim == 1:
        rows, starts = table.flatten(0, 1), torch.arange(len(table))[:, None] * table.shape[1]
        yield "index_select", lambda: torch.index_select(rows, 0, (index + starts).view(-1), out=out.flatten(0, 1))
    if index.dim() == workload.batch_dims + 1:
        # `gather` uses threads on some shapes where `index_select` does not.
        shape = [length if axis < workload.batch_dims or axis == dim else 1 for axis, length in enumerate(out.shape)]
        yield "gather", partial(torch.gather, table, dim, index.view(shape).expand(out.shape), out=out)


def onnx_spellings(operands: Operands) -> Spellings:
    workload = operands.workload
    arrays = {"table": operands.table, "index": operands.index, "out": operands.out}
    attributes = {"axis": workload.dim}
    if workload.operator is Operator.GATHER:
        name = "GatherElements"
    elif workload.operator is Operator.GATHER_V3 and not workload.batch_dims:
        name = "Gather"
    elif workload.operator is Operator.GATHER_V3 and workload.batch_dims == workload.dim:
        name, attributes, arrays["index"] = "GatherND", {"batch_dims": workload.dim}, operands.index[..., None]
    else:
        return
    *inputs, output = (
        onnx.helper.make_tensor_value_info(key, onnx.helper.np_dtype_to_tensor_dtype(array.dtype), array.shape)
        for key, array in arrays.items()
    )
    node = onnx.helper.make_node(name, ["table", "index"], ["out"], **attributes)
    graph = onnx.helper.make_graph([node], name, inputs, [output])
    model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 18)], ir_version=9)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = operands.threads
    session = onnxruntime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])
    binding = session.io_binding()
    for key, array in arrays.items():
        bind = binding.bind_output if key == "out" else binding.bind_input
        bind(key, "cpu", 0, array.dtype, array.shape, array.ctypes.data)
    yield name, partial(session.run_with_iobinding, binding)


def tensorflow_call(operands: Operands) -> PythonCall:
    workload, axis = operands.workload, tf.constant(operands.workload.dim)
    table = tf.experimental.dlpack.from_dlpack(operands.table.__dlpack__())
    index = tf.experimental.dlpack.from_dlpack(operands.index.__dlpack__())
    call = partial(tf.raw_ops.GatherV2, params=table, indices=index, axis=axis, batch_dims=workload.batch_dims)
    return PythonCall("TensorFlow", "gather", operands, call)


def peers(operands: Operands) -> list[PythonCall]:
    """Only NumPy and PyTorch take strided views."""
    libraries = {"NumPy": numpy_spellings, "PyTorch": torch_spellings}
    if operands.workload.is_dense:
        libraries["ONNX Runtime"] = onnx_spellings
    calls = [
        PythonCall(name, spelling, operands, call)
        for name, spellings in libraries.items()
        for spelling, call in spellings(operands)
    ]
    if operands.workload.is_dense and operands.workload.operator is Operator.GATHER_V3:
        calls.append(tensorflow_call(operands))
    return calls
