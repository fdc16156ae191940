"""The answer to a clue puzzle's question, and how two solutions differ."""

from whydoku.explain.clues.words import ClueWords
from whydoku.explain.markup import clean, plain
from whydoku.explain.words import Words
from whydoku.grid.bits import members
from whydoku.grid.clues.question import Question

_MOST_NAMED = 12


def answer_text(question: Question, answers: list[int], words: Words) -> str:
    """The question in its author's words, if there are any, and then the answer."""
    assert isinstance(words, ClueWords)
    clauses = words.clauses([words.answer(cell, told) for (cell, _), told in zip(question.asked, answers, strict=True)])
    asking = words.wording.question or question.text
    return plain(words.sentences([*map(clean, filter(None, [asking])), words.say("clues.answer.is", answer=clauses)]))


def differences(solutions: list[int], words: Words) -> str:
    say, (first, second, *_) = words.say, solutions

    def values(own: int) -> str:
        named = (1 << candidate for candidate in members(own)[:_MOST_NAMED])
        return words.listed(say("clues.several.value", cell=words.cells(one), value=words.digits(one)) for one in named)

    told = [say("clues.several.differ", first=values(first & ~second), second=values(second & ~first))]
    if (more := (first & ~second).bit_count() - _MOST_NAMED) > 0:
        told.append(say("clues.several.more", count=more))
    elif first & second:
        told.append(say["clues.several.rest"])
    return words.sentences(told)
