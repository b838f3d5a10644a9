"""The inventory: each limit that the docs or `--help` state, with a case on each side of it."""

from typing import Any, NamedTuple

from . import inputs
from .inputs import Make, text

AS_IT_IS = text(str)


class Limit(NamedTuple):
    name: str
    command: str  # after `proofcheck`, unless it starts with `python`. {} is the input, and {dir} a folder
    inside: Any  # None if another row covers this side
    past: Any
    refusal: str  # words of the message. With none, work goes on past the limit, by a coarser method
    make: Make = AS_IT_IS
    seconds: float = 1  # that the refusal may take


def parameters(statement: str, limits: dict[str, int], *corners: str) -> list[Limit]:
    """Each parameter one past its limit, and corners at which, between them, every one is at its limit."""
    command = f"{statement} {{}} --jobs 1"
    return [
        *(Limit(f"{statement}.corner{i}", command, corner, None, "") for i, corner in enumerate(corners, 1)),
        *(Limit(f"{statement}.{p}", command, None, f"{p}={most + 1}", f"{most:,}") for p, most in limits.items()),
    ]


def audit(name: str, command: str, inside: Any, past: Any, refusal: str, make: Make = AS_IT_IS) -> Limit:
    return Limit(name, f"{command} --jobs 1", inside, past, refusal, make)


def listing(entry: str, separator: str = ",") -> Make:
    """So many entries, in which # counts from 1."""
    return text(lambda count: separator.join(entry.replace("#", str(i + 1)) for i in range(count)))


PARAMETERS = [
    *parameters("lemma1", {"nu": 500}, "nu=500"),
    *parameters("lemma2", {"nu": 2000}, "nu=2000"),
    *parameters("lemma5", {"N": 100_000, "L": 16_000}, "N=100000 L=2", "N=8 L=16000"),
    *parameters("lemma6", {"n": 8192, "r": 8192, "N": 4096, "L": 1000}, "n=8192 r=8192 N=2", "N=4096", "L=1000"),
    *parameters("lemma7", {"d": 64, "D": 1024, "H": 256, "N": 1024}, "d=64", "D=1024", "H=256", "N=1024"),
    *parameters("lemma8", {"nu": 64, "nubar": 128, "k": 64, "N": 256}, "nu=64 nubar=128 k=64 N=256"),
    *parameters(
        "lemma9", {"nu": 64, "nubar": 64, "k": 64, "q": 256, "N": 256}, "nu=64 nubar=64 k=64 N=256", "q=256 N=256"
    ),
    *parameters("lemma10", {"N": 2**20, "L": 128}, "N=1048576", "N=16 L=128"),
    *parameters("lemma11", {"nu": 128, "N": 256, "L": 32}, "nu=128 N=256 L=32"),
    *parameters("lemma12", {"N": 2**20, "L": 128}, "N=1048576", "N=16 L=128"),
    *parameters("lemma13", {"N": 200, "L": 100}, "N=200 L=1"),
    *parameters("lemma15", {"m": 4}, "m=4"),
    *parameters("theorem1", {"d": 1000, "N": 10**18, "L": 10**9, "alpha": 1000}, "d=1000 N=1e18 L=1e9 alpha=1000"),
    *parameters("theorem2", {"N": 1000, "L": 1000}, "d=3 N=1000 L=1000"),
    *parameters("theorem3", {"n": 10**30, "d": 1000, "p": 1001}, "n=1e30 d=1000 p=1001"),
    *parameters("theorem4", {"K": 49, "rho": 1000, "n": 10**45}, "K=49", "rho=1000 n=1e45"),
    audit("lemma9.entries", "lemma9 nu={} nubar=8", 8, 9, "8 entries", listing("1")),
    audit("lemma9.monomials", "lemma9 nu={} nubar=46 k=8", "15,15,15", "15,15,16", "4,096"),
    audit("lemma9.scale", "lemma9 nu=1,1,1,1 k=8 nubar={}", 40, 41, "160"),
    audit("lemma12.degree", "lemma12 N=256 L={}", None, 65, "degree 128"),
    audit("lemma12.terms", "lemma12 'f=exp(xyz)' rho=4 N=4096 L={}", 22, 23, "2,500 terms"),
    audit("lemma13.pieces", "lemma13 N=140 L={}", 2, 3, "20,000"),
    audit("lemma13.inputs", "lemma13 d={}", 2, 3, "one or two"),
    audit("theorem2.inputs", "theorem2 d={}", None, 4, "3 variables"),
    audit("theorem4.words", "theorem4 d=2 K={}", 7, 8, "49"),
    audit("theorem4.inputs", "theorem4 d={}", 5, 6, "5 variables"),
    audit("series.inputs", "lemma3 f=x{} eps=1e-3", 5, 6, "5 variables"),
    audit("series.members", "lemma4 rho=2,2 eps=2^-{}", 445, 446, "100,000"),
    audit("series.degree", "lemma4 rho=2 eps=2^-{}", 6000, 6001, "6,000"),
    audit("parameter.entries", "proposition4 sides={}", 64, 65, "64 entries", listing("#")),
    audit("parameter.bits", "lemma5 b=2^{}", 99_999, 100_000, "100,000 bits"),
    audit("parameter.integer", "lemma13 d={}", None, 10**6 + 1, "1,000,000"),
    audit("sweep", "lemma14 B=1..{}", 10_000, 10_001, "10,000 points"),
]

TOGETHER = [
    audit("together.steps", "--paper {} long_sum", 2**17, 2**17 + 1, "131,072", inputs.long_sum),
    audit("together.units", "lemma6 n=64 r=64 N={}", 3584, 3585, "16,384"),
    audit("together.bits", "lemma6 n=15 L={}", 819, 820, "65,536"),
    audit("together.work", "lemma5 N=10000 L={}", 1734, 1735, "20,000,000"),
    audit("together.lemma5", "lemma5 {}", None, "N=100000 L=16000", "together"),
    audit("together.lemma9", "lemma9 {}", None, "nu=63,1 nubar=64 k=1 q=256 N=256", "together"),
]

APPROX = "approx {} --tol 1e-3"
TYPED = [
    Limit("text.length", APPROX, 100_000, 100_001, "100,000", text(lambda n: "x+" * 49_999 + "1" * (n - 99_998))),
    Limit("text.nesting", APPROX, 100, 101, "100 deep", text(lambda n: "sin(" * n + "x" + ")" * n)),
    Limit("text.number", "approx x --tol {}", 120_000, None, "", listing("3", "")),
    Limit("text.bits", "approx x --tol 2^{}", 2**20, 2**20 + 1, "1,048,576 bits"),
    Limit("text.exponent", "approx x --tol 1e{}", 9999, 10_000, "9,999"),
    Limit("approx.inputs", APPROX, 3, 4, "3 variables", listing("x#", "*")),
    Limit("approx.tolerance", "approx exp(x) --tol 2^-{}", 998, 999, "2^-1000"),
    Limit("approx.work1", "approx sin({}x) --tol 1e-3", 1000, 1300, "past the limit"),
    Limit("approx.work2", "approx sin({}xy) --tol 1e-3", 100, 120, "past the limit"),
    Limit("approx.work3", "approx sin({}xyz) --tol 1e-3", 12, 18, "past the limit"),
    Limit("approx.expansion", "approx (1/2+x/2)^{} --tol 1e-3", None, 20_000, "268,435,456"),
    Limit("text.variables", "approx x{} --tol 1", None, 4097, "x4096"),
    Limit("constants.digits", "constants --digits {}", 100_000, 100_001, "100,000"),
    audit("interpolant.degree", "lemma2 f=sin({}x) rho=1.001 nu=1", 4000, 7000, "6,000"),
    audit("interpolant.size", "lemma2 f=sin({}xyz) rho=1.01 nu=1", 14, 40, "600,000"),
    audit("interpolant.rho", "lemma2 f=1/(x-1-{}) nu=1", "2^-10", "2^-28", ""),
    audit("cover.cuts", "lemma2 f=1/(2+sin({}xy)) rho=1+2^-30 nu=1", 1, 10**6, ""),
]

CERTIFY = "certify {} --target x --seconds 2"
FILES = [
    Limit("file.bytes", CERTIFY, 900 << 20, 2**30 + 1, "1024 MB", inputs.padded),
    Limit("file.memory", CERTIFY, None, 2**30, "memory", inputs.padded, 5),
    Limit("file.number", CERTIFY, None, 4 * 10**8, "memory", inputs.long_fraction, 30),
    Limit("file.repeated", CERTIFY, 2000, None, "", inputs.repeated),
    Limit("file.dense", CERTIFY, [1, *[500] * 13, 1], [1, *[500] * 41, 1], "memory", inputs.dense, 60),
    Limit("file.inputs", CERTIFY, [4096, 4, 1], [4097, 4, 1], "4,096", inputs.dense),
    Limit("file.exponent", CERTIFY, "1e-9999", "1e-10000", "9,999", inputs.with_weight),
    Limit("file.fraction", CERTIFY, 10**6, None, "", inputs.long_fraction),
    Limit("onnx.inputs", CERTIFY, [4096, 4, 1], [4097, 4, 1], "4,096", inputs.dense_onnx),
    Limit("onnx.tensor", CERTIFY, 2**20, 2**20 + 1, "1,048,576", inputs.wide_onnx),
    Limit("onnx.work", CERTIFY, [1, *[500] * 14, 1], [1, *[500] * 15, 1], "10,000,000", inputs.dense_onnx),
    Limit("onnx.zeros", CERTIFY, 10_000, 16_000, "memory", inputs.zeros_onnx, 5),
    Limit("write.neurons", "export lemma6 n=1024 L={} -o {dir}/net.json", 3, 4, "3,000,000"),
    Limit("write.weights", "export lemma5 N=1000 L={} -o {dir}/net.json", 101, 103, "20,000,000"),
    Limit("write.onnx-weights", "export lemma5 N=1000 L={} -o {dir}/net.onnx", 16, 17, "3,000,000"),
    Limit("write.onnx-bytes", "export lemma6 n=64 L={} -o {dir}/net.onnx", 3, 4, "256 MB"),
    Limit("certificate.target", "verify {}", 400, 401, "400", inputs.deep_target),
    Limit("certificate.terms", "verify {}", 10_000, 10_001, "10,000", inputs.deep_term),
    Limit("certificate.payload", "verify {}", 32, 33, "32", inputs.deep_sort),
    Limit("certificate.ports", "verify {}", 4096, 4097, "4,096", inputs.many_ports),
    Limit("certificate.weights", "verify {}", 3 * 10**6, 10**7, "memory", inputs.many_weights, 60),
]

ENDLESS = "certify {} --target x+abs(sin(x+y))-abs(sin(-x-y)) --bound 1e-30 --seconds 540"
CELLS = """
import sys, flint, proofcheck
from proofcheck.kernel.networks.pieces import linear_cells
from proofcheck.language import build
from proofcheck.lemmas.products.sawtooth import square
try:
    sum(1 for _ in linear_cells(build(square(2, int(sys.argv[1]))), [(flint.fmpq(0), flint.fmpq(1))]))
except proofcheck.InputError as error:
    print(error, file=sys.stderr)
    sys.exit(2)
"""
NETWORKS = [
    Limit("network.wires", "verify {}", 2**22, 2**22 + 1, "4,194,304", inputs.wide_block),
    Limit("network.path", "verify {}", 2**23, 2**23 + 1, "8,388,608", inputs.long_path),
    Limit("network.pass", "verify {}", 20_000, 100_000, "200,000,000", inputs.heavy_pass),
    Limit("subdivision.inputs", CERTIFY, [8, 16, 1], [9, 16, 1], "", inputs.dense),
    Limit("subdivision.cuts", ENDLESS, None, 2, "", inputs.first_input),
    Limit("pieces.cells", f"python -c '{CELLS}' {{}}", 18, 19, "300,000"),
    Limit("subdivision.weights", CERTIFY, 3161, 3162, "", inputs.hollow),
]

LIMITS = PARAMETERS + TOGETHER + TYPED + FILES + NETWORKS
