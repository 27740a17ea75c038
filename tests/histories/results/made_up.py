"""Hands in PokerStars' layout, written briefly. The last seat has the button."""

import io

from handscore import read_histories, review

HOLDEM = "Hold'em No Limit ($1/$2 USD)"


def stars(stacks, play, pot, *, rake=0, game=HOLDEM, number=1):
    """`play` has the lines, with `;` between them."""
    button = "" if "Stud" in game or "Razz" in game else f" Seat #{len(stacks)} is the button"
    lines = [
        f"PokerStars Hand #{number}:  {game} - 2026/01/01 19:{number % 60:02}:00 ET",
        f"Table 'Test' 6-max{button}",
        *(f"Seat {n}: {name} ({stacks[name]} in chips)" for n, name in enumerate(stacks, 1)),
        *(line.strip() for line in play.split(";") if line.strip()),
        "*** SUMMARY ***",
        f"Total pot {pot} | Rake {rake}",
    ]
    return "\n".join(lines) + "\n\n"


def streets(board, flop="", turn="", river="", *, run="", start=0):
    """The board's lines, each with its betting."""
    cards = board.split()
    marks = [
        f"FLOP *** [{' '.join(cards[:3])}];{flop}",
        f"TURN *** [{' '.join(cards[:3])}] [{cards[3]}];{turn}",
        f"RIVER *** [{' '.join(cards[:4])}] [{cards[4]}];{river}",
    ]
    return "".join(f"*** {run}{mark};" for mark in marks[start:])


def shows(**hands):
    return "*** SHOW DOWN ***;" + "".join(f"{name}: shows [{hands[name]}];" for name in hands)


def pays(**amounts):
    return "".join(f"{name} collected {amounts[name]} from pot;" for name in amounts)


def read(text):
    [hand] = read_histories(io.BytesIO(text.encode()))
    return hand


def reviewed(*texts, **options):
    return review(io.BytesIO("".join(texts).encode()), on_error="stop", **options)


def column(text, name):
    return dict(reviewed(text).hands.select("player", name).rows())


THREE = {"Ann": 100, "Bob": 100, "Cy": 100}
BLINDS = "Ann: posts small blind 1; Bob: posts big blind 2; *** HOLE CARDS ***;"
DEALT = BLINDS + "Dealt to Ann [As Ah];"
DRY = "Kd 7h 2c 9s 3d"
CHECKS = "Ann: checks; Bob: checks"
LIMP = "Cy: folds; Ann: calls 1; Bob: checks;"
FLOP_ALL_IN = (
    DEALT
    + LIMP
    + "*** FLOP *** [Kd 7h 2c]; Ann: bets 98 and is all-in; Bob: calls 98 and is all-in;"
)
ACES_AND_KINGS = shows(Ann="As Ah", Bob="Ks Kh")


def checked_down(ending, board=DRY, **options):
    """Ann, with aces, and Bob put in 10 each."""
    play = DEALT + "Cy: folds; Ann: raises 8 to 10; Bob: calls 8;"
    return stars(THREE, play + streets(board, *[CHECKS] * 3) + ending, 20, **options)


def flop_all_in(ending=ACES_AND_KINGS + pays(Bob=196), **options):  # noqa: B008
    return stars(THREE, FLOP_ALL_IN + streets(DRY, start=1) + ending, 200, rake=4, **options)


def side_pots(paid, rake=0):
    """Ann has the best hand for a main pot of 60, and Bob the next for a side pot of 60."""
    play = DEALT + "Cy: calls 2; Ann: calls 1; Bob: checks;"
    flop = (
        "Ann: bets 18 and is all-in; Bob: raises 30 to 48 and is all-in;"
        "Cy: raises 50 to 98 and is all-in; Uncalled bet (50) returned to Cy"
    )
    play += streets("8d 7d 2c 3s 3h", flop) + shows(Ann="As Ah", Bob="Ks Kh", Cy="Qd Jd") + paid
    return stars({"Ann": 20, "Bob": 50, "Cy": 100}, play, 120, rake=rake)


def run_twice(paid):
    """Bob wins the first run, and Ann the second."""
    runs = streets(DRY, run="FIRST ", start=1) + streets("Kd 7h 2c Ad 4d", run="SECOND ", start=1)
    return stars(THREE, FLOP_ALL_IN + runs + ACES_AND_KINGS + paid, 200, rake=4)


def hi_lo(paid):
    """Bob has the high, and they share the low."""
    play = BLINDS + "Dealt to Ann [As 2h Qc Jc];" + LIMP + streets("Kd 7h 4c 8s Td", *[CHECKS] * 3)
    play += shows(Ann="As 2h Qc Qh", Bob="Ad 2d Ks Kh") + paid
    return stars(THREE, play.replace("Qc Jc", "Qc Qh"), 4, game="Omaha Hi/Lo Limit ($2/$4 USD)")


def stud(game="7 Card Stud", winner="Ann"):
    """Ann is all in on fifth street. Cy folded the ace of clubs."""
    is_razz = game == "Razz"
    third = "Bob: brings in for 1; Cy: calls 1; Ann: raises 1 to 2; Bob: calls 1; Cy: folds;"
    if is_razz:
        third = "Ann: brings in for 1; Bob: raises 1 to 2; Cy: folds; Ann: calls 1;"
    play = f"""
        Ann: posts the ante 1; Bob: posts the ante 1; Cy: posts the ante 1; *** 3rd STREET ***;
        Dealt to Ann [As Ah 9c]; Dealt to Bob [2d]; Dealt to Cy [Ac]; {third}
        *** 4th STREET ***; Dealt to Ann [As Ah 9c] [Kc]; Dealt to Bob [2d] [7d];
        {"Bob: checks; Ann: checks" if is_razz else CHECKS};
        *** 5th STREET ***; Dealt to Ann [As Ah 9c Kc] [4s]; Dealt to Bob [2d 7d] [8h];
        {"Bob: checks;" * is_razz} Ann: bets 4 and is all-in; Bob: calls 4;
        *** 6th STREET ***; Dealt to Ann [As Ah 9c Kc 4s] [Js]; Dealt to Bob [2d 7d 8h] [3c];
        *** RIVER ***; Dealt to Ann [As Ah 9c Kc 4s Js] [5h];
    """
    pot = 15 if is_razz else 16
    play += shows(Ann="As Ah 9c Kc 4s Js 5h", Bob="Qd 6d 2d 7d 8h 3c Th") + pays(**{winner: pot})
    return stars(THREE | {"Ann": 7}, play, pot, game=f"{game} Limit ($2/$4 USD)")


def single_draw():
    play = """
        Ann: posts small blind 1; Bob: posts big blind 2; *** DEALING HANDS ***;
        Dealt to Ann [7s 5h 4c 3d Kd]; Cy: folds; Ann: raises 98 to 100 and is all-in;
        Bob: calls 98 and is all-in; Ann: discards 1 card [Kd]; Dealt to Ann [7s 5h 4c 3d] [2c];
        Bob: stands pat;
    """
    play += shows(Ann="7s 5h 4c 3d 2c", Bob="9s 8h 6c 4d 2h") + pays(Ann=200)
    return stars(THREE, play, 200, game="Single Draw 2-7 Lowball No Limit ($1/$2 USD)")


def folded_to(winner, play, pot, **options):
    return stars(THREE, DEALT + play + ";" + pays(**{winner: pot}), pot, **options)
