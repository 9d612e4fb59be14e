"""Draws the Axe-a-Word score sheet: two to a page, with the instructions at the foot.

Lengths are in points, from the bottom left. The margins leave room to print on A4 as well.
"""

import tomllib
from io import BytesIO
from xml.sax.saxutils import escape

import msgspec
from reportlab.lib.colors import Color
from reportlab.lib.pagesizes import LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from wordline.games.axe.lexicon import CONSONANTS
from wordline.resources import PROMPTS

PLAYERS = 4
ROWS = 8

MARGIN = 40
WIDTH = LETTER[0] - 2 * MARGIN
TOP = LETTER[1] - MARGIN
SHEET_HEIGHT = 297
ROW_HEIGHT = 18.5
POINTS_WIDTH = 34
GUTTER = 8

INK = Color(0.11, 0.13, 0.16)
GREY = Color(0.38, 0.40, 0.43)
RULE = Color(0.70, 0.71, 0.73)
WASH = Color(0.95, 0.94, 0.92)


class Wording(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    document: str
    title: str
    date: str
    consonants: str
    vowels: str
    player: str
    word: str
    points: str
    total: str
    instructions_title: str
    instructions: list[str]
    credit: str


def render_sheet() -> bytes:
    text = (PROMPTS / "site" / "sheet.toml").read_text(encoding="utf-8")
    wording = msgspec.convert(tomllib.loads(text), Wording)
    pdf = BytesIO()
    # Invariant: no timestamp, so that every process serves the same bytes.
    canvas = Canvas(pdf, pagesize=LETTER, invariant=True, lang="en")
    canvas.setTitle(wording.document)
    canvas.setAuthor("Wordline")
    for top in (TOP, TOP - SHEET_HEIGHT - 8):
        _heading(canvas, wording, top)
        _consonants(canvas, top - 66)
        _columns(canvas, wording, top - 76)
        _cutting_line(canvas, top - SHEET_HEIGHT + 4)
    _instructions(canvas, wording, TOP - 2 * SHEET_HEIGHT - 27)
    canvas.save()
    return pdf.getvalue()


def _pen(canvas: Canvas, font: str, size: float, color: Color = INK) -> None:
    canvas.setFont(font, size)
    canvas.setFillColor(color)


def _heading(canvas: Canvas, wording: Wording, top: float) -> None:
    right = MARGIN + WIDTH
    _pen(canvas, "Times-Bold", 23)
    canvas.drawString(MARGIN, top - 18, wording.title)
    _pen(canvas, "Helvetica", 8.5, GREY)
    canvas.drawRightString(right - 104, top - 17, wording.date)
    canvas.drawString(MARGIN, top - 36, wording.consonants)
    canvas.drawRightString(right, top - 36, wording.vowels)
    canvas.setStrokeColor(RULE)
    canvas.setLineWidth(0.5)
    canvas.line(right - 100, top - 18, right, top - 18)


def _consonants(canvas: Canvas, bottom: float) -> None:
    gap, height = 3, 24
    step = (WIDTH + gap) / len(CONSONANTS)
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(0.7)
    _pen(canvas, "Helvetica-Bold", 13)
    for place, letter in enumerate(CONSONANTS):
        left = MARGIN + place * step
        canvas.roundRect(left, bottom, step - gap, height, 3.5)
        canvas.drawCentredString(left + (step - gap) / 2, bottom + 7.3, letter.upper())


def _columns(canvas: Canvas, wording: Wording, top: float) -> None:
    width = (WIDTH + GUTTER) / PLAYERS - GUTTER
    for player in range(PLAYERS):
        _column(canvas, wording, MARGIN + player * (width + GUTTER), top, width)


def _column(canvas: Canvas, wording: Wording, left: float, top: float, width: float) -> None:
    """One player's name, words, points and total."""
    right, divide = left + width, left + width - POINTS_WIDTH
    labels = top - 22
    first_row = labels - 13
    total = first_row - ROWS * ROW_HEIGHT
    bottom = total - 22

    canvas.setFillColor(WASH)
    canvas.rect(left, first_row, width, labels - first_row, stroke=0, fill=1)
    canvas.setStrokeColor(RULE)
    canvas.setLineWidth(0.5)
    canvas.line(divide, labels, divide, bottom)
    for y in (labels, *(first_row - row * ROW_HEIGHT for row in range(ROWS))):
        canvas.line(left, y, right, y)
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(0.7)
    canvas.line(left, total, right, total)
    canvas.roundRect(left, bottom, width, top - bottom, 3.5)

    _pen(canvas, "Helvetica", 7.5, GREY)
    canvas.drawString(left + 5, labels + 8, wording.player)
    canvas.drawString(left + 5, first_row + 4, wording.word)
    canvas.drawCentredString(divide + POINTS_WIDTH / 2, first_row + 4, wording.points)
    _pen(canvas, "Helvetica-Bold", 9)
    canvas.drawRightString(divide - 6, bottom + 8, wording.total)


def _cutting_line(canvas: Canvas, y: float) -> None:
    canvas.saveState()
    canvas.setStrokeColor(RULE)
    canvas.setDash(3, 4)
    canvas.line(MARGIN, y, MARGIN + WIDTH, y)
    canvas.restoreState()


def _instructions(canvas: Canvas, wording: Wording, top: float) -> None:
    _pen(canvas, "Times-Bold", 13)
    canvas.drawString(MARGIN, top, wording.instructions_title)
    _pen(canvas, "Helvetica", 7.5, GREY)
    canvas.drawRightString(MARGIN + WIDTH, top, wording.credit)
    style = ParagraphStyle(
        "step",
        fontSize=8.8,
        leading=11,
        textColor=INK,
        leftIndent=12,
        bulletFontName="Helvetica-Bold",
        bulletFontSize=8.8,
    )
    width = (WIDTH - 20) / 2
    steps = list(enumerate(wording.instructions, 1))
    half = (len(steps) + 1) // 2
    for left, column in ((MARGIN, steps[:half]), (MARGIN + WIDTH - width, steps[half:])):
        y = top - 4
        for number, step in column:
            paragraph = Paragraph(escape(step), style, bulletText=str(number))
            y -= paragraph.wrap(width, top)[1] + 4
            paragraph.drawOn(canvas, left, y)
