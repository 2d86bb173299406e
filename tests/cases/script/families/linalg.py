"""Products with vectors, distances and decompositions."""

from typing import Any

import torch

from kit import P310P, P950, case, given, out, rand, refusal

UNPLANNABLE = 561103
CLOSE = {"rtol": 1e-5, "atol": 1e-6}
PAIR, THREE = given([1, 2]), given([3, 0, 1])
TABLE = given([[1, 2, 3], [4, 5, 6]])
UNSET = given([torch.nan, torch.inf])


def addr(x: torch.Tensor, a: torch.Tensor, b: torch.Tensor, beta: Any, alpha: Any) -> torch.Tensor:
    return torch.addr(x, a, b, beta=1 if beta is None else beta, alpha=1 if alpha is None else alpha)


case("Addr", addr, TABLE, PAIR, THREE, 2, 3)
case("Addr", addr, rand(3), rand(2), THREE, None, 0.5, soc=P950)
case("Addr", addr, UNSET, PAIR, PAIR, 0, None)
case("Addr", addr, given([[0, 1], [0, 0]]), given([0, 1]), given([1, 0]), True, True, of="BOOL", skip="types")
refusal("Addr", TABLE, PAIR, THREE, 0.5, None, of="INT32", says="betaOptional is of type")
refusal("Addr", TABLE, PAIR, THREE, None, True, says="alphaOptional is of type")
refusal("Addr", TABLE, PAIR, PAIR, None, None, says="self")
refusal("Addr", THREE, PAIR, THREE, None, None, says="it must be [2, 3]")


def addmv(x: torch.Tensor, matrix: torch.Tensor, vector: torch.Tensor, alpha: Any, beta: Any, _: int) -> torch.Tensor:
    return torch.addmv(x, matrix, vector, alpha=alpha, beta=beta)


case("Addmv", addmv, PAIR, TABLE, THREE, 2, 3, 0)
case("Addmv", addmv, rand(1), rand(2, 3), rand(3), 0.5, 1, 0)
case("Addmv", addmv, rand(), TABLE, THREE, 1, 1, 0)
case("Addmv", addmv, UNSET, TABLE, THREE, 1, 0, 0)
case("Addmv", addmv, PAIR, TABLE, THREE, 0, 2, 0)
case("Addmv", addmv, PAIR, rand(2, 0), rand(0), 1, 2, 0)
refusal("Addmv", PAIR, TABLE, PAIR, 1, 1, cubeMathType=0, says="vec has shape")
refusal("Addmv", PAIR, TABLE, THREE, 0.5, 1, cubeMathType=0, of="INT32", says="cannot hold")
refusal("Addmv", PAIR, TABLE, THREE, 1, 1, cubeMathType=0, soc=P310P, says="1 or 2")


def addbmm(x: torch.Tensor, a: torch.Tensor, b: torch.Tensor, beta: Any, alpha: Any, _: int) -> torch.Tensor:
    return (beta * x if beta else 0) + alpha * (a @ b).sum(0)


LEFT, RIGHT = given([[[1, 2], [0, 1]], [[3, 1], [2, 2]]]), given([[[1, 0, 2], [2, 1, 1]], [[0, 1, 3], [1, 1, 0]]])
case("Addbmm", addbmm, TABLE, LEFT, RIGHT, 2, 0.5, 0)
case("Addbmm", addbmm, THREE, given([[[1, 2], [0, 1]]]), RIGHT, 1, 1, 0)
case("Addbmm", addbmm, UNSET, LEFT, LEFT, 0, 1, 0)
case("Addbmm", addbmm, TABLE, rand(2, 2, 0), rand(2, 0, 3), 2, 1, 0)
refusal("Addbmm", TABLE, RIGHT, RIGHT, 1, 1, cubeMathType=0, says="columns")
refusal("Addbmm", THREE, LEFT, RIGHT, 1, 1, cubeMathType=0, says="it must be [2, 3]")

case("Trace", torch.trace, TABLE)
case("Trace", torch.trace, given([[100, 1], [2, 100], [3, 4]]), of="INT8", out=out("INT64"))
case("Trace", torch.trace, rand(0, 2))
refusal("Trace", rand(2), rand(), says="exactly 2")
refusal("Trace", TABLE, rand(), of="INT32", says="out is of type")
case("LinalgCross", lambda a, b, _: torch.linalg.cross(a, b[None]), TABLE, THREE, -1)
case("LinalgCross", lambda a, b, dim: torch.linalg.cross(a, b, dim=dim), rand(3, 2), rand(3, 1), 0)
refusal("LinalgCross", TABLE, TABLE, 0, says="must be 3")
refusal("LinalgCross", THREE, TABLE, 0, says="it must be [2, 3]")


def cdist_gradient(grad: torch.Tensor, a: torch.Tensor, b: torch.Tensor, _: torch.Tensor, p: float) -> torch.Tensor:
    a = a.clone().requires_grad_()
    return torch.autograd.grad(torch.cdist(a, b, torch.inf if p < 0 else p), a, grad)[0]


FIRST, SECOND = torch.tensor([[[1.0, 2], [4, -2]]]), torch.tensor([[[1.0, 2], [0, 2], [-2, 6]]])
for p in (2.0, 0.0, 1.0, 0.5, 3.0, torch.inf):
    case("Cdist", lambda a, b, p, _: torch.cdist(a, b, p), rand(2, 2, 3), rand(4, 3), p, 2)
    case("Pdist", torch.pdist, given([[1, 2], [4, -2], [1, 0], [1, 2]]), p)
    points = given(FIRST), given(SECOND), given(torch.cdist(FIRST, SECOND, p))
    case("CdistBackward", cdist_gradient, rand(1, 2, 3), *points, -1.0 if p == torch.inf else p, tolerance=CLOSE)
case("Cdist", lambda a, b, p, _: torch.cdist(a, b, p), rand(2, 0), rand(3, 0), 1.0, 0)
refusal("Cdist", rand(2, 2), rand(2, 2), 2.0, 0, says="compute_mode is 0")
refusal("Cdist", rand(2, 2), rand(2, 3), 1.0, 0, says="x2 has shape")
refusal("Cdist", rand(2, 2), rand(2, 2), -1.0, 0, says="p is -1")
refusal("Cdist", rand(2, 2), rand(3, 2), 1.0, 0, status=UNPLANNABLE)
refusal("CdistBackward", rand(2, 2), rand(2, 2), rand(3, 2), rand(2, 2), 1.0, says="cdist has shape")
refusal("CdistBackward", rand(2, 2), rand(2, 2), rand(2, 2), rand(2, 2), -2.0, says="p is -2")
case("Pdist", torch.pdist, rand(3, 0), 2.0)
refusal("Pdist", rand(4, 2), 2.0, rand(4), says="it must be [6]")
refusal("Pdist", rand(2, 2), torch.nan, rand(1), says="p is NaN")
case("PdistForward", torch.pdist, rand(3, 4), 2.0)
refusal("PdistForward", rand(2, 2), None, rand(1), status=UNPLANNABLE)

SINGULAR, EXCHANGE = given([[1, 2], [2, 4]]), given([[0, 2], [1, 3]])
case("Inverse", torch.inverse, rand(2, 3, 3), tolerance=CLOSE)
case("Inverse", torch.inverse, EXCHANGE)
case("Inverse", torch.inverse, rand(3, 3), of="COMPLEX64", tolerance=CLOSE)
refusal("Inverse", rand(2, 3), says="must be equal")
refusal("Inverse", rand(2), says="at least 2")
refusal("Inverse", rand(2, 2), out("INT32"), says="cannot hold")
for matrices in (rand(4, 3, 3), SINGULAR, EXCHANGE):
    case("Slogdet", torch.slogdet, matrices, tolerance=CLOSE)
    case("Logdet", torch.logdet, matrices, tolerance=CLOSE)
case("Slogdet", torch.slogdet, rand(3, 3), of="COMPLEX64", logOut=out("COMPLEX64"), tolerance=CLOSE)
case("Logdet", torch.logdet, rand(3, 3), of="COMPLEX64", tolerance=CLOSE)
refusal("Slogdet", rand(2, 2), out("COMPLEX64", []), out("FLOAT", []), of="COMPLEX64", says="cannot hold")
refusal("Slogdet", rand(2, 3), rand(), rand(), says="must be equal")
refusal("Logdet", rand(2, 2), says="it must be []")

# The other triangle is not that of a symmetric matrix, and must be ignored.
DEFINITE = torch.tensor([[[4.0, 9, 9], [2, 10, 9], [-2, 5, 7]], [[2, 0, 0], [1, 2, 0], [0, 1, 2]]])
case("LinalgCholesky", lambda x, _: torch.linalg.cholesky(x), given(DEFINITE), False)
case("LinalgCholesky", lambda x, _: torch.linalg.cholesky(x.mT).mT, given(DEFINITE.mT), True)
refusal("LinalgCholesky", rand(2, 3), False, says="must be equal")
refusal("LinalgCholesky", rand(2, 2), False, of="DOUBLE")
refusal("LinalgCholesky", rand(2, 2), False, soc=P310P)


def qr(x: torch.Tensor, mode: int) -> Any:
    return torch.linalg.qr(x, ["reduced", "complete", "r"][mode])


for mode in range(3):
    case("LinalgQr", qr, rand(2, 3, 2), mode, tolerance=CLOSE)
case("LinalgQr", qr, rand(2, 3), 0, tolerance=CLOSE)
case("LinalgQr", qr, rand(3, 3), 0, of="COMPLEX64", tolerance=CLOSE)
case("LinalgQr", qr, rand(2, 0), 1)
refusal("LinalgQr", rand(3, 2), 1, rand(3, 2), rand(3, 2), says="it must be [3, 3]")
refusal("LinalgQr", rand(2, 2), 0, None, rand(2, 2), status=UNPLANNABLE)
case("Qr", lambda x, _: qr(x, 0), rand(4, 3), True, tolerance=CLOSE)
case("Qr", lambda x, _: qr(x, 1), given([[0, 1], [0, 2], [0, 2]]), False, tolerance=CLOSE)
refusal("Qr", rand(2), True, rand(2), rand(2), says="2 to 8")
refusal("Qr", None, True, rand(2, 2), rand(2, 2), status=UNPLANNABLE, says="self is null")


def svd(x: torch.Tensor, full: bool, has_vectors: bool) -> Any:
    """The sign of each pair of vectors is free, and aclsim makes the largest element of `v` positive."""
    u, sigma, v = torch.svd(x, some=not full)
    depth = sigma.shape[-1]
    signs = v.gather(-2, v.abs().argmax(-2, keepdim=True)).sgn().conj()[..., :depth]
    u, v = (torch.cat([side[..., :depth] * signs, side[..., depth:]], -1) for side in (u, v))
    return (sigma.to(x.dtype), u, v) if has_vectors else (sigma, None, None)


DETERMINED = torch.tensor([True, True, False])
case("Svd", svd, rand(2, 4, 3), False, True, tolerance=CLOSE)
case("Svd", svd, rand(2, 3), True, True, v=out(compared=DETERMINED), tolerance=CLOSE)
case("Svd", svd, rand(3, 2), False, True, of="COMPLEX64", tolerance=CLOSE)
case("Svd", svd, rand(2, 3), False, True, of="COMPLEX64", tolerance=CLOSE)
case("Svd", svd, SINGULAR, False, False, u=out(shape=[0]), v=out(shape=[0]), tolerance=CLOSE)
refusal("Svd", rand(3, 2), True, True, rand(2), rand(3, 2), rand(2, 2), says="it must be [3, 3]")
refusal("Svd", rand(2, 2), True, False, rand(2), of="FLOAT16")
