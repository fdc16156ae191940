"""Redraws the README's picture from the command's real output.

python -m tools.screenshot
"""

import io
import os
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.text import Text

PICTURE = Path(__file__).parent.parent / "docs" / "solve.svg"
# Rich's own template loads a font from the network.
_TEMPLATE = """<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
<style>
.{unique_id}-matrix {{ font: {char_height}px/{line_height}px "DejaVu Sans Mono", Menlo, Consolas, monospace }}
.{unique_id}-title {{ font: bold 18px sans-serif }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">{backgrounds}<g class="{unique_id}-matrix">{matrix}</g></g>
</svg>
"""


def draw() -> str:
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm-256color", "COLUMNS": "80", "LC_ALL": "C.UTF-8", "NO_COLOR": ""}
    command = [sys.executable, "-m", "whydoku", "solve", "vertex-deletion"]
    output = subprocess.run(command, env=os.environ | terminal, capture_output=True, check=True).stdout.decode()
    console = Console(file=io.StringIO(), record=True, width=80, force_terminal=True, color_system="256")
    console.print(Text.from_ansi("\n\n".join(output.split("\n\n")[1:3])))
    return console.export_svg(title="whydoku solve vertex-deletion", code_format=_TEMPLATE, unique_id="t")


if __name__ == "__main__":
    PICTURE.write_text(draw(), encoding="utf-8")
