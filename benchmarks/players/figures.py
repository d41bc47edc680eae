"""A measured figure is printed as a mean with its standard error."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev


def mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    return fmean(values), stdev(values) / sqrt(len(values))


def with_error(values: Sequence[float], digits: int = 2) -> str:
    mean, error = mean_and_error(values)
    return f"{mean:.{digits}f} ± {error:.{digits}f}"


def gain(ours: Sequence[float], theirs: Sequence[float]) -> str:
    """Compares two players' points deal by deal, which cancels the luck of the cards."""
    return with_error([our - their for our, their in zip(ours, theirs, strict=True)])


def print_row(*cells: object) -> None:
    print("|", *(f"{cell} |" for cell in cells), flush=True)


def print_head(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    print_row(*columns)
    print("|---" * len(columns) + "|")
