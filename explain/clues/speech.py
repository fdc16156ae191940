"""The sentences that an author gives a logic grid's categories: "{who} drinks {drink}", "the {drink} drinker"."""

import re
from collections.abc import Callable, Iterable, Sequence

from whydoku.explain.catalogue import Catalogue
from whydoku.explain.markup import clean
from whydoku.grid.clues.wording import Wording
from whydoku.grid.formats.cluewords import FIELD
from whydoku.grid.rules import Category

_AUXILIARY = re.compile(r"^(\{who\} (?:is|was|will|can))\b")
_PRESENT = re.compile(r"^\{who\} (?:(\w+[^aeiou\W])ies|(\w+(?:ch|sh|ss|x|o))es|(ha)s|(\w+)s)\b")


class Speech:
    """Categories go by number. `written` has them as the file names them, and `shown` as the reader sees them."""

    def __init__(
        self, written: Sequence[Category], shown: Sequence[Category], wording: Wording, say: Catalogue
    ) -> None:
        self._shown, self._say = shown, say
        self._says, self._denies, self._who = (
            {at: dict(pairs)[each.name] for at, each in enumerate(written) if each.name in dict(pairs)}
            for pairs in (wording.says, wording.denies, wording.who)
        )
        self._prefixes = [f"{each.name}." for each in written]

    def _place(self, cell: int) -> tuple[int, int]:
        category, at = divmod(cell, len(self._shown[1].things))
        return category + 1, at

    def _thing(self, category: int, at: int) -> str:
        return clean(self._shown[category].things[at]).removeprefix(self._prefixes[category])

    def covers(self, cell: int) -> bool:
        return 0 in self._says or self._place(cell)[0] in self._says

    def noun(self, cell: int) -> str:
        return self._noun(*self._place(cell))

    def _noun(self, category: int, at: int) -> str:
        thing = self._thing(category, at)
        if category in self._who:
            return _filled(self._who[category], "", thing)
        if category in self._says and 0 in self._says:
            return _filled(self._says[category], self._say["clues.spoken.whoever"], thing)
        shared = str(self._shown[category].things[at]).startswith(self._prefixes[category])
        return (
            self._say("clues.spoken.shared", thing=thing, category=clean(self._shown[category].name))
            if shared
            else thing
        )

    def about_number(self, cell: int, numbers: str, *, denied: bool) -> str:
        """Where the first category holds numbers."""
        if 0 in self._says:
            return self._sentence(0, self.noun(cell), numbers, denied)
        category, at = self._place(cell)
        usual = self._say("clues.numbered", category=clean(self._shown[0].name), numbers=numbers)
        who = _filled(self._who[0], "", numbers) if 0 in self._who else usual
        return self._sentence(category, who, self._thing(category, at), denied)

    def about_names(
        self, cell: int, values: Sequence[int], listed: Callable[[Iterable[str], str], str], *, denied: bool
    ) -> str:
        """Where it holds names."""
        if 0 in self._says:
            return self._sentence(0, self.noun(cell), listed((self._thing(0, v - 1) for v in values), "or"), denied)
        category, at = self._place(cell)
        thing, people = self._thing(category, at), [self._noun(0, value - 1) for value in values]
        if denied and people[1:]:
            nobody = self._say(
                "clues.spoken.neither", most=self._say["common.comma"].join(people[:-1]), last=people[-1]
            )
            return self._sentence(category, nobody, thing, denied=False)
        return self._sentence(category, listed(people, "or"), thing, denied)

    def about_both(self, who: int, cell: int) -> str:
        """That two things go together: "the Japanese keeps the zebra"."""
        for subject, other in ((who, cell), (cell, who)):
            category, at = self._place(other)
            if category in self._says:
                return self._sentence(category, self.noun(subject), self._thing(category, at), denied=False)
        return self._say("clues.things.common.is", cell=self.noun(cell), digit=self.noun(who))

    def _sentence(self, category: int, who: str, thing: str, denied: bool) -> str:
        sentence = self._says[category]
        if denied and not (sentence := self._denies.get(category) or _denial(sentence, self._say.lang)):
            return self._say("clues.spoken.false", claim=_filled(self._says[category], who, thing))
        return _filled(sentence, who, thing)


def _filled(sentence: str, who: str, thing: str) -> str:
    return FIELD.sub(lambda field: who if field[1] == "who" else thing, clean(sentence))


def _denial(sentence: str, lang: str) -> str:
    """For a sentence that begins with its subject and a plain verb. Otherwise empty."""
    if lang == "zh":
        return sentence.replace("{who}", "{who}不", 1).replace("}不有", "}没有") * sentence.startswith("{who}")
    if _AUXILIARY.match(sentence):
        return _AUXILIARY.sub(r"\1 not", sentence).replace("} can not", "} cannot")
    if not (verb := _PRESENT.match(sentence)):
        return ""
    stem = verb[verb.lastindex or 0] + ("y" if verb[1] else "ve" if verb[3] else "")
    return f"{{who}} does not {stem}{sentence[verb.end() :]}"
