from whydoku.explain.eureka import conclusion, eureka, held, joined, term
from whydoku.explain.markup import Role
from whydoku.explain.narrate import narrator
from whydoku.explain.narrators.sight import sees_all
from whydoku.explain.story import Story
from whydoku.techniques.chains.chain import Chain
from whydoku.techniques.wings import Wing


@narrator("wings", Wing)
def bent_set(wing: Wing, story: Story) -> None:
    story.about(story.words.digits(wing.needed))
    story.notation = held(story.state.layout, wing.held) + conclusion(story.state.layout, story.step)
    if len(wing.units) == 2:
        _by_the_pivot(wing, story)
    else:
        _by_counting(wing, story)
    _conclude(wing.needed, story)


def _by_the_pivot(wing: Wing, story: Story) -> None:
    words, layout = story.words, story.state.layout
    first, second = (wing.held & layout.unit_mask[unit] for unit in wing.units)
    [centre] = set(layout.cells_of(first)) & set(layout.cells_of(second))
    pivot = wing.held & layout.unit_mask[centre]
    name = words.cells(pivot, Role.SECOND)
    story.legend |= {Role.SECOND: "wings.legend.pivot", Role.PATTERN: "wings.legend.pincers"}
    story.mark(pivot, Role.SECOND)
    story.say("wings.pivot", pivot=name, digits=words.digits(pivot, join="or"))
    pincers = [wing.held & layout.unit_mask[layout.cells_of(pair & ~pivot)[0]] for pair in (first, second)]
    story.outline(*wing.units)
    story.mark(sum(pincers))
    one, other = (
        words.say(
            "wings.pincer-is",
            pincer=words.cells(pincer, Role.PATTERN),
            house=words.unit(unit),
            digits=words.digits(pincer, join="or"),
        )
        for unit, pincer in zip(wing.units, pincers, strict=True)
    )
    story.say("wings.pincers", first=one, second=other)
    for pair, pincer in zip((first, second), pincers, strict=True):
        story.link(pair & pivot, pair & pincer, strong=False)
        story.link(pair & pincer, wing.needed & pincer, strong=True)
        fields = {"shared": words.digits(pair), "digit": words.digits(wing.needed)}
        story.add(words.say("wings.pincer", pivot=name, pincer=words.cells(pincer, Role.PATTERN), **fields), depth=1)
    if pivot & wing.needed:
        story.add(words.say("wings.pivot-itself", pivot=name, digit=words.digits(wing.needed)), depth=1)
    else:
        near, far = pincers
        nodes = near & wing.needed, near & first, pivot & first, pivot & second, far & second, far & wing.needed
        story.notation = joined([term(layout, node) for node in nodes]) + conclusion(layout, story.step)


def _by_counting(wing: Wing, story: Story) -> None:
    words, layout = story.words, story.state.layout
    story.legend[Role.SECOND] = "wings.legend.needed"
    story.mark(wing.held)
    story.say("wings.four-cells", cells=words.cells(wing.held, Role.PATTERN), digits=words.digits(wing.held))
    for unit in wing.units:
        confined = wing.held & layout.unit_mask[unit]
        story.outline(unit)
        fields = {"digit": words.digits(confined), "cells": words.cells(confined), "house": words.unit(unit)}
        story.add(words.say.counted("wings.only-once", confined.bit_count(), **fields), depth=1)
    story.mark(wing.needed, Role.SECOND)
    story.say("wings.one-short", others=words.digits(wing.held & ~wing.needed), digit=words.digits(wing.needed))


@narrator("wings", Chain)
def w_wing(chain: Chain, story: Story) -> None:
    words, layout = story.words, story.state.layout
    first, bridge, last = chain.links
    digit, shared = words.digits(chain.ends), words.digits(bridge.on)
    story.about(digit)
    story.notation = eureka(layout, chain, story.step)
    story.legend |= {Role.SECOND: "wings.legend.bridge", Role.PATTERN: "wings.legend.pincers"}
    for cell in (first, last):
        story.mark(cell.off | cell.on)
        story.link(cell.off, cell.on, strong=True)
    story.say(
        "wings.twins", cells=words.cells(chain.ends, Role.PATTERN), digits=words.digits(first.off | first.on, join="or")
    )
    story.outline(bridge.unit)
    story.mark(bridge.off | bridge.on, Role.SECOND)
    story.link(bridge.off, bridge.on, strong=True)
    cells = words.cells(bridge.off | bridge.on, Role.SECOND, "or")
    story.say("fish.fits", house=words.unit(bridge.unit), digit=shared, cells=cells)
    for end, pincer in ((bridge.off, first.on), (bridge.on, last.off)):
        story.link(end, pincer, strong=False)
        text = words.say(
            "wings.bridge-end",
            end=words.cells(end, Role.SECOND),
            pincer=words.cells(pincer, Role.PATTERN),
            link=words.link(layout.shared_unit(end | pincer) or 0),
            shared=shared,
            digit=digit,
        )
        story.add(text, depth=1)
    _conclude(chain.ends, story)


def _conclude(needed: int, story: Story) -> None:
    story.say("wings.one-of", cells=story.words.cells(needed), digit=story.words.digits(needed))
    sees_all(story, needed, story.step.eliminations)
    story.say("common.so", result=story.result)
