import pytest


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"columns": "stength"}, "Use: category, strength"),
        ({"columns": ""}, "names no column"),
        ({"columns": "winner"}, "deal="),
        ({"layout": "wide"}, "Use: uci"),
        ({"on_error": "skip"}, "Use: stop, keep"),
        ({"opponents": 0}, "opponents must be"),
        ({"opponents": 30, "columns": "equity"}, "opponents"),
        ({"seed": -1}, "seed must be"),
        ({"hand": 1.5}, "hand must be a name"),
        ({"format": "xml"}, "no format"),
        ({"format": "parquet"}, "does not fit"),
        ({"progress": True}, "progress must be"),
    ],
)
def test_bad_options(refusal, options, cause):
    assert cause in refusal("hand\nAs Ks\n", **options)
