"""Files as people save them give the answers of a clean file."""

import datetime
import gzip
import io
import json

import polars as pl
import pytest
import xlsxwriter

from handscore import evaluate

HANDS = ["As Ks Qs Js Ts", "2c 2d 5h 9s Kd", "3c 4d 5h 6s 7d"]
STRENGTHS = [str(evaluate(hand).strength) for hand in HANDS]
ROWS = [["007", "café", HANDS[0]], ["8", "online", HANDS[1]], ["9.50", "soirée", HANDS[2]]]
HEADER = ["id", "place", "hand"]
UCI = ["2,1,2,13,2,12,2,11,2,10,9", "4,2,3,2,1,5,2,9,3,13,1", "4,3,3,4,1,5,2,6,3,7,4"]
UCI_HEADER = "S1,C1,S2,C2,S3,C3,S4,C4,S5,C5,CLASS"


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


JSON_LINES = lines(*(json.dumps(dict(zip(HEADER, row, strict=True))) for row in ROWS))
PARQUET = parquet(pl.DataFrame(ROWS, HEADER, orient="row"))
SAVED = {
    "clean.csv": table(),
    "semicolons.csv": table(";"),
    "tabs.csv": table("\t"),
    "tabs.tsv": table("\t"),
    "tabs.txt": table("\t"),
    "bars.csv": table("|"),
    "no extension": table(),
    "mark.csv": table().encode("utf-8-sig"),
    "utf-16.txt": table("\t", "\r\n").encode("utf-16"),
    "utf-16-be.csv": ("\ufeff" + table()).encode("utf-16-be"),
    "utf-16-no-mark.csv": table().encode("utf-16-le"),
    "windows.csv": table(";", "\r\n").encode("cp1252"),
    "old mac.csv": table(end="\r"),
    "mixed ends.csv": table().replace("\n", "\r\n", 2).replace("\n", "\r", 1),
    "no last end.csv": table().rstrip(),
    "title.csv": "Friday night, table 3\n\n" + table(),
    "padded title.csv": "My hands,,\nExported 2024-01-15,,\n,,\n" + table(),
    "sep.csv": "sep=;\r\n" + table(";", "\r\n"),
    "blank rows.csv": "\n" + table(end="\n\n,,\n  \n"),
    "quotes.csv": table(cell='"{}"'),
    "trailing separator.csv": table(rows=[HEADER]) + table(end=",\n", rows=ROWS),
    "packed.csv.gz": gzip.compress(table().encode()),
    "packed.csv": gzip.compress(table().encode("utf-16")),
    "objects.jsonl": JSON_LINES,
    "objects.txt": JSON_LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "objects.jsonl.gz": gzip.compress(JSON_LINES.encode()),
    "table.parquet": PARQUET,
    "table.parquet.gz": gzip.compress(PARQUET),
    "really parquet.csv": PARQUET,
    "book.xlsx": workbook(Hands=[HEADER, *ROWS]),
    "titled.xlsx": workbook(
        Notes=[["About"]], Hands=[["Friday"], [], HEADER, ROWS[0], [], *ROWS[1:]]
    ),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_to_save_gives_the_same_cells_and_answers(score, name):
    result = score(SAVED[name], name, columns="strength")
    assert result.header == [*HEADER, "strength"]
    assert result.rows == [[*row, strength] for row, strength in zip(ROWS, STRENGTHS, strict=True)]


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("list.txt", lines(*HANDS), {}),
        ("list.csv", lines(*HANDS), {}),
        ("headed.txt", lines("My hands", "hand", *HANDS), {}),
        ("commas.txt", lines(*HANDS).replace(" ", ", "), {}),
        ("commas.csv", lines(*HANDS).replace(" ", ","), {}),
        ("no header.csv", table(rows=ROWS), {}),
        ("title only.csv", "Friday night,,\n,,\n" + table(rows=ROWS), {}),
        ("spaces.csv", table(" , ", cell=' "{}" '), {}),
        ("upper.csv", table().upper(), {}),
        ("lower.csv", table().lower(), {}),
        ("odd name.csv", table().replace("hand", "main du joueur"), {}),
        (
            "spellings.txt",
            lines("A♠ 13s SQ jack of spades 🂪", "2C2D5H9SKD", "['3c', '4d', '5h', '6♤', '7d']"),
            {},
        ),
        ("cards.csv", lines("Card_1 Card_2 Card_3 Card_4 Card_5", *HANDS).replace(" ", ","), {}),
        ("c1.csv", lines("c1 c2 c3 c4 c5", *HANDS).replace(" ", ","), {}),
        ("pandas.csv", lines("0 1 2 3 4", *HANDS).replace(" ", ","), {}),
        ("board.csv", lines("Hole Cards,Board", *(f"{h[:5]},{h[6:]}" for h in HANDS)), {}),
        (
            "streets.csv",
            lines("h1,h2,flop,turn,river", *(f"{h[:2]},{h[3:5]},{h[6:]},," for h in HANDS)),
            {},
        ),
        (
            "named.csv",
            lines("x,y", *(f"{h[:5]},{h[6:]}" for h in HANDS)),
            {"hand": "X", "board": 2},
        ),
        ("holdem.txt", lines(*HANDS), {"game": "holdem"}),
        ("uci.data", lines(*UCI), {"layout": "uci"}),
        ("uci.csv", lines(UCI_HEADER, *UCI), {"layout": "uci"}),
        ("uci.txt", lines(*UCI).replace(",", " "), {"layout": "uci"}),
        ("floats.csv", lines(*UCI).replace(",", ".0,"), {"layout": "uci"}),
        ("trailing.csv", lines(*UCI).replace("\n", ",\n"), {"layout": "uci"}),
        ("title.csv", lines("Poker hands" + "," * 10, "," * 10, *UCI), {"layout": "uci"}),
        ("id first.csv", lines("id," + UCI_HEADER, *(f"7,{r}" for r in UCI)), {"layout": "uci"}),
        ("uci.xlsx", workbook(A=[[*map(int, row.split(","))] for row in UCI]), {"layout": "uci"}),
        (
            "suits.csv",
            lines(
                ",".join(f"rank{n},suit{n}" for n in range(1, 6)),
                *(",".join(hand.replace(" ", "")) for hand in HANDS),
            ),
            {},
        ),
        ("series.csv", lines(",0", *(f"{n},{hand}" for n, hand in enumerate(HANDS))), {}),
        ("no index.csv", lines("0", *HANDS), {}),
        ("R vector.csv", lines('"","x"', *(f'"7","{hand}"' for hand in HANDS)), {}),
        ("R table.txt", lines('"n" "hand"', *(f'"7" 1 "{hand}"' for hand in HANDS)), {}),
        ("R table.tsv", lines('"n"\t"hand"', *(f'"7"\t1\t"{hand}"' for hand in HANDS)), {}),
        ("index.csv", lines(",Hole cards", *(f"7,{hand}" for hand in HANDS)), {}),
        (
            "uci index.csv",
            lines(",0,1,2,3,4,5,6,7,8,9,10", *(f"1,{row}" for row in UCI)),
            {"layout": "uci"},
        ),
        ("uci title.csv", lines("Poker hands", *UCI), {"layout": "uci"}),
        ("title.csv", lines("Hands", "c1 c2 c3 c4 c5", *HANDS).replace(" ", ","), {}),
        ("title.csv", lines("Hands", *(f"7,{hand}" for hand in HANDS)), {}),
        ("counts.csv", lines("Hands,3", "id,hand", *(f"7,{hand}" for hand in HANDS)), {}),
        ("merged.csv", lines("Hand,,Flop,,", *HANDS).replace(" ", ","), {}),
        ("river.csv", lines(*HANDS).replace(" ", ",").replace("\n", ",river\n"), {}),
        ("ids.csv", lines("id,a,b,c,d,e", *(f"H2,{h}" for h in HANDS)).replace(" ", ","), {}),
        ("labels.csv", lines("hand,c3,c4", *(f"{hand},x,y" for hand in HANDS)), {}),
        ("lists.jsonl", lines(*(json.dumps({"cards": hand.split()}) for hand in HANDS)), {}),
        ("bare.jsonl", lines(*map(json.dumps, HANDS)), {}),
        ("lists.parquet", parquet(pl.DataFrame({"hand": [h.split() for h in HANDS]})), {}),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_every_layout_gives_the_same_answers(score, name, content, options):
    assert score(content, name, **options).column("strength") == STRENGTHS


def test_the_columns_used_and_all_that_is_left_out_are_reported(score):
    result = score("Friday\nid,hole,board,shown\n\n1,As Ks,2c 3c 4c,9d 9h\n")
    assert result.summary.blank == 1
    assert result.summary.notes == (
        'in.csv: left out the title on line 1 ("Friday").',
        'Hands are from column "hole", and boards from column "board".',
        'The cards in column "shown" are not used.',
    )


@pytest.mark.parametrize("top", [",hand,street\n0,NA,flop", "seat,hand,street\nbutton,-,flop"])
def test_a_first_row_without_cards_is_not_the_header(score, top):
    assert score(f"{top}\n1,As Ad,turn\n").column("street") == ["flop", "turn"]


@pytest.mark.parametrize("first", ["north,NA", "north,", "north,#N/A", "2024-01-15,-"])
def test_a_first_row_with_no_hand_stays_where_there_is_no_header(score, first):
    assert score(f"{first}\nsouth,As Ad\n").column("category") == ["", "pair"]


def test_a_header_that_names_no_cards_is_reported(score):
    assert 'took line 2 as the header ("north folded")' in score("\nnorth,folded\nx,As Ad\n").notes


@pytest.mark.usefixtures("small_blocks")
def test_cards_in_a_column_that_began_empty_are_reported(score):
    content = "hole,table,note\n" + "As Ks,,\n" * 50 + "As Ks,Ad Ac 2c,late\n"
    assert 'cards in column "table" start too late' in score(content).notes


@pytest.mark.parametrize("notes", [('"oops', "x", 'tall 6"'), ('"', '"', "x")])
def test_two_stray_quotes_do_not_join_rows(score, notes):
    content = lines("note,hand", *map(",".join, zip(notes, HANDS, strict=True)))
    result = score(content, on_error="keep")
    assert result.column("hand") == HANDS
    assert "opens a quote" in result.column("error")[0]


def test_many_missing_hands_never_reach_the_plain_parser(score, monkeypatch):
    monkeypatch.delattr("handscore.batch.text.read_plainly")
    assert score("id,hand\n" + "1,NA\n2,As Ad\n" * 300).summary.empty == 300


def test_suit_and_rank_columns_make_a_board_too(score):
    content = lines("a,b,c,d,e,f", "2,1,1,1,3,1")
    result = score(content, layout="uci", hand="a,b,c,d", board="e,f")
    assert result.column("category") == ["three of a kind"]


def test_a_later_hand_may_be_longer_than_all_the_first(score):
    result = score("As,Ks\n" * 300 + "As,Ks,Qs,Js,Ts\n")
    assert result.column("category")[-2:] == ["high card", "straight flush"]


def test_a_workbook_keeps_its_numbers_and_dates(score):
    rows = [["n", "pot", "day", "hand"], [7, 1.5, datetime.date(2024, 1, 15), "As Ad"]]
    assert score(workbook(A=rows), "in.xlsx").rows[0][:4] == ["7", "1.5", "2024-01-15", "As Ad"]


def test_a_workbook_keeps_times_and_words_among_numbers(score):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet, clock = book.add_worksheet(), book.add_format({"num_format": "hh:mm"})
        for number, row in enumerate([["pot", "hand", "at"], [1 / 3, "As"], ["n/a", "Ks"]]):
            sheet.write_row(number, 0, row)
        sheet.write(1, 2, datetime.time(10, 5), clock)
    result = score(file.getvalue(), "in.xlsx")
    assert (result.column("pot"), result.column("at")) == ([str(1 / 3), "n/a"], ["10:05:00", ""])


def test_one_of_several_sheets_must_be_chosen(score, refusal):
    book = workbook(May=[["hand"], ["As Ad"]], June=[["hand"], ["As Kd"]])
    assert '--sheet: "May", "June"' in refusal(book, "in.xlsx")
    assert 'no sheet "July"' in refusal(book, "in.xlsx", sheet="July")
    assert score(book, "in.xlsx", sheet="june").column("hand") == ["As Kd"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("in.csv", ""),
        ("in.txt", "\n\n"),
        ("in.csv", "id,hand\n"),
        ("in.jsonl", ""),
        ("in.parquet", parquet(pl.DataFrame(schema={"hand": pl.String}))),
        ("in.xlsx", workbook(A=[])),
    ],
    ids=range(6),
)
def test_a_file_with_no_rows_gives_a_header(score, name, content):
    result = score(content, name, columns="category,best,points,cribbage,equity")
    assert (result.header[-1], result.rows, result.summary.rows) == ("equity", [], 0)


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        ("in.csv", "p1,p2\nAs Ks,2c 3c\n", {}, '--hand and --board. It has the columns "p1" and'),
        ("in.csv", "hand,board,flop\nAs Ks,2c 3c 4c,2c 3c 4c\n", {}, "the board could be in"),
        ("in.txt", "As Ks\t2c 3c\n", {}, "the hand could be in"),
        ("in.csv", "^a$,hand\n1,As\n", {}, "Rename it"),
        ("in.jsonl", '{"^a$": 1, "hand": "As"}', {}, "Rename it"),
        ("in.csv", "game,town\nstud,Leeds\n", {}, "no column of cards"),
        ("in.csv", lines(*UCI), {}, "--layout uci"),
        ("in.csv", lines(UCI_HEADER, *UCI), {}, "--layout uci"),
        ("in.csv", "c1,c2,c3\nd4,h5,s6\n", {}, "could be a header or a hand"),
        ("in.csv", table(), {"hand": "cards"}, 'no column "cards". It has the columns "id"'),
        ("in.csv", table(), {"hand": "hand", "board": 3}, "twice"),
        ("in.csv", lines(*UCI), {"layout": "uci", "hand": "1,2,3"}, "in pairs"),
        ("in.json", '[\n{"hand": "As"}\n]', {}, "one JSON document"),
        ("in.parquet", PARQUET[:-20], {}, "damaged"),
        ("in.csv.gz", gzip.compress(table().encode())[:-9], {}, "damaged"),
        ("in.xlsx", SAVED["book.xlsx"][:200], {}, "not a workbook"),
        ("in.xls", b"\xd0\xcf\x11\xe0" + bytes(50), {}, "old or locked"),
        ("in.csv", table().encode("utf-16")[:-1], {}, "cut short"),
        ("in.csv", b"hand,x\nAs,\x81\n", {}, "line 2: the text is not UTF-8"),
        ("in.csv", b"hand\nAs\nKs\0\n", {}, "line 3: this is not text"),
        ("in.csv", "hand\n" + "As " * 400_000, {}, "line 2: the line is longer than the limit"),
        ("in.csv", "x," * 5_000 + "hand\n", {}, "5,001 columns, and the limit is 5,000"),
        ("in.jsonl", json.dumps(dict.fromkeys(range(5_001))), {}, "the limit is 5,000"),
    ],
    ids=range(23),
)
def test_what_is_unclear_or_unreadable_names_its_cause(refusal, name, content, options, cause):
    message = refusal(content, name, **options)
    assert name in message or "--hand" in message or "pairs" in message
    assert cause in message
