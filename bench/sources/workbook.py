"""Saves a CSV file as a workbook with shared strings, as Excel would. Usage: workbook.py SOURCE TARGET"""

import csv
import sys
import zipfile
from xml.sax.saxutils import escape

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
KIND = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
strings = {}


def relations(**targets):
    each = (f'<Relationship Id="{kind}" Type="{KIND}/{kind}" Target="{part}"/>' for kind, part in targets.items())
    return f"<Relationships>{''.join(each)}</Relationships>"


def cell(place, text):
    if text.replace(".", "", 1).isdigit():
        return f'<c r="{place}"><v>{text}</v></c>'
    return f'<c r="{place}" t="s"><v>{strings.setdefault(text, len(strings))}</v></c>'


with zipfile.ZipFile(sys.argv[2], "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
    book.writestr("_rels/.rels", relations(officeDocument="book.xml"))
    book.writestr("_rels/book.xml.rels", relations(worksheet="sheet.xml", sharedStrings="strings.xml"))
    sheets = '<sheets><sheet name="Orders" r:id="worksheet"/></sheets>'
    book.writestr("book.xml", f'<workbook xmlns="{MAIN}" xmlns:r="{KIND}">{sheets}</workbook>')
    with book.open("sheet.xml", "w") as sheet, open(sys.argv[1], newline="") as source:
        sheet.write(b"<worksheet><sheetData>")
        for number, row in enumerate(csv.reader(source), 1):
            cells = "".join(cell(f"{chr(65 + column)}{number}", text) for column, text in enumerate(row))
            sheet.write(f'<row r="{number}">{cells}</row>'.encode())
        sheet.write(b"</sheetData></worksheet>")
    book.writestr("strings.xml", f"<sst>{''.join(f'<si><t>{escape(text)}</t></si>' for text in strings)}</sst>")
