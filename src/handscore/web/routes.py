"""The routes of the API. They are promised, as the command's flags are."""

from handscore.web import questions
from handscore.web.uploads import ReviewQuestion

HEALTH = "/api/health"
ROUTES: dict[str, type[questions.Question]] = {
    "/api/best": questions.BestQuestion,
    "/api/rank": questions.RankQuestion,
    "/api/showdown": questions.ShowdownQuestion,
    "/api/deal": questions.DealQuestion,
    "/api/equity": questions.EquityQuestion,
    "/api/outs": questions.OutsQuestion,
    "/api/chances": questions.ChancesQuestion,
    "/api/range": questions.RangeQuestion,
    "/api/count": questions.CountQuestion,
    "/api/cribbage/show": questions.ShowQuestion,
    "/api/cribbage/peg": questions.PegQuestion,
    "/api/cribbage/discard": questions.DiscardQuestion,
    "/api/hold": questions.HoldQuestion,
    "/api/paytable": questions.PayTableQuestion,
    "/api/review": ReviewQuestion,
    "/api/cards": questions.CardsQuestion,
    "/api/games": questions.GamesQuestion,
}
