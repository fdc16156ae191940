"""Where a grid's cells and candidates are drawn, for a page that reacts to taps."""

from typing import Any

from whydoku.explain.svg.grid import GridDrawer


class GridTargets(GridDrawer):
    def measures(self) -> dict[str, Any]:
        """In the figure's own units: the first cell's corner, its side, and each digit's spot within a cell."""
        left, top = self._corner(0)
        spots = (self._slot(0, slot) for slot in range(self.size))
        return {"left": left, "top": top, "side": self.side, "spots": [[x - left, y - top] for x, y in spots]}
