from whydoku.explain.eureka import eureka
from whydoku.explain.markup import Role
from whydoku.explain.narrate import narrator
from whydoku.explain.narrators.sight import how_seen, in_sight
from whydoku.explain.story import Story
from whydoku.techniques.chains.chain import Chain, Strong, Twins


@narrator("single-digit", Chain)
def one_chain(chain: Chain, story: Story) -> None:
    story.about(story.words.digits(chain.ends))
    _tell(chain, story)


@narrator("single-digit", Twins)
def dual(twins: Twins, story: Story) -> None:
    story.about(story.words.digits(twins.first.ends | twins.second.ends))
    _tell(twins.first, story)
    story.say("single-digit.again")
    _tell(twins.second, story)


def _tell(chain: Chain, story: Story) -> None:
    removed = story.step.eliminations & story.state.layout.seen_by_all(chain.ends)
    written = eureka(story.state.layout, chain, story.step._replace(eliminations=removed))
    story.notation = f"{story.notation}; {written}" if story.notation else written
    by_cases = story.step.technique.endswith("rectangle")
    (_rectangle if by_cases else _turbot)(chain, removed, story)
    story.say("common.either-way" if by_cases else "common.so", result=story.words.result(0, removed))


def _two_places(link: Strong, story: Story, key: str = "fish.fits") -> None:
    """`off` is the end of the chain."""
    words = story.words
    story.outline(link.unit)
    story.mark(link.off)
    story.mark(link.on, Role.SECOND)
    story.link(link.off, link.on, strong=True)
    places = sorted([(link.off, Role.PATTERN), (link.on, Role.SECOND)])
    cells = words.listed([words.cells(*place) for place in places], "or")
    story.say(key, house=words.unit(link.unit), digit=words.digits(link.on), cells=cells)


def _turbot(chain: Chain, removed: int, story: Story) -> None:
    words, (first, second) = story.words, chain.links
    story.legend |= {Role.PATTERN: "single-digit.legend.ends", Role.SECOND: "single-digit.legend.joint"}
    _two_places(first, story)
    _two_places(second.turned(), story, "fish.fits-next")
    joint = first.on | second.off
    story.link(first.on, second.off, strong=False)
    story.say(
        "single-digit.joint",
        cells=words.cells(joint, Role.SECOND),
        house=words.unit(story.state.layout.shared_unit(joint) or 0),
        digit=words.digits(joint),
        near=words.cells(first.on, Role.SECOND),
        far=words.cells(first.off, Role.PATTERN),
        other_near=words.cells(second.off, Role.SECOND),
        other_far=words.cells(second.on, Role.PATTERN),
    )
    ends = words.cells(chain.ends, Role.PATTERN)
    in_sight(story, "single-digit.sees", chain.ends, removed, ends=ends)


def _rectangle(chain: Chain, removed: int, story: Story) -> None:
    words, layout, (line, box) = story.words, story.state.layout, chain.links
    inwards, outwards = layout.shared_unit(line.on | box.off) or 0, layout.shared_unit(box.on | removed)
    story.legend |= {
        Role.PATTERN: "single-digit.legend.far",
        Role.SECOND: "single-digit.legend.near",
        Role.THIRD: "single-digit.legend.cross",
    }
    fields = {
        "digit": words.digits(removed),
        "box": words.unit(box.unit),
        "inwards": words.unit(inwards),
        "arm": words.cells(box.off, Role.THIRD, "or"),
        "other_arm": words.cells(box.on, Role.THIRD, "or"),
        "far": words.cells(line.off, Role.PATTERN),
        "near": words.cells(line.on, Role.SECOND),
        "targets": words.cells(removed, Role.REMOVED),
        "outwards": words.unit(outwards or layout.shared_unit(box.on) or 0),
    }
    story.outline(box.unit)
    story.mark(box.off | box.on, Role.THIRD)
    story.say("single-digit.cross", **fields)
    _two_places(line, story)
    story.link(line.off, removed, strong=False)
    story.add(words.say("single-digit.if-far", how=how_seen(words, line.off, removed), **fields), depth=1)
    story.link(line.on, box.off, strong=False)
    story.link(box.off, box.on, strong=True)
    story.link(box.on, removed, strong=False)
    story.add(words.say("single-digit.if-near", **fields), depth=1)
