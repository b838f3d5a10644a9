"""An exact-arithmetic proof checker for ReLU network approximation. `docs/python.md` describes these names."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

__version__ = "0.1.0"

_MODULES = {
    "audit.running": "audit",
    "audit.model": "Audit Result",
    "audit.verifying": "verify",
    "api": "CertifiedNetwork Network approx certify export load network save",
    "constants": "constants",
    "kernel.errors": "InputError Refusal Undecided",
    "paper": "Paper",
    "report.formulas": "to_sympy",
    "report.latex": "latex",
    "report.writing": "report",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}
__all__ = sorted(_HOMES)


class _Package(ModuleType):
    """Imports each public name when it is first used, so that the command line starts quickly."""

    def __getattr__(self, name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __setattr__(self, name: str, value: Any) -> None:
        """Importing the module `approx` must not hide the function of that name."""
        if not (name in _HOMES and isinstance(value, ModuleType)):
            super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return [*__all__]


sys.modules[__name__].__class__ = _Package
