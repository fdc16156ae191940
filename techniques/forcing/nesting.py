"""Plans nested refutations. Under a supposition, other candidates are refuted until it ends in a contradiction.

Depth 1 is a supposition followed by singles. At depth n, the lemmas have depth n - 1 or less.
"""

from collections.abc import Iterator
from random import Random

from whydoku.techniques.forcing.trial import Plan, Trial


def plans(trial: Trial, depth: int) -> Iterator[Plan]:
    """Refutations of at most this depth, the most promising candidates first."""
    for candidate in _promising(trial):
        if found := plan(trial, candidate, depth):
            yield found


def plan(trial: Trial, candidate: int, depth: int) -> Plan | None:
    """A refutation from which no lemma can be dropped, or None if there is none of this depth."""
    net = trial.net
    trial.charge()
    with trial.supposing(candidate) as contradicted:
        if contradicted or depth == 1:
            return Plan(candidate) if contradicted else None
        height = net.height
        if depth == 2 and trial.is_hopeless():  # most candidates fail here
            trial.charge()
            return None
        lemmas = []
        while not trial.broken:
            if (lemma := _next_lemma(trial, depth - 1)) is None:
                return None
            lemmas.append(lemma)
            trial.deny(lemma.candidate)
        trial.undo(height)
        return Plan(candidate, _fewest(trial, lemmas))


def other_plan(trial: Trial, candidate: int, rng: Random) -> Plan | None:
    """A refutation of depth 2 in which chance has a say in the choice of lemmas. Some come out much shorter."""
    net, lemmas = trial.net, list[Plan]()
    with trial.supposing(candidate):
        height = net.height
        while not trial.broken:
            sizes = {
                each: size for each in trial.candidates if net.is_open(each) and (size := net.refutation_size(each))
            }
            if not sizes:
                return None
            merit = {each: net.gain(each, False) / size * rng.random() ** 2 for each, size in sizes.items()}
            lemmas.append(Plan(max(merit, key=merit.__getitem__)))
            trial.deny(lemmas[-1].candidate)
            trial.charge()
        trial.undo(height)
        return Plan(candidate, _fewest(trial, lemmas))


def _promising(trial: Trial) -> list[int]:
    """A good candidate to refute forces much if it is true, for a short argument, and much if it is false."""
    net, promise = trial.net, {}
    for candidate in trial.candidates:
        if net.is_open(candidate):
            promise[candidate] = net.gain(candidate, True) * net.gain(candidate, False)
            trial.charge()
    return sorted(promise, key=promise.__getitem__, reverse=True)


def _next_lemma(trial: Trial, depth: int) -> Plan | None:
    candidate = trial.best_refutable()
    trial.charge()
    if candidate >= 0:
        return Plan(candidate)
    return next((found for deeper in range(2, depth + 1) for found in plans(trial, deeper)), None)


def _fewest(trial: Trial, lemmas: list[Plan]) -> tuple[Plan, ...]:
    """Tries to do without each lemma in turn, the last first."""
    height = trial.net.height
    for index in reversed(range(len(lemmas))):
        if index < len(lemmas):
            for lemma in lemmas[:index]:
                trial.deny(lemma.candidate)
            rest = _replayed(trial, lemmas[index + 1 :])
            if trial.broken:
                lemmas[index:] = rest
            trial.undo(height)
            trial.charge()
    return tuple(lemmas)


def _replayed(trial: Trial, lemmas: list[Plan] | tuple[Plan, ...]) -> list[Plan]:
    """Denies those of the lemmas that still work, up to a contradiction, and gives them."""
    net, kept = trial.net, list[Plan]()
    for lemma in lemmas:
        if not trial.broken and net.is_open(lemma.candidate):
            height = net.height
            inner = () if trial.suppose(lemma.candidate) else tuple(_replayed(trial, lemma.lemmas))
            works = trial.broken
            trial.undo(height)
            if works:
                kept.append(Plan(lemma.candidate, inner))
                trial.deny(lemma.candidate)
    return kept
