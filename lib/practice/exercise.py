"""What defines a coding exercise: its inputs, its right answer, and the usual wrong ones."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np


class Case:
    """One small input, and what a failure on it suggests once the earlier cases have passed.

    `if_broken` is for NaN, infinity or an exception, and `if_wrong` for any other failure.
    """

    def __init__(self, *arguments: Any, if_wrong: str = "", if_broken: str = "") -> None:
        self._arguments = arguments
        self.if_wrong = if_wrong
        self.if_broken = if_broken or if_wrong

    def arguments(self) -> list[Any]:
        """The arguments as new arrays, which the student's function is free to change."""
        return [np.array(a) if isinstance(a, list) else a for a in self._arguments]


@dataclass(frozen=True)
class Exercise:
    """A function for the student to write.

    Mistakes are recognised by what they return. `mistakes` pairs a message with a function that
    makes the mistake. `factors` pairs a message with the number by which a slip multiplies the
    result; these also combine with each other and with `mistakes`. Both get the case's arguments.
    `errors` maps a phrase in an exception to its likely cause.
    """

    name: str
    parameters: str
    answer: Callable[..., Any]
    cases: list[Case]
    mistakes: list[tuple[str, Callable[..., Any]]]
    factors: list[tuple[str, Callable[..., float]]] = field(default_factory=list)
    errors: Mapping[str, str] = field(default_factory=dict)
