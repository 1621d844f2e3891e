"""Numbers and arrays, taken one at a time."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Pair = tuple[np.ndarray, np.ndarray]


def first(name: str, values: np.ndarray, wrong: np.ndarray) -> str:
    """Describe the first wrong entry, as in 'p[3] is 1.5'."""
    index = tuple(int(i) for i in np.argwhere(wrong)[0])
    place = f"{name}{list(index)}" if index else name
    value = values[index]
    if isinstance(value, np.generic):
        value = value.item()
    return f"{place} is {value!r}"


def array(values: ArrayLike, name: str) -> np.ndarray:
    """A rectangular array of any dtype with at least one entry."""
    try:
        result = np.asarray(values)
    except ValueError:
        raise ValueError(
            f"The rows of {name} differ in length. Give every row the same number of entries."
        ) from None
    if result.size == 0:
        raise ValueError(f"{name} is empty. Pass at least one value.")
    return result


def unmasked(values: ArrayLike, name: str) -> np.ndarray:
    """An array in which no entry was hidden by a mask."""
    result = array(values, name)
    mask = getattr(values, "mask", None) if isinstance(values, np.ndarray) else None
    if mask is not None and np.any(mask):
        raise ValueError(
            f"{first(name, result, np.asarray(mask))}, but masked. Drop or fill masked values."
        )
    return result


def floats(numbers: np.ndarray, name: str) -> np.ndarray:
    """An array of numbers in float64, unless that would make different integers equal."""
    result = np.asarray(numbers, dtype=np.float64, order="C")
    huge = numbers.dtype.kind in "iuO" and (np.abs(result) >= 2.0**53).any()
    if huge:
        integers = {int(number) for number in numbers.flat if isinstance(number, Integral)}
        if len(set(map(float, integers))) < len(integers):
            raise ValueError(
                f"{name} has integers as large as {max(integers, key=abs)}, some too close "
                "together for float64 to tell apart. Subtract the smallest from them first."
            )
    return result


def is_number(value: object) -> bool:
    """Whether one entry is a real number, counting bools and Decimals."""
    if isinstance(value, Real | np.bool_):
        return True
    return hasattr(value, "as_integer_ratio")


def is_missing(value: Any) -> bool:
    """Whether one entry is None, NaN or one of pandas's markers for a gap."""
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas.NA has no truth value.
        return True


def reals(values: ArrayLike, name: str) -> np.ndarray:
    """Real numbers in float64. Infinities pass; NaN does not."""
    result = unmasked(values, name)
    if result.dtype.kind in "mM":
        raise ValueError(
            f"{name} holds dates or durations, which have no unit as numbers. Subtract a start "
            "from dates, and divide by a unit such as np.timedelta64(1, 'D')."
        )
    if result.dtype.kind not in "biuf":
        wrong = ~np.vectorize(is_number)(result)
        if wrong.any():
            raise ValueError(
                f"{first(name, result, wrong)}, not a real number. "
                "Convert text to numbers, and drop or fill missing values."
            )
    result = floats(result, name)
    if np.isnan(result).any():
        raise ValueError(
            f"{first(name, result, np.isnan(result))}. Drop or fill missing values, "
            "or look for an earlier inf - inf or 0/0 that made this NaN."
        )
    return result


def finite(values: ArrayLike, name: str) -> np.ndarray:
    """Finite real numbers in float64."""
    result = reals(values, name)
    if np.isinf(result).any():
        raise ValueError(
            f"{first(name, result, np.isinf(result))}. Every entry must be finite: "
            "look for an earlier overflow or division by zero."
        )
    return result


def count(value: int, name: str, least: int) -> int:
    """A whole number no smaller than `least`."""
    if not isinstance(value, Integral) or value < least:
        raise ValueError(f"{name} is {value!r}. Pass an integer of at least {least}.")
    return int(value)


def non_negative(value: float, name: str) -> float:
    """One finite number that is zero or more."""
    if not (is_number(value) and 0 <= float(value) < np.inf):
        raise ValueError(f"{name} is {value!r}. Pass one finite number, zero or more.")
    return float(value)


def same_shape(a: np.ndarray, b: np.ndarray, a_name: str, b_name: str) -> Pair:
    """Two arrays that pair up entry by entry, without broadcasting."""
    if a.shape != b.shape:
        cure = "Give them one entry each for every example or class."
        if a.size == b.size:
            cure = "Give them the same shape; .ravel() flattens a column."
        raise ValueError(f"{a_name} has shape {a.shape} but {b_name} has shape {b.shape}. {cure}")
    return a, b


def fractions(t: ArrayLike) -> np.ndarray:
    """Positions along a chord, from 0 to 1."""
    t = reals(t, "t")
    outside = (t < 0) | (t > 1)
    if outside.any():
        raise ValueError(f"{first('t', t, outside)}, beyond the chord's ends. Keep t in [0, 1].")
    return t


def share(value: float, name: str, example: str) -> float:
    """One number from 0 to 1."""
    if not (is_number(value) and 0 <= float(value) <= 1):
        raise ValueError(f"{name} is {value!r}. Pass one number from 0 to 1, such as {example}.")
    return float(value)
