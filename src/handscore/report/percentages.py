"""Shares as percentages. Rounding never makes a rare thing look impossible."""

from math import floor, log10

# A share this near to 0 or 1 is taken to be exact. Floats hold about 16 digits, and long sums lose
# a few. Neither margin is measured.
ROUNDING_ERROR = 1e-12
COARSE_ROUNDING_ERROR = 1e-9


def percent(share: float) -> str:
    """A percentage with two decimals, which is 0 or 100 only if the share is.

    >>> percent(0.4621), percent(0.999999), percent(1)
    ('46.21%', '99.99%', '100.00%')
    """
    if ROUNDING_ERROR < share < 1 - ROUNDING_ERROR:
        share = min(max(share, 0.0001), 0.9999)
    return f"{share:.2%}"


def whole_percent(share: float) -> str:
    """A percentage with no decimals, which is 0 or 100 only if the share is.

    >>> whole_percent(0.001), whole_percent(0)
    ('1%', '0%')
    """
    if COARSE_ROUNDING_ERROR < share < 1 - COARSE_ROUNDING_ERROR:
        share = min(max(share, 0.01), 0.99)
    return f"{round(100 * share)}%"


def rough_percent(share: float) -> str:
    """A percentage with one decimal, or with two significant digits if it is under 0.1%.

    >>> rough_percent(0.0256), rough_percent(0.0000123)
    ('2.6%', '0.0012%')
    """
    if 0 < share < 0.001:
        return f"{100 * share:.2g}%"
    return f"{share:.1%}"


def chance_text(chance: float) -> str:
    """A percentage with two decimals, or with two significant digits if it is under 0.1%.

    >>> chance_text(0.4621), chance_text(0.0000248)
    ('46.21%', '0.0025%')
    """
    if 0 < chance < 0.001:
        return f"{100 * chance:.{1 - floor(log10(100 * chance))}f}%"
    return percent(chance)
