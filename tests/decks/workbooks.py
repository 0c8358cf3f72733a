"""Workbooks for tests, written in the least XML that each format allows."""

import zipfile
from io import BytesIO

SCHEMAS = "http://schemas.openxmlformats.org"
OFFICE, MAIN = f"{SCHEMAS}/officeDocument/2006/relationships", f"{SCHEMAS}/spreadsheetml/2006/main"
KIND = "application/vnd.openxmlformats-officedocument.spreadsheetml"
OPEN = "urn:oasis:names:tc:opendocument:xmlns"
STYLES = '<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'  # the second is a date


def zipped(parts):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def xlsx_of(sheets, strings=(), styles=STYLES):
    """From the XML of each sheet's rows, by its name."""
    parts, names, links = {}, "", ""
    for n, (name, rows) in enumerate(sheets.items()):
        body = f'<dimension ref="A1"/><sheetData>{rows}</sheetData>'
        parts[f"xl/worksheets/sheet{n}.xml"] = f'<worksheet xmlns="{MAIN}">{body}</worksheet>'
        names += f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}"/>'
        links += f'<Relationship Id="r{n}" Type="{OFFICE}/worksheet" Target="worksheets/sheet{n}.xml"/>'
    kinds = {"workbook": "sheet.main", "sharedStrings": "sharedStrings"}
    types = (f'<Override PartName="/xl/{k}.xml" ContentType="{KIND}.{v}+xml"/>' for k, v in kinds.items())
    shared = "".join(f"<si><t>{text}</t></si>" for text in strings)
    parts["[Content_Types].xml"] = f"<Types>{''.join(types)}</Types>"
    parts["xl/sharedStrings.xml"] = f'<sst xmlns="{MAIN}">{shared}</sst>'
    parts["xl/styles.xml"] = f"<styleSheet>{styles}</styleSheet>"
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="{OFFICE}"><sheets>{names}</sheets></workbook>'
    return zipped(parts | {"xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>"})


def xlsx(sheets, gap=0):
    """`gap` is a number of empty rows above the last."""

    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    def row(number, values):
        cells = (cell(f"{'ABCDEF'[n]}{number}", value) for n, value in enumerate(values) if value)
        return f'<row r="{number}">{"".join(cells)}</row>'

    def body(rows):
        return "".join(row(at + gap * (at == len(rows)), values) for at, values in enumerate(rows, 1))

    return xlsx_of({name: body(rows) for name, rows in sheets.items()})


def ods_of(sheets):
    """From the XML of each sheet's rows, by its name."""
    tables = "".join(
        f'<table:table table:name="{name}">{rows}</table:table>' for name, rows in sheets.items()
    )
    spaces = " ".join(f'xmlns:{name}="{OPEN}:{name}:1.0"' for name in ("office", "table", "text"))
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped({"content.xml": f"<office:document-content {spaces}>{body}</office:document-content>"})


def ods_row(values, repeats=1):
    cells = "".join(f"<table:table-cell><text:p>{value}</text:p></table:table-cell>" for value in values)
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'


def ods(sheets, gap=0):
    def body(rows):
        made = list(map(ods_row, rows))
        made.insert(-1, ods_row([""], gap) * bool(gap))
        return "".join(made) + ods_row([""], 1_000_000)

    return ods_of({name: body(rows) for name, rows in sheets.items()})
