"""Networks for users of Python: build a lemma's, approximate a function, certify, load and save."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any, TypeAlias

from flint import arb, fmpq

from .audit.model import SCHEMA, Measured, detail, text
from .certify import SECONDS, Certification, Progress
from .certify import certify as certify_blocks
from .formats.certificate import Check, write_certificate, write_check
from .formats.evidence import Evidence
from .formats.files import write_atomically
from .formats.network_file import encode_network, load_network, save_network
from .formats.rationals import fraction
from .formats.typed import to_box, to_rational
from .kernel import networks
from .kernel.errors import InputError, Undecided
from .kernel.networks.enclosures import meets
from .paper import Paper
from .search.batches import evaluate_many

if TYPE_CHECKING:
    from .language import Problem, Statement
    from .search.constructions import Construction

File: TypeAlias = str | PathLike[str]
Outputs: TypeAlias = Fraction | tuple[Fraction, ...]


@dataclass(frozen=True, repr=False)
class Network:
    """A ReLU network with exact weights. Call it on integers, Fractions or text such as "0.1"."""

    blocks: networks.Network

    # fmt: off
    @property
    def inputs(self) -> int: return self.blocks.inputs
    @property
    def outputs(self) -> int: return self.blocks.outputs
    @property
    def width(self) -> int: return self.blocks.width
    @property
    def depth(self) -> int: return self.blocks.depth
    @property
    def neurons(self) -> int: return self.blocks.neurons
    def __repr__(self) -> str: return repr(self.blocks)
    # fmt: on

    def __call__(self, *point: Any) -> Outputs:
        """The exact output, or a tuple if there are several."""
        return self.evaluate_many([point[0] if len(point) == 1 else point])[0]

    def evaluate_many(self, points: Iterable[Any]) -> list[Outputs]:
        exact = [[*map(_exact, each if isinstance(each, (list, tuple)) else [each])] for each in points]
        if wrong := [len(point) for point in exact if len(point) != self.blocks.inputs]:
            raise InputError(f"the network takes {self.inputs} input{'s' * (self.inputs != 1)}, not {wrong[0]}")
        values = evaluate_many(self.blocks, exact, Fraction)
        return [outputs[0] for outputs in values] if self.outputs == 1 else [*map(tuple, values)]


def _exact(value: object) -> Fraction | fmpq:
    return value if type(value) is Fraction else to_rational(value)


@dataclass(frozen=True, repr=False)
class CertifiedNetwork(Measured):
    """A network with an enclosure of its error, for exact arithmetic on its weights."""

    evidence: Evidence
    bound: Fraction | None = None  # the tolerance, or the bound that was asked about or that a lemma claims
    parameters: Mapping[str, Fraction | str] = field(default_factory=dict)
    rounded: bool = False  # to float64, for an ONNX file

    @property
    def network(self) -> Network:
        return Network(self.evidence.network)

    @property
    def verdict(self) -> str | None:
        """On "the error is at most `bound`": proved, refuted or undecided."""
        return Certification(self.evidence, self.bound).verdict

    def write_certificate(self, path: File) -> None:
        claimed = {} if self.bound is None else {"error": to_rational(self.bound)}
        check = Check({}, meets(self.evidence.network, self.evidence.error, claimed), self.evidence, claimed)
        write_certificate(fspath(path), [("", write_check(check))])

    def to_json(self) -> dict[str, Any]:
        data = {"schema": SCHEMA, **super().to_json(), "arithmetic": "exact", "rounded": self.rounded}
        data |= {} if self.bound is None else {"bound": text(self.bound), "verdict": self.verdict}
        return data | {"params": {name: text(value) for name, value in self.parameters.items()}}

    def __repr__(self) -> str:
        lower, upper = map(_roughly, self.evidence.error[:2])
        return f"<network of width {self.width} and depth {self.depth}, with error from {lower} to {upper}>"


def _certified(
    evidence: Evidence, bound: Any, parameters: Mapping[str, Any], rounded: bool = False
) -> CertifiedNetwork:
    return CertifiedNetwork(
        **vars(Measured.of(evidence.network, evidence.error)),
        evidence=evidence,
        bound=None if bound is None else fraction(to_rational(bound)),
        parameters={name: detail(value) for name, value in parameters.items()},
        rounded=rounded,
    )


def _roughly(value: fmpq) -> str:
    return arb(value).str(4, radius=False)


def load(path: File) -> Network:
    """From our JSON format, or from ONNX."""
    return Network(load_network(fspath(path)))


def save(net: Network | CertifiedNetwork, path: File, domain: object = None) -> Network:
    """Returns the network that the file holds. For ONNX it has rounded weights, so certify it again."""
    box = None if domain is None else to_box(domain, _blocks(net).inputs)
    box = box or (net.evidence.box if isinstance(net, CertifiedNetwork) else None)
    return Network(save_network(_blocks(net), fspath(path), box))


def _blocks(net: Any) -> Any:
    net = net.network if isinstance(net, CertifiedNetwork) else net
    return net.blocks if isinstance(net, Network) else net


def certify(
    net: Network | CertifiedNetwork | File,
    targets: object,
    domain: object = None,
    bound: object = None,
    seconds: float = SECONDS,
    progress: Progress | None = None,
) -> CertifiedNetwork:
    """Enclose sup |net − target| over the domain, with one target for each output. See `docs/certify.md`."""
    found = certify_blocks(_blocks(net), targets, domain, bound, seconds, progress)
    return _certified(found.claim, bound, {"method": found.method})


def approx(
    f: object,
    tol: object,
    domain: object = None,
    construction: str | Construction = "compact",
    max_width: int | None = None,
    max_depth: int | None = None,
    *,
    output: File | None = None,
    paper: Paper | File | None = None,
) -> CertifiedNetwork:
    """A network whose certified error against `f` is at most `tol`. With `output`, the result is the file's network."""
    from .approx import approx as search

    chosen = _construction(construction, Paper.of(paper)) if isinstance(construction, str) else construction
    found = search(f, tol, domain, chosen, max_width, max_depth)
    evidence = Evidence(found.network, (found.function,), found.box, found.error)
    if output is None:
        return _certified(evidence, tol, found.parameters)
    content, saved = encode_network(found.network, fspath(output), found.box)
    if saved is not found.network:
        evidence = certify_blocks(saved, found.function, found.box, tol).claim
    if evidence.error.upper > to_rational(tol):
        raise InputError(
            f"rounded to float64, the network's certified error is {_roughly(evidence.error.upper)}, which is past the "
            f"tolerance, so {fspath(output)} was not written: write a .json file, or ask for a larger tolerance"
        )
    write_atomically(fspath(output), content)
    return _certified(evidence, tol, found.parameters, rounded=saved is not found.network)


def _construction(name: str, paper: Paper) -> Construction | None:
    if name.lower() == "compact":
        return None
    try:
        module = paper.resolve(name)
    except InputError:
        module = ""
    if not callable(found := module and getattr(paper.module(module), "construction", None)):
        raise InputError(f"there is no construction {name!r}: it is `compact`, or a lemma whose module defines one")
    return found


def network(
    statement: str | Statement,
    params: Mapping[str, Any] | None = None,
    /,
    *,
    paper: Paper | File | None = None,
    **more: Any,
) -> Network:
    """The network of a statement at these parameters: `network("lemma6", n=4, r=2, N=2, L=1)`."""
    return Network(_problem(statement, {**(params or {}), **more}, Paper.of(paper))[0].network)


def export(
    statement: str | Statement,
    path: File,
    params: Mapping[str, Any] | None = None,
    /,
    *,
    paper: Paper | File | None = None,
    **more: Any,
) -> CertifiedNetwork:
    """Write a statement's network, and certify the one that the file holds."""
    problem, shown = _problem(statement, {**(params or {}), **more}, Paper.of(paper))
    content, saved = encode_network(problem.network, fspath(path), problem.box)
    if saved is problem.network:
        evidence = Evidence(saved, problem.targets, tuple(problem.box), problem.certify().enclosure)  # type: ignore[arg-type]
    else:
        evidence = certify_blocks(saved, problem.targets, problem.box, seconds=SECONDS / 10).claim
    write_atomically(fspath(path), content)
    return _certified(evidence, problem.claimed.get("error"), shown, rounded=saved is not problem.network)


def _problem(asked: str | Statement, params: Mapping[str, Any], paper: Paper) -> tuple[Problem, dict[str, str]]:
    from .audit.sweeps import points

    statement = paper.statement(asked) if isinstance(asked, str) else asked
    with paper.blame(passing=(InputError, Undecided)):
        if instances := statement.instances:
            inside, outside = points(statement, params) if params else ([{}], 0)
            if len(inside) + outside > 1:
                raise InputError("a network needs one value for each parameter, not a sweep")
            values = instances.read(inside[0])
            if problem := instances.problem(**values) if instances.problem else instances.check(**values).problem:
                return problem, instances.show(values)
    raise InputError(f"{statement.title} has no network")
