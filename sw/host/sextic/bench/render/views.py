"""What the views share."""

from collections.abc import Callable

from sextic.bench.figures import Figures
from sextic.layout import Table, markdown

View = Callable[[Figures], str]  # Markdown: a part of a sentence, or whole tables


def tabled(table: Callable[[Figures], Table], left: int = 1) -> View:
    return lambda figures: markdown(table(figures), left)


def exact(*values: float) -> list[str]:
    return [f"{value:,}" for value in values]


def rounded(value: int) -> str:
    """To three digits."""
    return f"{round(value, 3 - len(str(value))):,}"


def milliseconds(cycles: int, clock_hz: int, decimals: int = 1) -> str:
    return f"{1000 * cycles / clock_hz:.{decimals}f}"


def mhz(clock_hz: int) -> str:
    return f"{clock_hz / 10**6:g} MHz"
