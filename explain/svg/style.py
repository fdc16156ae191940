"""The look of figures. Colours are written out rather than held in variables, which many SVG readers lack."""

from string import Template

FONTS = '-apple-system,"Segoe UI",Roboto,"Noto Sans","PingFang SC","Microsoft YaHei","Noto Sans CJK SC",sans-serif'

# A role has a strong colour, for outlines and words, and a pale one to fill its mark.
LIGHT_ROLES = {
    "pattern": ("#1259b5", "#c9e0ff"),
    "fin": ("#9a4d00", "#ffdf9e"),
    "second": ("#7a2fb8", "#e9d3ff"),
    "third": ("#006d72", "#b8eeee"),
    "removed": ("#c4161c", "#ffdcdc"),
    "placed": ("#17702e", "#bdf0c6"),
}
DARK_ROLES = {
    "pattern": ("#82b8ff", "#1b4275"),
    "fin": ("#ffbe5c", "#66420a"),
    "second": ("#d2a4ff", "#4e2b73"),
    "third": ("#5fdbdb", "#0e5052"),
    "removed": ("#ff8f8f", "#66211f"),
    "placed": ("#7be092", "#1a5429"),
}
_LIGHT = {
    "tube": "#dde1e7",
    "shaft": "#aab2bd",
    "paper": "#fff",
    "ink": "#1c2128",
    "soft": "#59626e",
    "rule": "#c3c9d1",
    "band": "#f2c200",
    "link": "#30363d",
}
_DARK = {
    "tube": "#333b46",
    "shaft": "#5d6877",
    "paper": "#171b21",
    "ink": "#e8ecf1",
    "soft": "#a2acb9",
    "rule": "#414a56",
    "band": "#a8b4c8",
    "link": "#dde3ea",
}

_SHAPES = """
.fig text{text-anchor:middle}
.fig .start{text-anchor:start}
.fig .given,.fig .bold,.fig .tag text{font-weight:700}
.fig .thin,.fig .thick,.fig .cage,.fig .sign,.fig .diagonal,.fig .link,.fig .group,.fig .slash{fill:none}
.fig .tube,.fig .shaft{fill:none}
.fig .thick{stroke-width:2.5;stroke-linecap:square}
.fig .cage{stroke-width:1.4;stroke-dasharray:4 3}
.fig .sign,.fig .slash{stroke-width:2.2;stroke-linecap:round}
.fig .diagonal{stroke-width:7;opacity:.45}
.fig .tube{stroke-width:20;stroke-linecap:round;stroke-linejoin:round}
.fig .shaft,.fig .ring{stroke-width:2.5;stroke-linejoin:round}
.fig .band{fill-opacity:.14;stroke-width:1.5;stroke-opacity:.8}
.fig .shade{opacity:.35}
.fig .link{stroke-width:2.2;opacity:.8}
.fig .weak{stroke-width:1.7;stroke-dasharray:5 4}
.fig .strike{stroke-width:1.2;opacity:.7}
.fig .mark,.fig .group{stroke-width:1.4}
"""
_COLOURS = Template("""
.fig text{fill:$ink}
.fig .paper{fill:$paper}
.fig .soft,.fig .soft text,.fig .entry{fill:$soft}
.fig .thin,.fig .diagonal{stroke:$rule}
.fig .thick,.fig .sign{stroke:$ink}
.fig .cage,.fig .slash,.fig .group{stroke:$soft}
.fig .shade{fill:$rule}
.fig .tube{stroke:$tube}
.fig .bulb{fill:$tube}
.fig .shaft,.fig .ring{stroke:$shaft}
.fig .band{fill:$band;stroke:$band}
.fig .link{stroke:$link}
.fig .head,.fig .tag rect{fill:$link}
.fig .tag text{fill:$paper}
""")


def figure_colours(dark: bool = False) -> str:
    roles = DARK_ROLES if dark else LIGHT_ROLES
    marks = "".join(f".fig .{role}{{stroke:{strong};fill:{pale}}}\n" for role, (strong, pale) in roles.items())
    return _COLOURS.substitute(_DARK if dark else _LIGHT) + marks


def figure_style() -> str:
    return f".fig{{font-family:{FONTS}}}{_SHAPES}{figure_colours().lstrip()}"
