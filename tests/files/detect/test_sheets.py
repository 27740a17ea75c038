from tests.files.samples import workbook


def test_one_of_several_sheets_must_be_chosen(score, refusal):
    book = workbook(May=[["hand"], ["As Ad"]], June=[["hand"], ["As Kd"]])
    assert 'sheet=: "May", "June"' in refusal(book, "in.xlsx")
    assert 'no sheet "July"' in refusal(book, "in.xlsx", sheet="July")
    assert score(book, "in.xlsx", sheet="june").column("hand") == ["As Kd"]
