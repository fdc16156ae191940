"""What lies in front of the player, and how it is shown."""

from dataclasses import dataclass, field

from whydoku.coach.advice import Advice
from whydoku.explain.document.blocks import Block
from whydoku.explain.document.telling import rules_of
from whydoku.explain.document.terminal import block_lines
from whydoku.explain.figure import Figure
from whydoku.explain.markup import Role, tint
from whydoku.explain.story import Picture
from whydoku.explain.terminal.interactive.mode import Room, View, key_lines
from whydoku.explain.terminal.interactive.play_board import Ink, PlayBoard, board_for
from whydoku.explain.terminal.position import figure_lines, legend_lines
from whydoku.explain.terminal.screen import width_of
from whydoku.explain.words import Words, words_for
from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.formats.readers.cells import plain_layout
from whydoku.grid.layout import Layout
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.hints.game import Game

_HELP = (
    "move",
    "digit",
    "mark",
    "erase",
    "fill",
    "light",
    "undo",
    "check",
    "hint",
    "why",
    "claim",
    "new",
    "mouse",
    "scroll",
    "quit",
)
_LEAST_TEXT = 5  # lines beneath a figure


@dataclass
class Desk:
    game: Game
    words: Words
    typing: bool = False  # the digits are the givens of a game to come
    cursor: int = 0
    pointed: int | None = None  # the digit whose place in that cell was clicked
    marking: bool = False
    awaiting: str | None = None  # a key that a digit has to follow
    lit_digit: int = 0
    pairs: bool = False  # cells with two candidates are lit
    helping: bool = False
    blocks: list[Block] = field(default_factory=list)
    advice: Advice | None = None
    pictured: bool = False  # the advice's figure stands in place of the player's board
    told_at: int | None = None  # the blocks stay for as long as these are the placed digits
    helped_at: int | None = None
    board: PlayBoard | None = None  # as last drawn

    @classmethod
    def of(cls, game: Game, lang: str) -> "Desk":
        layout = game.puzzle.layout
        empty = (cell for cell in range(layout.cell_count) if not game.placed & layout.unit_mask[cell])
        return cls(game, words_for(layout, lang), cursor=next(empty, 0))

    @classmethod
    def blank(cls, lang: str) -> "Desk":
        return cls(Game(Puzzle(plain_layout(9))), words_for(plain_layout(9), lang), typing=True)

    @property
    def layout(self) -> Layout:
        return self.game.puzzle.layout

    def candidate(self, digit: int) -> int:
        return 1 << self.layout.candidate(self.cursor, digit)

    def step(self, down: int, right: int) -> None:
        size, (row, column) = self.layout.size, divmod(self.cursor, self.layout.size)
        self.cursor, self.pointed, self.pictured = (row + down) % size * size + (column + right) % size, None, False


def desk_view(desk: Desk, room: Room) -> View:
    say = desk.words.say
    if desk.helping:
        rules = block_lines(room.screen(), rules_of(desk.words), say, tight=True)
        return View([], rules + key_lines(room.screen(), say, "play", _HELP))
    desk.board = board = board_for(desk.layout, room)
    screen, beside = room.screen(board.text_width(room)), board.fits_beside(room)
    text = block_lines(screen, desk.blocks, say, tight=True)
    figure = desk.advice.slides[desk.advice.at].figure if desk.advice else None
    if not figure or not desk.pictured:
        top, patches = board.draw(_ink(desk, figure.picture if figure else Picture()))
    elif board.across:
        top, patches = board.draw(_figure_ink(desk, figure))
        text += legend_lines(screen, figure)
    else:  # one line a cell has no room for the signs of roles
        desk.board, top = None, figure_lines(room.screen(), figure)
        text = block_lines(room.screen(), desk.blocks, say, tight=True)
        return View(top, text) if len(top) + min(len(text), _LEAST_TEXT) <= room.height else View([], text + top)
    if not beside and len(top) + len(text) > room.height and desk.game.finished:
        return View([], text + top)
    return View(top, text, None, patches, beside)


def _ink(desk: Desk, picture: Picture) -> Ink:
    game, layout = desk.game, desk.layout
    clashing = union(together for _, together in game.filled.clashes()) & game.page.entries
    wrong = clashing | (desk.advice.wrong if desk.advice else 0)
    lit = layout.value_mask[desk.lit_digit] if desk.lit_digit else 0
    left = game.marks if game.page.full else game.open
    pairs = mask_of(c for c in range(layout.cell_count) if desk.pairs and (left & layout.unit_mask[c]).bit_count() == 2)
    return Ink(game.puzzle.givens, game.page.entries, game.marks, desk.cursor, lit, pairs, wrong, picture)


def _figure_ink(desk: Desk, figure: Figure) -> Ink:
    # Without pencil marks, the digit that a single places fills its cell.
    placed, givens = figure.state.placed if figure.pencil_marks else figure.drawn, desk.game.puzzle.givens
    return Ink(givens, placed & ~givens, figure.drawn & ~placed, picture=figure.picture)


def desk_bars(desk: Desk, width: int, *, working: bool, asking: bool) -> list[str]:
    say, layout, advice = desk.words.say, desk.layout, desk.advice
    if desk.helping:
        return [tint(say("interactive.keys.help"), Role.FAINT)]
    if asking:
        return [tint(say("play.keys.asking"), Role.FAINT)]
    name, game = layout.cell_names[desk.cursor], desk.game
    if desk.awaiting:
        doing = say(f"play.doing.{desk.awaiting}", cell=name)
    else:
        doing = say(f"play.doing.{'givens' if desk.typing else 'marks' if desk.marking else 'digits'}", cell=name)
    digits = (
        tint(
            layout.symbol(digit),
            Role.FAINT if (game.placed & layout.value_mask[digit]).bit_count() >= layout.size else None,
        )
        for digit in range(1, layout.size + 1)
    )
    parts = [tint(doing, Role.STRONG), *(digits if layout.size <= 9 else ())]
    if not desk.typing and not desk.awaiting:
        parts += [tint(say(f"play.keys.{'digits' if desk.marking else 'marks'}"), Role.FAINT)]
    own = game.marks & layout.unit_mask[desk.cursor]
    if desk.board and not desk.board.across and own.bit_count() >= desk.board.wide:  # the cell may cut them short
        parts.append("{" + "".join(layout.symbol(layout.value_of[mark]) for mark in members(own)) + "}")
    if working or desk.typing or game.finished:
        keys = "working" if working else "typing" if desk.typing else "finished"
    else:
        keys = "more" if advice and advice.more else "apply" if advice and advice.move else "playing"
    return ["  ".join(parts), tint(_fitted(say(f"play.keys.{keys}"), width), Role.FAINT)]


def _fitted(keys: str, width: int) -> str:
    """The last two, for help and for quitting, are the last to go."""
    parts = keys.split("  ")
    while width_of("  ".join(parts)) > width and parts[2:]:
        del parts[-3]
    return "  ".join(parts)
