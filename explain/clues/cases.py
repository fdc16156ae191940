"""Tells a table of cases: a sentence for each clue, and the cases with the clue that struck each one out."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise, product

from whydoku.explain.clues.phrases import Phrases
from whydoku.explain.clues.verdicts import needed_in, verdict
from whydoku.explain.markup import Role, plain, tint
from whydoku.explain.narrate import narrator
from whydoku.explain.story import Beat, Story, Table
from whydoku.explain.terminal.screen import width_of
from whydoku.grid.bits import mask_of, union
from whydoku.grid.clues.consequences import Consequence
from whydoku.grid.constraints import Constraint
from whydoku.grid.tables import Row
from whydoku.techniques.clues.cases import Cases, Stage, labour
from whydoku.techniques.clues.model import Column, Ending, domains_of, trials
from whydoku.techniques.clues.support import MOST_ROWS
from whydoku.techniques.clues.supposing import SupposedTable, SupposedTables

_WIDEST_WHOLE = 8  # columns
_WIDEST_TEXT = 80  # past this, a few cases of long names read better side by side
_SHORTEST_STEM = 2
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


@narrator("clues", SupposedTables)
def supposed_tables(pattern: SupposedTables, story: Story) -> None:
    """The carries and the clues are set out once, and each case cites them."""
    if not pattern.tables[1:]:
        supposed_table(pattern.tables[0], story)
        return
    phrases, cell = Phrases(story.words, story.state), story.state.layout.cell_of[pattern.tables[0].candidate]
    stages = [stage for each in pattern.tables for stage in each.table.stages]
    story.title = phrases.say["clues.split.name"]
    _set_out(story, phrases, [each.table for each in pattern.tables], cell)
    for constraint in sorted({stage.constraint: None for stage in stages}, key=_reading_order):
        story.add(phrases.says(constraint), depth=1)
    story.say("clues.split.start", fact=phrases.fact("only", [cell], story.state.values(cell)))
    for each in pattern.tables:
        start = len(story.beats)
        phrases.suppose(story, each.candidate)
        _tell_stages(each.table, story, Phrases(story.words, each.inner), cited=True)
        _set_apart(story, start)
    phrases.conclude(story, "clues.split.end")


def _set_apart(story: Story, start: int) -> None:
    """Makes the beats from `start` on a paragraph of their own, which only tables break."""
    told: list[Beat] = []
    for beat in story.beats[start:]:
        lead = [told.pop().text] if told and told[-1].table is None else []
        told.append(beat._replace(text=story.words.sentences([*lead, beat.text]), depth=1))
    story.beats[start:] = told


def _reading_order(constraint: Constraint) -> tuple[int, int]:
    return constraint.source.number, constraint.place if isinstance(constraint, Column | Ending) else 0


def _tell_table(pattern: Cases, story: Story, phrases: Phrases, supposed: int | None = None) -> bool:
    """Returns whether the table shows any case struck out."""
    _set_out(story, phrases, [pattern], supposed)
    if pattern.stages[1:] and not story.beats:
        story.say("clues.table.together")
    return _tell_stages(pattern, story, phrases, cited=False)


def _set_out(story: Story, phrases: Phrases, tables: Sequence[Cases], supposed: int | None) -> None:
    """The carries, the values that are known, and that none may be repeated."""
    cells = list(dict.fromkeys(cell for table in tables for cell in table.stages[-1].cells))
    phrases.introduce(story, cells)
    phrases.recall(story, (cell for cell in cells if cell != supposed))
    real = [cell for cell in phrases.model.real(cells) if len(domains_of(phrases.state)[cell]) > 1]
    if any(_repeats_matter(phrases, *pair) for table in tables for pair in pairwise((None, *table.stages))):
        every = all(phrases.model.peers[a] >> b & 1 for a, b in combinations(real, 2))
        story.say("clues.table.all-different" if every else "clues.table.different", cells=phrases.nouns(real))


def _tell_stages(pattern: Cases, story: Story, phrases: Phrases, *, cited: bool) -> bool:
    """Clues that are `cited` have been quoted already, and are just named."""
    domains, last, carries = domains_of(phrases.state), pattern.stages[-1], phrases.model.carries
    # Cells in the order in which the clues bring them in; of one clue, the carries last.
    arrival = {cell: number for number, stage in reversed([*enumerate(pattern.stages)]) for cell in stage.cells}
    shown = sorted((c for c in last.cells if len(domains[c]) > 1), key=lambda c: (arrival[c], c in carries))
    real, named = phrases.model.real(shown), list[Constraint]()

    def take_named() -> None:
        if named:
            story.say("clues.table.take", sources=phrases.sources(named))
            named.clear()

    entries: list[Entry] = [((), None)]
    width = 0
    for stage in pattern.stages:
        grown = _grown(entries, stage)
        if len(grown) > MOST_ROWS:
            take_named()
            story.say("clues.table.so-far")
            _show(story, phrases, last.cells[:width], shown, entries)
            entries = [entry for entry in entries if entry[1] is None]
            grown = _grown(entries, stage)
        new = [cell for cell in shown if cell in stage.cells[width:]]
        before = sum(cause is None for _, cause in entries)
        told = _method(phrases, stage, stage.cells[width:], before)
        if len(grown) == 1:  # more cases are shown in the table
            told.append(
                _effect(phrases, stage, new) if pattern.stages[1:] or not stage.rows else phrases.say["clues.table.one"]
            )
        if cited and len(grown) == len(stage.rows) == len(told) == 1 and new:
            take_named()
            values = dict(zip(stage.cells, stage.rows[0], strict=True))
            result = _case(phrases, ((cell, values[cell]) for cell in new))
            story.say("clues.line.gives", source=phrases.place_or_source(stage.constraint), result=result)
        elif cited:
            named.append(stage.constraint)
            if told:
                take_named()
                story.add(story.words.sentences(told))
        else:
            says = phrases.says(stage.constraint, again=any(_is_twin(stage, each) for each in pattern.stages))
            story.add(story.words.sentences([says, *told]), depth=int(len(pattern.stages) > 1))
        entries, width = grown, len(stage.cells)
        if len(entries) == 1:
            shown = [cell for cell in shown if cell not in new]  # the sentence has given their values
    take_named()
    story.mark(union(phrases.model.candidates(c, [row[last.cells.index(c)] for row in last.rows]) for c in real))
    if len(entries) > 1:
        _show(story, phrases, last.cells, shown, entries)
    return len(entries) > len(last.rows)


def _is_twin(stage: Stage, earlier: Stage) -> bool:
    """Whether both rest on the same matching of things with items."""
    ours, theirs = stage.constraint, earlier.constraint
    both = isinstance(ours, Consequence) and isinstance(theirs, Consequence) and ours.parts == theirs.parts
    return both and len(earlier.cells) < len(stage.cells)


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
    bracketed = any(cause and needed_in(phrases, cause, dict(zip(cells, row, strict=False))) for row, cause in entries)
    if bracketed and not any(beat.table and "(" in str(beat.table.rows) for beat in story.beats):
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
    needed = entry[1] and needed_in(phrases, entry[1], case)
    return bool(needed and needed[0] == cell)


def _case(phrases: Phrases, values: Iterable[tuple[int, int]]) -> str:
    return phrases.facts([phrases.fact("is", [cell], [value]) for cell, value in values])


def _table(phrases: Phrases, cells: Sequence[int], columns: list[int], entries: list[Entry]) -> Table:
    judged = any(cause for _, cause in entries)

    def row_of(case: Row, cause: Constraint | None) -> list[str]:
        known = dict(zip(cells, case, strict=False))
        texts = {cell: tint(phrases.label(value, cell), Role.FAINT if cause else None) for cell, value in known.items()}
        if cause and (needed := needed_in(phrases, cause, known)):
            texts[needed[0]] = tint(f"({needed[1]})", Role.REMOVED)
        values = [texts.get(cell, "") for cell in columns]
        return [*values, verdict(phrases, cause, known)] if judged else values

    rows = [row_of(*entry) for entry in entries]
    table = Table([*map(phrases.name, columns)] + [""] * judged, _branching(rows) if rows[_FEW_ROWS:] else rows)
    numbers = [phrases.say("clues.table.case", number=number) for number in range(1, len(entries) + 1)]
    turned = Table(["", *numbers], list(zip(table.headings, *table.rows, strict=True)))
    return turned if _width(table) > max(_WIDEST_TEXT, _width(turned)) else table


def _branching(rows: list[list[str]]) -> list[list[str]]:
    """A row leaves blank what it begins with in common with the row above, so that the cases show as a tree."""
    shown = rows[:1]
    for above, row in pairwise(rows):
        shared = next((at for at, pair in enumerate(zip(above, row, strict=True)) if len({*map(plain, pair)}) > 1), 0)
        shown.append([""] * shared + row[shared:])
    return shown


def _width(table: Table) -> int:
    return sum(2 + max(map(width_of, column)) for column in zip(table.headings, *table.rows, strict=True))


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
