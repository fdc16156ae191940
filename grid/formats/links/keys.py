"""Which key of f-puzzles' JSON is which key of a grid file, for the rules that have one of the common shapes."""

# Each entry has `lines`. A whisper may have a value too.
LINES = {
    "thermometer": "thermos",
    "slowthermometer": "slow_thermos",
    "palindrome": "palindromes",
    "betweenline": "between_lines",
    "renban": "renbans",
    "whispers": "whispers",
    "regionsumline": "region_sum_lines",
    "entropicline": "entropic_lines",
    "modularline": "modular_lines",
    "zipperline": "zippers",
    "doublearrow": "double_arrows",
    "nabner": "nabners",
}
# Each entry has one `cell`, or for the indexers several `cells`.
MARKS = {name: name for name in ("odd", "even", "minimum", "maximum")}
INDEXERS = {"columnindexer": "column_indexers", "rowindexer": "row_indexers", "boxindexer": "box_indexers"}
# With the name of the field that takes the `value`.
DOTS = {"difference": ("white_dots", "difference"), "ratio": ("black_dots", "ratio")}
OUTSIDE = {"sandwichsum": ("sandwiches", "total"), "xsum": ("x_sums", "total"), "skyscraper": ("skyscrapers", "count")}
VARIANTS = {"antiknight": "anti-knight", "antiking": "anti-king", "disjointgroups": "disjoint"}
HEADINGS = {"DR": (1, 1), "DL": (1, -1), "UR": (-1, 1), "UL": (-1, -1)}
