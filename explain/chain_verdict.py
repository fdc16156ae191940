"""What a player is told about a chain of their own, and its picture."""

from itertools import pairwise

from whydoku.explain.diagnosis import assignments
from whydoku.explain.figure import Figure
from whydoku.explain.markup import Role, clean, tint
from whydoku.explain.story import Link, Picture
from whydoku.explain.verdict import stated_facts
from whydoku.explain.words import Words
from whydoku.grid.bits import members, union
from whydoku.grid.formats.chain_notation import WrittenChain
from whydoku.solving.hints.claims import Judgement
from whydoku.solving.hints.links import ChainCheck, Flaw

_LEGEND = {
    Role.PATTERN: "why.chain.legend.start",
    Role.SECOND: "why.chain.legend.end",
    Role.FIN: "why.chain.legend.witness",
}


def tell_chain(checked: ChainCheck, judged: Judgement, words: Words) -> str:
    say, (chain, flaw, eliminations) = words.say, checked
    told = [say("why.undone", cells=words.cells(judged.mistakes, Role.REMOVED))] if judged.mistakes else []
    if flaw is None and chain.facts:
        told.append(say("why.chain.valid", fact=tint(stated_facts(chain.facts, words), Role.STRONG)))
        parts = [part for fact in chain.facts for part in fact.claims(words.layout)]
        masks = [(part.candidate(words.layout), part.equal) for part in parts]
        if more := eliminations & ~union(words.layout.ruled_out(mask) if equal else mask for mask, equal in masks):
            told.append(say("why.chain.gives-more", result=words.result(0, more)))
        return words.sentences(told)
    told.append(_tell_flaw(chain, flaw, words) if flaw else say("why.chain.sound"))
    if flaw is None or flaw.kind == "conclusion":
        key = "why.chain.gives" if eliminations else "why.chain.gives-nothing"
        told.append(say(key, result=words.result(0, eliminations)))
    if chain.facts and judged.holds is not None:
        told.append(say("why.chain.true-anyway" if judged.holds else "why.chain.false"))
    return words.sentences(told)


def _tell_flaw(chain: WrittenChain, flaw: Flaw, words: Words) -> str:
    say, (kind, at, witness) = words.say, flaw
    if kind == "conclusion":
        own = [
            fact for fact in chain.facts if any(c.candidate(words.layout) == witness for c in fact.claims(words.layout))
        ]
        return say("why.chain.conclusion", fact=stated_facts(own[:1], words))
    one = chain.nodes[at]
    if kind == "absent":
        cells, digits = words.cells(witness, join="or"), words.digits(witness, join="or")
        return say("why.chain.absent", node=tint(clean(one.text), Role.STRONG), cells=cells, digits=digits)
    other = chain.nodes[at + 1]
    link = tint(clean(f"{one.text} {'=' if chain.strong[at] else '-'} {other.text}"), Role.STRONG)
    if kind == "strong" and one.cells == other.cells and one.cells[1:]:
        return say("why.chain.set", number=at + 1, link=link, digits=words.digits(witness, Role.FIN))
    named = witness and assignments(words, witness, Role.FIN, "or" if kind == "strong" else "and")
    return say(f"why.chain.{kind}", number=at + 1, link=link, others=named, both=named)


def chain_figure(checked: ChainCheck, judged: Judgement, words: Words) -> Figure:
    """The chain as far as it holds, and what breaks it there."""
    (chain, flaw, eliminations), state, picture = checked, judged.surveyed.start, Picture()
    reached = chain.nodes if flaw is None else chain.nodes[: flaw.at + (0 if flaw.kind == "absent" else 2)]
    nodes = [union(node.groups) & state.live for node in reached]
    for at, node in enumerate(nodes):
        picture.marks |= dict.fromkeys(members(node), Role.PATTERN if at % 2 != chain.strong[0] else Role.SECOND)
    picture.links = [
        Link(start, end, strong) for (start, end), strong in zip(pairwise(nodes), chain.strong, strict=False)
    ]
    if flaw and flaw.kind in ("strong", "weak"):
        picture.marks |= dict.fromkeys(members(flaw.witness), Role.FIN)
    picture.marks |= dict.fromkeys(members(eliminations), Role.REMOVED)
    return Figure(state, words, judged.position.givens, picture, _LEGEND)
