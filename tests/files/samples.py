"""Hands, and the ways to save them, for the tests of files."""

import io

import xlsxwriter
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from handscore import evaluate, parse_cards
from handscore.cards import spell
from handscore.cards.spellings import SPELLINGS

HANDS = ["As Ks Qs Js Ts", "2c 2d 5h 9s Kd", "3c 4d 5h 6s 7d"]
STRENGTHS = [str(evaluate(hand).strength) for hand in HANDS]
ROWS = [["007", "café", HANDS[0]], ["8", "online", HANDS[1]], ["9.50", "soirée", HANDS[2]]]
HEADER = ["id", "place", "hand"]
UCI = ["2,1,2,13,2,12,2,11,2,10,9", "4,2,3,2,1,5,2,9,3,13,1", "4,3,3,4,1,5,2,6,3,7,4"]
UCI_HEADER = "S1,C1,S2,C2,S3,C3,S4,C4,S5,C5,CLASS"
WAYS = {code: [text for text, its in SPELLINGS.items() if its == code] for code in range(52)}
with_files = settings(max_examples=40, suppress_health_check=list(HealthCheck))


def table(separator=",", end="\n", cell="{}", rows=(HEADER, *ROWS)):
    return "".join(separator.join(map(cell.format, row)) + end for row in rows)


def lines(*texts):
    return "\n".join(texts) + "\n"


def parquet(frame):
    frame.write_parquet(file := io.BytesIO())
    return file.getvalue()


def workbook(**sheets):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def texts(rows):
    return [spell(parse_cards(list(row))) for row in rows]


@st.composite
def hands(draw):
    """Card codes, and a text that spells each in its own way."""
    codes = draw(st.lists(st.integers(0, 51), min_size=1, max_size=7, unique=True))
    words = [draw(st.sampled_from(WAYS[code])) for code in codes]
    return codes, draw(st.sampled_from([" ", ",", "; ", "-"])).join(words)
