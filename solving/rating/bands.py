"""Plain names for ranges of difficulty. A puzzle's band is that of the hardest technique on its path."""

# Each band ends just below its figure.
_ENDS = {
    "easy": 2.0,  # hidden singles
    "medium": 3.0,  # naked singles and intersections
    "hard": 4.5,  # subsets, small fish and wings
    "expert": 6.0,  # uniqueness, finned fish and colouring
    "master": 7.8,  # chains and almost locked sets
    "extreme": float("inf"),  # forcing chains, nets and exotic patterns
}

BANDS = tuple(_ENDS)


def band_of(difficulty: float) -> str:
    return next((band for band, end in _ENDS.items() if difficulty < end), BANDS[-1])
