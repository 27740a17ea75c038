"""The categories of the hands in a file."""

from handscore.files.summary import Summary
from handscore.report.tables import Bar, Cell, TextTable
from handscore.wording import sentence


def category_table(summary: Summary) -> TextTable:
    """The rows are indented, to stand under the summary's sentence."""
    most = max(summary.categories.values(), default=1)
    rows: list[list[Cell]] = [
        [f"  {sentence(name)}", f"{hands:,}", f"{hands / summary.scored:.2%}", Bar(hands / most)]
        for name, hands in summary.categories.items()
    ]
    return TextTable(rows, align="<>>")
