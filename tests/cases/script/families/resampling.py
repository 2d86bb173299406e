"""Resizes, grids and their gradients."""

from functools import partial
from typing import Any

import torch
from torch.nn import functional

from kit import P310B, P310P, P910, P950, case, given, out, rand, refusal

UNPLANNABLE = 561103
FORMATS = {1: "NCL", 2: "NCHW", 3: "NCDHW"}
LAST = {2: "NHWC", 3: "NDHWC"}
# Positions are found in FLOAT, as on the card.
ULPS = 32

aten = torch.ops.aten


class Resize:
    """An operator with its gradient, and PyTorch's function of the same arguments."""

    def __init__(self, name: str, count: int, oracle: str, *, aligns: bool, backward: str = "Backward") -> None:
        self.name, self.count, self.oracle, self.aligns = f"Upsample{name}", count, oracle, aligns
        self.backward = self.name.removesuffix("V2") + backward

    def options(self, align: bool, scales: Any) -> list[Any]:
        unset = -1.0 if self.name == "UpsampleLinear1d" else 0.0
        return [align] * self.aligns + list(scales or [unset] * self.count)

    def resized(self, x: torch.Tensor, size: Any, *options: Any, last: bool = False, heeds: bool = True) -> Any:
        scales = [scale if scale > 0 and heeds else None for scale in options[self.aligns :]]
        result = getattr(aten, self.oracle)(x.movedim(-1, 1) if last else x, size, *options[: self.aligns], *scales)
        return result.movedim(1, -1) if last else result

    def gradient(self, dy: torch.Tensor, size: Any, shape: Any, *options: Any, last: bool, heeds: bool) -> Any:
        shape = [shape[0], *shape[2:], shape[1]] if last and self.count == 3 else shape
        x = torch.zeros(shape, dtype=dy.dtype, requires_grad=True)
        return torch.autograd.grad(self.resized(x, size, *options, last=last, heeds=heeds), x, dy)[0]

    def shape(self, lengths: Any, last: bool) -> list[int]:
        channels = 2 if last or self.count < 3 else 1
        return [1, *lengths, channels] if last else [1, channels, *lengths]

    def forward(
        self,
        old: Any,
        new: Any,
        scales: Any = None,
        align: bool = False,
        last: bool = False,
        heeds: bool = True,
        **rest: Any,
    ) -> None:
        layout = (LAST if last else FORMATS)[self.count]
        formula, x = partial(self.resized, last=last, heeds=heeds), rand(*self.shape(old, last), format=layout)
        ulps = ULPS if self.aligns else 0
        case(self.name, formula, x, new, *self.options(align, scales), out=out(format=layout), ulps=ulps, **rest)

    def back(
        self,
        old: Any,
        new: Any,
        scales: Any = None,
        align: bool = False,
        last: bool = False,
        heeds: bool = True,
        **rest: Any,
    ) -> None:
        layout = (LAST if last else FORMATS)[self.count]
        formula, dy = partial(self.gradient, last=last, heeds=heeds), rand(*self.shape(new, last), format=layout)
        shape = self.shape(old, last)
        shape = [1, shape[-1], *old] if last and self.count == 3 else shape
        is_out = self.count == 1 or any(part in self.backward for part in ("Bilinear", "AA", "Exact2d"))
        outputs = {"out" if is_out else "gradInput": out(format=layout)}
        options = self.options(align, scales or [0.0] * self.count)
        case(self.backward, formula, dy, new, shape, *options, ulps=ULPS, **outputs, **rest)

    def refuse(self, old: Any, new: Any, scales: Any = None, result: Any = None, **rest: Any) -> None:
        x, y = (rand(*self.shape(lengths, False), format=FORMATS[self.count]) for lengths in (old, result or new))
        refusal(self.name, x, new, *self.options(False, scales), y, **rest)

    def refuse_back(self, old: Any, new: Any, scales: Any = None, found: Any = None, **rest: Any) -> None:
        dx, dy = (rand(*self.shape(lengths, False), format=FORMATS[self.count]) for lengths in (old, found or new))
        options = self.options(False, scales or [0.0] * self.count)
        refusal(self.backward, dy, new, self.shape(old, False), *options, dx, **rest)


NEAREST = [
    Resize(f"Nearest{count}d{form}", count, f"upsample_nearest{count}d", aligns=False)
    for count, form in [(1, "V2"), (2, "V2"), (3, "")]
]
EXACT = [Resize(f"NearestExact{n}d", n, f"_upsample_nearest_exact{n}d", aligns=False) for n in (1, 2, 3)]
LINEAR = Resize("Linear1d", 1, "upsample_linear1d", aligns=True)
BILINEAR = Resize("Bilinear2d", 2, "upsample_bilinear2d", aligns=True, backward="BackwardV2")
TRILINEAR = Resize("Trilinear3d", 3, "upsample_trilinear3d", aligns=True)
BICUBIC = Resize("Bicubic2d", 2, "upsample_bicubic2d", aligns=True)
SMOOTH = [
    Resize("Bilinear2dAA", 2, "_upsample_bilinear2d_aa", aligns=True),
    Resize("Bicubic2dAA", 2, "_upsample_bicubic2d_aa", aligns=True, backward="Grad"),
]

for resize in [*NEAREST, *EXACT, LINEAR, BILINEAR, TRILINEAR, BICUBIC, *SMOOTH]:
    old, new, scaled, factors = (each[-resize.count :] for each in ([2, 5, 3], [3, 2, 5], [3, 3, 5], [1.7, 0.7, 1.9]))
    for run, refuse in [(resize.forward, resize.refuse), (resize.back, resize.refuse_back)]:
        run(old, new)
        # The kernel for DOUBLE and UINT8 ignores the scales.
        run(old, scaled, factors, skip="types" if resize in NEAREST[:2] else ())
        run(new, old, soc=None if resize is TRILINEAR else P950)
        if resize.aligns:
            run(old, new, align=True)
            run(old, [1] * resize.count, align=True)
        if resize.count == 3 or resize in (NEAREST[1], BILINEAR):
            run(old, new, last=True)
        refuse(old, new, of="COMPLEX64", says="type")
    resize.refuse(old, [0] * resize.count, result=old, says="outputSize" if resize is not NEAREST[0] else None)
    resize.refuse(old, new, result=old, says="out has shape", status=UNPLANNABLE if resize in EXACT[:2] else 161002)
    resize.refuse_back(old, new, found=old, says="has shape")

NEAREST[1].forward([2, 3], [3, 5], [1.7, 1.9], heeds=False, soc=P910)
NEAREST[1].back([2, 3], [3, 5], [1.7, 1.9], heeds=False, soc=P910)
NEAREST[1].forward([5, 3], [3, 5], [0.7, 1.9], heeds=False, of="DOUBLE", skip="types")
EXACT[1].forward([2, 3], [3, 2], last=True)
BILINEAR.forward([2, 3], [3, 5], [1.7, 1.9], heeds=False, soc=P310P)
BILINEAR.forward([2, 3], [3, 5], [1.0, 1.0], heeds=False)
BILINEAR.back([2, 3], [3, 5], [1.7, 1.9], heeds=False, soc=P910)
BILINEAR.back([2, 2], [2, 2], soc=P910, warns="undocumented")
BICUBIC.forward([2, 3], [3, 2], last=True, soc=P950)
BICUBIC.back([2, 3], [3, 2], last=True, soc=P950)
LINEAR.refuse([2], [4], [0.0], says="scale is 0")
LINEAR.refuse([2], [4], [3.0], says="must take the length 2 to 4")
LINEAR.refuse_back([1], [501], says="grow 500")
LINEAR.refuse_back([2], [4], soc=P310P)
BILINEAR.refuse([2, 2], [4, 4], [-1.0, 2.0], says="scalesH")
BILINEAR.refuse([2, 2], [4, 4], of="DOUBLE", says="format")
BILINEAR.refuse_back([2, 2], [4, 4], soc=P310B)
BICUBIC.refuse([2, 2], [4, 4], [2.0, 3.0], says="scalesW")
EXACT[2].refuse([1, 1, 2], [1, 1, 4], [1.0, 1.0, 3.0], says="scalesW")
for resize in SMOOTH:
    resize.refuse([1, 51], [1, 1], says="shrink 50")
for resize in [*SMOOTH, *EXACT]:
    resize.refuse_back([1] * resize.count, [1] * (resize.count - 1) + [51], says="grow 50")

FIRST_BILINEAR = Resize("Bilinear2d", 2, "upsample_bilinear2d", aligns=True)
FIRST_BILINEAR.back([2, 3], [3, 5], [1.7, 1.9], heeds=False)
FIRST_BILINEAR.back([2, 3], [3, 5], [1.7, 1.9], soc=P950)
FIRST_BILINEAR.back([3, 2], [2, 3], align=True, last=True)
FIRST_BILINEAR.refuse_back([2, 2], [4, 4], of="BF16", says="type")

LINE = rand(1, 2, 3, format="NCL")
case("UpsampleNearest1d", functional.interpolate, LINE, [5], out=out(format="NCL"), ulps=0)
case("UpsampleNearest1d", functional.interpolate, rand(0, 1, 2, format="NCL"), [3], out=out(format="NCL"))
refusal("UpsampleNearest1d", rand(1, 2, 3), [3], says="format")
refusal("UpsampleNearest1d", LINE, [4], status=UNPLANNABLE, says="out has shape")


def affine(theta: torch.Tensor, size: list[int], align: bool) -> torch.Tensor:
    return aten.affine_grid_generator(theta, size, align)


for align in (False, True):
    case("AffineGrid", affine, rand(2, 2, 3), [2, 1, 2, 3], align)
    case("AffineGrid", affine, rand(1, 3, 4), [1, 5, 2, 1, 3], align)
refusal("AffineGrid", rand(1, 2, 3), [1, 1, 2], False, says="size has 3")
refusal("AffineGrid", rand(1, 2, 3), [2, 1, 2, 2], False, says="theta has shape")
refusal("AffineGrid", rand(1, 2, 3), [1, 1, 2, 2], False, says="[1, 2, 2, 2]")
refusal("AffineGrid", rand(0, 2, 3), [0, 1, 2, 2], False, says="may be 0")


def sampled(x: torch.Tensor, grid: torch.Tensor, *modes: Any, last: bool = False) -> torch.Tensor:
    return (
        aten.grid_sampler(x.movedim(-1, 1), grid, *modes).movedim(1, -1) if last else aten.grid_sampler(x, grid, *modes)
    )


def sampled_backward(dy: torch.Tensor, x: torch.Tensor, grid: torch.Tensor, *rest: Any, last: bool = False) -> Any:
    inputs = [x.requires_grad_(), grid.requires_grad_()]
    gradients = torch.autograd.grad(sampled(*inputs, *rest[:3], last=last), inputs, dy)
    return [gradient if wanted else None for gradient, wanted in zip(gradients, rest[3], strict=True)]


IMAGE, GRID = rand(2, 2, 2, 3), rand(2, 1, 3, 2, low=-1.75, high=1.75)
VOLUME, POINTS = rand(1, 2, 2, 3, 2), rand(1, 1, 2, 3, 3, low=-1.5, high=1.5)
for name, image, grid, interpolations in [("GridSampler2D", IMAGE, GRID, 3), ("GridSampler3D", VOLUME, POINTS, 2)]:
    dy = rand(*image.shape[:2], *grid.shape[1:-1])
    for interpolation in range(interpolations):
        for padding, align in [(0, False), (1, True), (2, False), (2, True)]:
            modes = [interpolation, padding, align]
            case(name, sampled, image, grid, *modes)
            case(f"{name}Backward", sampled_backward, dy, image, grid, *modes, [True, True])
    refusal(name, image, grid, interpolations, 0, False, dy, says="interpolationMode")
    refusal(name, image, grid, 0, 3, False, dy, says="paddingMode")
    refusal(name, image, image, 0, 0, False, dy, says="grid has shape")
    refusal(name, image, grid, 0, 0, False, says="out has shape")
    refusal(f"{name}Backward", dy, image, grid, 0, 0, False, [True], image, grid, says="outputMask has 1")
    refusal(f"{name}Backward", dy, image, grid, 0, 0, False, [True, True], image, image, says="gridGrad has shape")
case("GridSampler2D", sampled, rand(1, 1, 1, 2), given([[[[0, 0], [9, 0], [-1, 1]]]]), 1, 2, True)
case(
    "GridSampler2DBackward",
    sampled_backward,
    rand(2, 2, 1, 3),
    IMAGE,
    GRID,
    0,
    0,
    False,
    [False, True],
    inputGrad=out(shape=IMAGE.shape),
)
CHANNELS_LAST = rand(1, 2, 3, 2, 2, format="NDHWC")
case("GridSampler3D", partial(sampled, last=True), CHANNELS_LAST, POINTS, 0, 0, False, out=out(format="NDHWC"))
refusal("GridSampler2D", IMAGE, GRID, 2, 0, False, rand(2, 2, 1, 3), of="DOUBLE", says="must be 0 or 1")
refusal("GridSampler2D", IMAGE, GRID, 2, 0, False, rand(2, 2, 1, 3), soc=P910, says="must be 0 or 1")
refusal("UpsampleBilinear2d", None, [1, 1], False, 0, 0, rand(1, 1, 1, 1), status=UNPLANNABLE, says="self is null")
