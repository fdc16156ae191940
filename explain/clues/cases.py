"""Tells a table of cases: a sentence for each clue, and the cases with the clue that struck each one out."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise, product

from whydoku.explain.clues.phrases import Phrases
from whydoku.explain.markup import Role, plain, tint
from whydoku.explain.narrate import narrator
from whydoku.explain.story import Story, Table
from whydoku.explain.terminal.screen import width_of
from whydoku.grid.bits import mask_of, union
from whydoku.grid.constraints import Constraint
from whydoku.grid.tables import Row
from whydoku.techniques.clues.bounds import sides_of
from whydoku.techniques.clues.cases import Cases, Stage, labour
from whydoku.techniques.clues.model import Column, Ending, domains_of, trials
from whydoku.techniques.clues.support import MOST_ROWS
from whydoku.techniques.clues.supposing import SupposedTable

_WIDEST_WHOLE = 8  # columns
_WIDEST_TEXT = 80  # past this, a few cases of long names read better side by side
_SHORTEST_STEM = 2
_MOST_LEFT = 6
_LONGEST_READING = 24  # characters
_FEW_ROWS = 8
_MOST_STEMS = 3
_MOST_TRIED = 2_000
_QUICKLY_TRIED = 300

Entry = tuple[Row, Constraint | None]  # a case, and what struck it out


@narrator("clues", Cases)
def cases(pattern: Cases, story: Story) -> None:
    phrases = Phrases(story.words, story.state)
    struck = _tell_table(pattern, story, phrases)
    _used_up(story, phrases, pattern)
    every = "clues.table.remaining" if struck else "clues.table.every"
    phrases.conclude(story, every if len(pattern.rows) > 1 else "common.so")


@narrator("clues", SupposedTable)
def supposed_table(pattern: SupposedTable, story: Story) -> None:
    phrases = Phrases(story.words, story.state)
    phrases.suppose(story, pattern.candidate)
    _tell_table(
        pattern.table, story, Phrases(story.words, pattern.inner), story.state.layout.cell_of[pattern.candidate]
    )
    phrases.refute(story, pattern.candidate)


def _tell_table(pattern: Cases, story: Story, phrases: Phrases, supposed: int | None = None) -> bool:
    """Returns whether the table shows any case struck out."""
    domains = domains_of(phrases.state)
    last = pattern.stages[-1]
    carries = phrases.model.carries
    # Cells in the order in which the clues bring them in; of one clue, the carries last.
    arrival = {cell: number for number, stage in reversed([*enumerate(pattern.stages)]) for cell in stage.cells}
    shown = sorted((c for c in last.cells if len(domains[c]) > 1), key=lambda c: (arrival[c], c in carries))
    phrases.introduce(story, last.cells)
    phrases.recall(story, (cell for cell in last.cells if cell != supposed))
    real = phrases.model.real(shown)
    if any(_repeats_matter(phrases, *pair) for pair in pairwise((None, *pattern.stages))):
        every = all(phrases.model.peers[a] >> b & 1 for a, b in combinations(real, 2))
        story.say("clues.table.all-different" if every else "clues.table.different", cells=phrases.names(real))
    entries: list[Entry] = [((), None)]
    width = 0
    for stage in pattern.stages:
        grown = _grown(entries, stage)
        if len(grown) > MOST_ROWS:
            story.say("clues.table.so-far")
            _show(story, phrases, last.cells[:width], shown, entries)
            entries = [entry for entry in entries if entry[1] is None]
            grown = _grown(entries, stage)
        new = [cell for cell in shown if cell in stage.cells[width:]]
        before = sum(cause is None for _, cause in entries)
        told = [phrases.says(stage.constraint), *_method(phrases, stage, stage.cells[width:], before)]
        if len(grown) == 1 and (pattern.stages[1:] or not stage.rows):  # more cases are shown in the table
            told.append(_effect(phrases, stage, new))
        story.add(story.words.sentences(told), depth=int(len(pattern.stages) > 1))
        entries, width = grown, len(stage.cells)
        if len(entries) == 1:
            shown = [cell for cell in shown if cell not in new]  # the sentence has given their values
    story.mark(union(phrases.model.candidates(c, [row[last.cells.index(c)] for row in last.rows]) for c in real))
    if len(entries) > 1:
        _show(story, phrases, last.cells, shown, entries)
    return len(entries) > len(last.rows)


def _repeats_matter(phrases: Phrases, before: Stage | None, stage: Stage | None) -> bool:
    """Whether the stage would have more cases if cells that share a house could share a value."""
    assert stage is not None
    old, rows = (before.cells, before.rows) if before else ((), ((),))
    domains, peers = domains_of(phrases.state), phrases.model.peers
    new = stage.cells[len(old) :]
    rivals = [(a, b) for a, b in combinations(stage.cells, 2) if b in new and peers[a] >> b & 1]
    if not rivals or len(rows) * trials(new, domains) > _MOST_TRIED:
        return bool(rivals)
    cases = (
        dict(zip(stage.cells, row + more, strict=True)) for row in rows for more in product(*(domains[c] for c in new))
    )
    return any(any(case[a] == case[b] for a, b in rivals) and stage.constraint.holds(case) for case in cases)


def _method(phrases: Phrases, stage: Stage, new: Sequence[int], before: int) -> list[str]:
    """How the stage's cases are found, where that is not plain."""
    told, say = [], phrases.say
    if stage.orders:
        numbers = dict.fromkeys(str(order.source.number) for order in stage.orders)
        orders = phrases.words.listed(phrases.formula(order.node) for order in stage.orders)
        told.append(
            say.counted("clues.table.orders", len(numbers), orders=orders, numbers=phrases.words.listed(numbers))
        )
    if (tried := before * labour(stage.constraint, new, domains_of(phrases.state))) > _QUICKLY_TRIED:
        told.append(say("clues.table.laborious", count=tried))
    return told


def _grown(entries: list[Entry], stage: Stage) -> list[Entry]:
    grown: list[Entry] = []
    for row, cause in entries:
        longer: list[Entry] = [] if cause else [(full, None) for full in stage.rows if full[: len(row)] == row]
        grown += longer or [(row, cause or stage.constraint)]
    return grown


def _effect(phrases: Phrases, stage: Stage, new: list[int]) -> str:
    """Of a stage with at most one case."""
    if not stage.rows:
        real = phrases.model.real(new)
        return (
            phrases.say("clues.table.none-left", cells=phrases.nouns(real)) if real else phrases.say["clues.table.none"]
        )
    if not new:
        return phrases.say["clues.table.holds"]
    values = dict(zip(stage.cells, stage.rows[0], strict=True))
    return phrases.say("clues.table.makes", case=_case(phrases, ((cell, values[cell]) for cell in new)))


def _show(story: Story, phrases: Phrases, cells: Sequence[int], shown: list[int], entries: list[Entry]) -> None:
    """A wide table whose rows begin in only a few ways is shown as one narrower table for each."""
    shown = [cell for cell in shown if cell in cells]
    cases = [dict(zip(cells, row, strict=False)) for row, _ in entries]
    constant = [cell for cell in shown if cell in cases[0] and all(case.get(cell) == cases[0][cell] for case in cases)]
    if constant and cases[2:]:
        story.say("clues.table.throughout", case=_case(phrases, ((cell, cases[0][cell]) for cell in constant)))
        shown = [cell for cell in shown if cell not in constant]
    shown = [
        cell
        for cell in shown
        if any(
            cell in case or _is_needed(phrases, cell, entry, case) for entry, case in zip(entries, cases, strict=True)
        )
    ]
    if any(cause and _needed(phrases, cause, dict(zip(cells, row, strict=False))) for row, cause in entries):
        story.say("clues.table.brackets")
    for width in range(len(shown) - 2, _SHORTEST_STEM - 1, -1) if len(shown) > _WIDEST_WHOLE else ():
        stems: dict[tuple[tuple[int, int], ...], list[Entry]] = {}
        for entry in entries:
            known = dict(zip(cells, entry[0], strict=False))
            stems.setdefault(tuple((cell, known[cell]) for cell in shown[:width] if cell in known), []).append(entry)
        if len(stems) <= _MOST_STEMS and all(len(stem) == width and own[2:] for stem, own in stems.items()):
            for stem, own in stems.items():
                lead = phrases.say("clues.table.stem", case=_case(phrases, stem))
                story.add(lead, table=_table(phrases, cells, shown[width:], own))
            break
    else:
        story.beats[-1] = story.beats[-1]._replace(table=_table(phrases, cells, shown, entries))


def _is_needed(phrases: Phrases, cell: int, entry: Entry, case: dict[int, int]) -> bool:
    needed = entry[1] and _needed(phrases, entry[1], case)
    return bool(needed and needed[0] == cell)


def _case(phrases: Phrases, values: Iterable[tuple[int, int]]) -> str:
    return phrases.facts([phrases.fact("is", [cell], [value]) for cell, value in values])


def _table(phrases: Phrases, cells: Sequence[int], columns: list[int], entries: list[Entry]) -> Table:
    judged = any(cause for _, cause in entries)

    def row_of(case: Row, cause: Constraint | None) -> list[str]:
        known = dict(zip(cells, case, strict=False))
        texts = {cell: tint(phrases.label(value, cell), Role.FAINT if cause else None) for cell, value in known.items()}
        if cause and (needed := _needed(phrases, cause, known)):
            texts[needed[0]] = tint(f"({needed[1]})", Role.REMOVED)
        values = [texts.get(cell, "") for cell in columns]
        return [*values, _verdict(phrases, cause, known)] if judged else values

    rows = [row_of(*entry) for entry in entries]
    table = Table([*map(phrases.name, columns)] + [""] * judged, _branching(rows) if rows[_FEW_ROWS:] else rows)
    numbers = [phrases.say("clues.table.case", number=number) for number in range(1, len(entries) + 1)]
    turned = Table(["", *numbers], list(zip(table.headings, *table.rows, strict=True)))
    return turned if _width(table) > _WIDEST_TEXT >= _width(turned) else table


def _branching(rows: list[list[str]]) -> list[list[str]]:
    """A row leaves blank what it begins with in common with the row above, so that the cases show as a tree."""
    shown = rows[:1]
    for above, row in pairwise(rows):
        shared = next((at for at, pair in enumerate(zip(above, row, strict=True)) if len({*map(plain, pair)}) > 1), 0)
        shown.append([""] * shared + row[shared:])
    return shown


def _width(table: Table) -> int:
    return sum(2 + max(map(width_of, column)) for column in zip(table.headings, *table.rows, strict=True))


def _needed(phrases: Phrases, cause: Constraint, case: dict[int, int]) -> tuple[int, int] | None:
    """For a case that an equation strikes out: its one further cell, and the value that this would need."""
    model, domains = phrases.model, domains_of(phrases.state)
    known = {cell: domains[cell][0] for cell in cause.cells if len(domains[cell]) == 1} | case
    new = [cell for cell in cause.cells if cell not in known]
    real = model.real(new)
    if len(real) != 1 or real[0] not in cause.solvable or phrases.logic_grid:
        return None
    carries = [cell for cell in new if cell in model.carries]
    roots = set()
    for choice in product(*(domains[carry] for carry in carries)):
        times, total = cause.line_in(real[0], known | dict(zip(carries, choice, strict=True)))
        if times and not total % times and (not carries or 0 <= total // times <= 9):
            roots.add(total // times)
    return (real[0], roots.pop()) if len(roots) == 1 else None


def _verdict(phrases: Phrases, cause: Constraint | None, case: dict[int, int]) -> str:
    if cause is None:
        return tint(phrases.say["clues.table.fits"], Role.PLACED)
    domains, peers = domains_of(phrases.state), phrases.model.peers
    new = [cell for cell in phrases.model.real(cause.cells) if cell not in case and len(domains[cell]) > 1]
    left = {v for c in new for v in domains[c] if all(v != u or not peers[c] >> by & 1 for by, u in case.items())}
    telling = len(new) > 1 and 0 < len(left) <= _MOST_LEFT and not any(map(phrases.is_named, new))
    fields = {
        "values": phrases.words.listed(map(str, sorted(left))) if telling else "",
        "source": phrases.source(cause),
    }
    key = "fails-left" if telling else "fails"
    if not new and not phrases.logic_grid and not isinstance(cause, Column | Ending) and sides_of(cause):
        fields["formula"] = phrases.formula(cause.node, {cell: domains[cell][0] for cell in cause.cells} | case)
        key = "fails-reading" if len(phrases.formula(cause.node)) <= _LONGEST_READING else key
    elif isinstance(cause, Column | Ending):
        key, fields["place"] = f"{key}-column", phrases.place_name(cause)
    return tint(phrases.say(f"clues.table.{key}", **fields), Role.REMOVED)


def _used_up(story: Story, phrases: Phrases, pattern: Cases) -> None:
    """Says why cells outside the table lose values: which of its cells take them."""
    layout, last, words = story.state.layout, pattern.stages[-1], story.words
    lost = pattern.removed & ~layout.candidates_in(mask_of(phrases.model.real(last.cells)))
    taken: dict[tuple[str, str], int] = {}
    for house in dict.fromkeys(house for cell in phrases.model.real(last.cells) for house in layout.houses_of[cell]):
        inside = [at for at, cell in enumerate(last.cells) if house.cell_mask >> cell & 1]
        for value in layout.values_of(lost & layout.house_mask[house.index]):
            if all(any(row[at] == value for at in inside) for row in last.rows):
                takers = [last.cells[at] for at in inside if any(row[at] == value for row in last.rows)]
                removed = lost & layout.unit_mask[house.unit(value)]
                key = words.listed(map(phrases.noun, takers), "or"), words.cells(removed)
                taken[key], lost = taken.get(key, 0) | removed, lost & ~removed
    for (holders, cells), removed in taken.items():
        count, values = len(layout.values_of(removed)), words.digits(removed)
        story.add(phrases.say.counted("clues.table.used-up", count, takers=holders, values=values, cells=cells))
