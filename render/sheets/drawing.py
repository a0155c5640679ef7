"""Drawing a sheet: each block says how tall it is, and then the blocks are stacked."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.calculator.notation import LEFT
from engine.melds import Meld
from render.drawing.canvas import Align, Box, Canvas
from render.drawing.felt import felt, sunburst
from render.drawing.palette import CRIMSON, GOLD, GREEN, MIST, NIGHT, RED, SLATE, VIOLET, WHITE, WINE, Colour, mix
from render.drawing.quality import WIDTH
from render.drawing.text import USUAL_FORMS, width_of, wrapped
from render.sheets import blocks
from render.sheets.blocks import Block, Cluster, Sheet
from render.table.plates import draw_tag
from render.tiles.rows import TileGroup, TileSet, draw_row, flowed, height_of
from render.tiles.sprites import Look, tile_size

_MARGIN = 16
_GAP = 12
_PAD = 18
_LINE = 52
_INSIDE = WIDTH - 2 * (_MARGIN + _PAD)
_TILE_WIDTHS = (96, 74, 66, 62, 54, 48)
_CAPTION = 34
_APART = 14
_KEY_COLOURS = {"plain": SLATE, "off": mix(NIGHT, SLATE, 0.5), "blue": VIOLET, "green": GREEN, "red": RED}


class _Strip(NamedTuple):
    height: int
    draw: Callable[[Canvas, Box], object]


def _stacked(strips: Sequence[_Strip], gap: int = 0) -> _Strip:
    def draw(canvas: Canvas, box: Box) -> None:
        top = 0
        for strip in strips:
            strip.draw(canvas, box.row(top, strip.height))
            top += strip.height + gap

    return _Strip(sum(strip.height + gap for strip in strips) - gap, draw)


def _paragraph(text: str, size: int, ink: Colour, align: Align = "left") -> _Strip:
    def line(words: str) -> _Strip:
        return _Strip(size * 4 // 3, lambda canvas, box: canvas.text(words, box, size, ink, align))

    return _stacked([line(words) for words in wrapped(text, size, _INSIDE)])


def _heading(sheet: Sheet) -> _Strip:
    if width_of(sheet.title, 60) + width_of(sheet.aside, 36) + 24 > _INSIDE:
        strips = [_paragraph(sheet.title, 52, GOLD)]
        if sheet.aside:
            strips.append(_paragraph(sheet.aside, 36, WHITE))
        return _stacked(strips)

    def draw(canvas: Canvas, box: Box) -> None:
        canvas.text(sheet.title, box, 60, GOLD)
        if sheet.aside:
            canvas.text(sheet.aside, box, 36, WHITE, "right")

    return _Strip(80, draw)


def _label(label: blocks.Label) -> _Strip:
    def draw(canvas: Canvas, box: Box) -> None:
        if label.worth:
            box = box.before(draw_tag(canvas, label.worth, box, 34, align="right"), 16)
        box = box.after(canvas.text(label.text, box, 44, GOLD), 16)
        if label.note and width_of(label.note, 30) <= box.width:
            canvas.text(label.note, box.row(4, box.height - 4), 34, MIST)

    return _Strip(56, draw)


def _group(item: Cluster, tiles: TileSet, width: int) -> TileGroup:
    if isinstance(item.tiles, Meld):
        return tiles.meld(item.tiles, 0, LEFT + 1, width)
    return tiles.run(item.tiles, width, item.look)


def _tiles(block: blocks.Tiles, indices: int) -> _Strip:
    captions = ["" if isinstance(item, str) else item.caption for item in block.items]
    for width in (width for width in _TILE_WIDTHS if width <= block.largest):
        spans = [max(_span(i, width), width_of(c, _CAPTION)) for i, c in zip(block.items, captions, strict=True)]
        if (spare := _INSIDE - sum(spans)) >= _APART * (len(spans) - 1):
            break
    gap = min(spare // max(1, len(spans) - 1), 44 if any(captions) else 18)
    height = tile_size(width)[1]

    def draw(canvas: Canvas, box: Box) -> None:
        left = (spare - gap * (len(spans) - 1)) // 2
        for item, caption, span in zip(block.items, captions, spans, strict=True):
            shelf = box.column(left, span).row(0, height)
            if isinstance(item, str):
                canvas.text(item, shelf, 56, MIST, "centre")
            else:
                draw_row(canvas, [_group(item, TileSet(indices, block.dora), width)], shelf, "centre")
            if caption:
                canvas.text(caption, shelf.row(height + 4, 44), _CAPTION, WHITE, "centre")
            left += span + gap

    return _Strip(height + 48 * any(captions), draw)


def _span(item: Cluster | str, width: int) -> int:
    """Reckoned, since making sprites at each width that is tried would be slow."""
    if isinstance(item, str):
        return 64
    if isinstance(meld := item.tiles, Meld):
        return (len(meld.tiles) - 1) * width + tile_size(width, sideways=meld.is_open)[0]
    return len(meld) * width


def _lines(block: blocks.Lines) -> _Strip:
    down = -(-len(block.pairs) // block.columns)
    pitch = (_INSIDE + 48) // block.columns

    def draw(canvas: Canvas, box: Box) -> None:
        for number, (name, value) in enumerate(block.pairs):
            column, line = divmod(number, down)
            room = box.row(line * _LINE, _LINE).column(column * pitch, pitch - 48)
            canvas.text(name, room.before(canvas.text(value, room, 36, GOLD, "right"), 12), 38)

    return _Strip(down * _LINE, draw)


def _figures(block: blocks.Figures) -> _Strip:
    def draw(canvas: Canvas, box: Box) -> None:
        needs = [max(width_of(name, 34), width_of(value, 56)) for name, value in block.pairs]
        spare = (box.width - sum(needs)) // len(needs)
        left = 0
        for (name, value), need in zip(block.pairs, needs, strict=True):
            cell = box.column(left, need + spare)
            if left:
                canvas.fill(cell.column(0, 2).inset(0, 8), SLATE)
            canvas.text(name, cell.row(0, 46).inset(6, 0), 34, MIST, "centre")
            canvas.text(value, cell.row(46, 72).inset(6, 0), 56, WHITE, "centre")
            left += cell.width

    return _Strip(118, draw)


def _total(total: blocks.Total) -> _Strip:
    def draw(canvas: Canvas, box: Box) -> None:
        box = box.before(canvas.text(total.points, box, 76, WHITE, "right"), 24)
        if total.size:
            box = box.after(canvas.text(total.size, box, 48), 24)
        if total.limit:
            canvas.text(total.limit, box, 56, GOLD)

    return _Strip(96, draw)


def _choice(choice: blocks.Choice, indices: int) -> _Strip:
    tiles = TileSet(indices)
    indent = 96 + 24
    rows = flowed((tiles.run([tile], 54) for tile in choice.tiles), _INSIDE - indent)

    def draw(canvas: Canvas, box: Box) -> None:
        canvas.place(tiles.sprite(choice.tile, 96, Look.RINGED), box, label=choice.tile)
        box = box.column(indent, box.width - indent)
        top = box.row(0, 54)
        canvas.text(choice.text, top.before(draw_tag(canvas, choice.worth, top, 34, align="right")), 38)
        for number, row in enumerate(rows):
            draw_row(canvas, row, box.row(62 + number * (height_of(row) + 4), height_of(row)))

    return _Strip(max(tile_size(96)[1], 58 + sum(height_of(row) + 4 for row in rows)), draw)


def _keys(block: blocks.Keys, indices: int) -> _Strip:
    def draw(canvas: Canvas, box: Box) -> None:
        widths = [max(150, width_of(face, 36) + 48) if isinstance(face, str) else 150 for face, _ in block.keys]
        left = (box.width - sum(widths) - _GAP * (len(widths) - 1)) // 2
        for (face, tone), width in zip(block.keys, widths, strict=True):
            key = canvas.panel(box.column(left, width), _KEY_COLOURS[tone])
            if isinstance(face, str):
                canvas.text(face, key, 36, MIST if tone == "off" else WHITE, "centre")
            else:
                canvas.place(TileSet(indices).sprite(face, 54), key, "centre", face)
            left += width + _GAP

    return _Strip(76 if all(isinstance(key.face, str) for key in block.keys) else 92, draw)


def _strip(block: Block, indices: int) -> _Strip:
    match block:
        case blocks.Tiles():
            return _tiles(block, indices)
        case blocks.Label():
            return _label(block)
        case blocks.Prose(text, quiet):
            return _paragraph(text, 34, MIST, "centre") if quiet else _paragraph(text, 36, WHITE)
        case blocks.Lines():
            return _lines(block)
        case blocks.Figures():
            return _figures(block)
        case blocks.Total():
            return _total(block)
        case blocks.Choice():
            return _choice(block, indices)
        case blocks.Keys():
            return _keys(block, indices)


def draw_sheet(sheet: Sheet, indices: int, forms: str) -> Canvas:
    def framed(section: blocks.Section) -> _Strip:
        inner = _stacked([_strip(block, indices) for block in section.blocks], 10)
        if section.bright:
            edge = GOLD
        elif sheet.grand:
            edge = CRIMSON
        else:
            edge = None

        def draw(canvas: Canvas, box: Box) -> None:
            canvas.panel(box.inset(-_PAD, 0), WINE if sheet.grand else NIGHT, edge, 18)
            inner.draw(canvas, box.inset(0, 16))

        return _Strip(inner.height + 32, draw)

    whole = _stacked([_heading(sheet), *map(framed, sheet.sections)], _GAP)
    canvas = Canvas((sunburst if sheet.grand else felt)(whole.height + _GAP + _MARGIN), forms=forms)
    whole.draw(canvas, Box(_MARGIN + _PAD, _GAP, _INSIDE, whole.height))
    return canvas


def sheet_picture(sheet: Sheet, indices: int = Look.INDEXED, forms: str = USUAL_FORMS) -> bytes:
    return draw_sheet(sheet, indices, forms).png()
