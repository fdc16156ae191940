"""How a board looks, drawn at random from what apps and newspapers do."""

import colorsys
from dataclasses import dataclass
from random import Random

Colour = tuple[int, int, int]

MARK_LAYOUTS = ("phone", "phone", "phone", "keypad", "packed", "centred", "corners")


@dataclass
class Ink:
    font: str | None  # None is handwriting
    colour: Colour
    height: float  # as a part of the cell


@dataclass
class Theme:
    paper: Colour
    page: Colour  # around the board
    thin: Colour
    thick: Colour
    thin_width: float  # as a part of the cell
    thick_width: float
    rulings: str  # "lines", "open" (no outer border), "dashes" (cell lines stop short of the crossings) or "tiles"
    given: Ink
    entry: Ink
    mark: Ink
    mark_layout: str
    given_shade: Colour | None
    highlights: list[Colour]  # none on paper

    @property
    def shows_entries(self) -> bool:
        return self.given.colour != self.entry.colour or self.given_shade is not None or self.entry.font is None


def mixed(first: Colour, second: Colour, part: float) -> Colour:
    red, green, blue = (round(a + (b - a) * part) for a, b in zip(first, second, strict=True))
    return red, green, blue


def shade(random: Random, lightness: tuple[float, float], saturation: tuple[float, float]) -> Colour:
    parts = colorsys.hls_to_rgb(random.random(), random.uniform(*lightness), random.uniform(*saturation))
    red, green, blue = (round(255 * part) for part in parts)
    return red, green, blue


def app_theme(random: Random, fonts: list[list[str]]) -> Theme:
    dark, family = random.random() < 0.4, random.choice(fonts)
    paper = shade(random, (0, 0.25), (0, 0.4)) if dark else shade(random, (0.87, 1), (0, 0.7))
    text = shade(random, (0.7, 1), (0, 0.15)) if dark else shade(random, (0, 0.25), (0, 0.25))
    accent = shade(random, (0.55, 0.75), (0.55, 1)) if dark else shade(random, (0.3, 0.45), (0.55, 1))
    page = paper if random.random() < 0.6 else shade(random, (0, 1), (0, 0.5))
    rulings = random.choice(["lines"] * 6 + ["open", "dashes", "tiles", "tiles"])
    thin, thick = mixed(paper, text, random.uniform(0.12, 0.7)), mixed(paper, text, random.uniform(0.5, 1))
    thin_width, thick_width = random.uniform(0.01, 0.03), random.uniform(0.03, 0.08)
    if rulings == "tiles":
        thin = thick = page = mixed(paper, random.choice([text, accent]), random.uniform(0.1, 0.5))
        thin_width = random.uniform(0.03, 0.09)
        thick_width = thin_width + random.uniform(0.03, 0.16)
    height, font = random.choice([random.uniform(0.21, 0.45), *[random.uniform(0.38, 0.72)] * 3]), random.choice(family)
    shaded, coloured = random.random() < 0.2, random.random() < 0.8
    entry_colour = random.choice([accent, accent, accent, mixed(paper, text, 0.6)]) if coloured else text
    mark_colour = mixed(paper, random.choice([text, text, accent]), random.uniform(0.55, 1))
    tints = [accent, accent, shade(random, (0.4, 0.6), (0, 1))]
    return Theme(
        *(paper, page, thin, thick, thin_width, thick_width, rulings),
        given=Ink(font, text, height),
        entry=Ink(random.choice([font, random.choice(family)]), entry_colour, height),
        mark=Ink(random.choice(family), mark_colour, min(random.uniform(0.15, 0.28), 0.68 * height)),
        mark_layout=random.choice(MARK_LAYOUTS),
        given_shade=mixed(paper, text, random.uniform(0.08, 0.2)) if shaded else None,
        highlights=[mixed(paper, tint, random.uniform(0.08, 0.3)) for tint in tints],
    )


def print_theme(random: Random, fonts: list[list[str]]) -> Theme:
    paper, text = shade(random, (0.8, 1), (0, 0.4)), shade(random, (0, 0.25), (0, 0.2))
    pen = random.choice([mixed(paper, text, random.uniform(0.45, 1)), (30, 50, 150), shade(random, (0.2, 0.4), (0, 1))])
    return Theme(
        *(paper, paper, mixed(paper, text, random.uniform(0.45, 1)), text),
        *(random.uniform(0.012, 0.04), random.uniform(0.04, 0.11), "lines"),
        given=Ink(random.choice(random.choice(fonts)), text, random.uniform(0.3, 0.72)),
        entry=Ink(None, pen, random.uniform(0.42, 0.75)),
        mark=Ink(None, pen, random.uniform(0.17, 0.24)),
        mark_layout=random.choice(MARK_LAYOUTS),
        given_shade=mixed(paper, text, 0.15) if random.random() < 0.1 else None,
        highlights=[],
    )
