"""All that a lemma module is written with. `docs/language.md` is the reference."""

from fractions import Fraction as Q

from ..kernel.notation import (
    And,
    Eq,
    Every,
    Exists,
    ForAll,
    If,
    Implies,
    Integer,
    Lambda,
    Max,
    Min,
    Not,
    Or,
    Peak,
    Product,
    Sum,
    between,
    ceil,
    exp,
    floor,
    integers,
    log,
    log2,
    over,
    reals,
    sqrt,
    vectors,
)
from ..kernel.sorts import BOOL, REAL, VECTOR, function
from ..kernel.terms import FALSE, PI, Operand, Term, term, variable
from .approximation import Approximation, in_box
from .best_constants import BEST, Constant, Factor
from .definitions import abbreviate, define, named, notion
from .hints import Fact, Repair, cases, eq, ge, gt, law, le, lt, rewrite, unfold
from .instances import Instance, OutsideHypotheses, Problem, computed, evaluate, vector
from .networks import (
    affine,
    depth,
    each,
    feed,
    network_variable,
    output_count,
    outputs,
    parallel,
    recursion,
    relu,
    width,
)
from .proof import Proof
from .statements import Statement, constant
from .substitution import at
from .weights import build

__all__ = [
    "And", "Approximation", "BOOL", "Eq", "Every", "Exists", "FALSE", "Fact", "ForAll", "If", "Implies", "Instance",
    "Integer", "Lambda", "Max", "Min", "Not", "Operand", "Or", "OutsideHypotheses", "PI", "Peak", "Problem",
    "Product", "Proof", "Q", "REAL", "Repair", "Statement", "Sum", "Term", "VECTOR", "abbreviate", "affine", "at",
    "between", "build", "cases", "ceil", "computed", "constant", "define", "depth", "each", "eq", "evaluate", "exp",
    "feed", "floor", "function", "ge", "gt", "in_box", "integers", "law", "le", "log", "log2", "lt", "named",
    "network_variable", "notion", "output_count", "outputs", "over", "parallel", "reals", "recursion", "relu",
    "rewrite", "sqrt", "term", "unfold", "variable", "vector", "vectors", "width",
    "BEST", "Constant", "Factor",
]  # fmt: skip
