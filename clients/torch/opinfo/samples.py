"""Chooses entries and samples, and copies a sample to a device."""

import random
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

import numpy
from torch.testing._internal import common_methods_invocations as database
from torch.utils._pytree import tree_map

import torch

DTYPES = {
    "float": torch.float32,
    "float16": torch.float16,
    "bf16": torch.bfloat16,
    "int64": torch.int64,
    "gradient": torch.float32,
}

# The database restores the generator around a random operator, which would hide that it drew from it.
database.wrapper_set_seed = lambda function, *arguments, **options: function(*arguments, **options)


@dataclass(frozen=True)
class Job:
    entry: Any
    mode: str


def jobs(patterns: list[str], modes: list[str]) -> list[Job]:
    """Each entry with a matching name, in each of these modes that the CPU has for it."""
    entries = [it for it in database.op_db if any(fnmatchcase(it.full_name, pattern) for pattern in patterns)]
    return [Job(entry, mode) for mode in modes for entry in entries if _runs_on_cpu(entry, mode)]


def _runs_on_cpu(entry: Any, mode: str) -> bool:
    dtypes = entry.supported_backward_dtypes("cpu") if mode == "gradient" else entry.supported_dtypes("cpu")
    return DTYPES[mode] in dtypes


def evenly_spaced(job: Job, count: int) -> list[tuple[int, Any]]:
    """With their numbers, and the same in every run. The first and the last are among them."""
    random.seed(0)
    numpy.random.seed(0)
    torch.default_generator.manual_seed(0)
    every = list(enumerate(job.entry.sample_inputs_func(job.entry, "cpu", DTYPES[job.mode], job.mode == "gradient")))
    if len(every) <= count:
        return every
    return [every[step * (len(every) - 1) // (count - 1)] for step in range(count)]


def copied(job: Job, sample: Any, device: str, widen: bool = False) -> tuple[list[Any], dict[str, Any]]:
    """The sample's arguments, with their strides and offsets. `widen` turns the mode's dtype into FLOAT."""

    def copy(value: Any) -> Any:
        if isinstance(value, torch.Tensor):
            return _copied_tensor(value, device, copy(value.dtype))
        if isinstance(value, torch.dtype):
            return torch.float32 if widen and value == DTYPES[job.mode] else value
        return device if isinstance(value, str | torch.device) and str(value) == "cpu" else value

    def is_leaf(value: Any) -> bool:
        return isinstance(value, torch.Size)

    arguments, options = tree_map(copy, ([sample.input, *sample.args], dict(sample.kwargs)), is_leaf=is_leaf)
    if job.entry.name == "tensor_split":
        # PyTorch wants these on the CPU, whatever the device.
        arguments[1] = sample.args[0]
    if job.entry.is_factory_function:
        options["device"] = device
    return arguments, options


def _copied_tensor(tensor: torch.Tensor, device: str, dtype: torch.dtype) -> torch.Tensor:
    plain = tensor.detach().resolve_conj().resolve_neg()
    storage = torch.empty(0, dtype=plain.dtype).set_(plain.untyped_storage()).to(dtype, copy=True).to(device)
    view = storage.as_strided(plain.shape, plain.stride(), plain.storage_offset())
    return view.detach().requires_grad_(tensor.requires_grad)


def described(sample: Any) -> str:
    def brief(value: Any) -> Any:
        if not isinstance(value, torch.Tensor):
            return value
        strides = "" if value.layout != torch.strided or value.is_contiguous() else f" by {value.stride()}"
        return f"{str(value.dtype).removeprefix('torch.')}{list(value.shape)}{strides}"

    arguments, options = tree_map(brief, ([sample.input, *sample.args], dict(sample.kwargs)))
    return ", ".join([*map(str, arguments), *(f"{name}={value}" for name, value in options.items())])
