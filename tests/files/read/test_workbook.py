import datetime
import io

import xlsxwriter

from tests.files.samples import workbook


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
