"""What a program can rely on, as plain data: names, signatures, flags, technique names and JSON keys."""

import inspect
import json

import click
from click.testing import CliRunner

import whydoku
import whydoku.plugin
from whydoku.cli import main

SEVERAL = "12343412........"
BROKEN = "123....4........"
SLIP = ("13..34..........", "--givens", "1...34.2.14....1")
RUNS = {
    "solve": [["easy"], ["safe"], [SEVERAL], [BROKEN], ["extreme", "--techniques", "singles", "--no-search"], ["1=="]],
    "steps": [["hard"], [SEVERAL]],
    "hint": [["hard"], [SEVERAL], [BROKEN], SLIP],
    "why": [["vertex-deletion", "r1c5!=3"], [SEVERAL, "r3c1=2"], [BROKEN, "r3c1=2"]],
    "rate": [["hard"], [SEVERAL]],
    "complete": [["hard"], [SEVERAL, "--count"], ["safe", "--tree"]],
    "score": [["target-1"], ["target-1", "--explain"]],
    "show": [[name] for name in ("hard", "killer", "futoshiki", "diagonal", "safe")] + [["hard", "--as", "line"]],
    "validate": [["--techniques", "x-wing", "--positions", "0"]],
    "techniques": [[]],
    "tutorial": [["x-wing"]],
    "generate": [["--seed", "1"]],
}
BY_VARIABLE = ("values", "variables", "solutions", "proof")


def parameters(function):
    return [
        [name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for name, each in inspect.signature(function).parameters.items()
    ]


def signatures():
    """Those of the public functions and classes, and of the classes' public methods."""
    found = {}
    for module in (whydoku, whydoku.plugin):
        for name in module.__all__:
            value = getattr(module, name)
            found[f"{module.__name__}.{name}"] = [] if name in ("Role", "Puzzle") else parameters(value)
            for method, function in inspect.getmembers(value, inspect.isfunction) if inspect.isclass(value) else ():
                if not method.startswith("_"):
                    found[f"{module.__name__}.{name}.{method}"] = parameters(function)
    return found


def attributes():
    results = {
        "solve": whydoku.solve("4x4"),
        "step": whydoku.solve("4x4").steps[0],
        "steps": whydoku.steps("4x4"),
        "hint": whydoku.hint("4x4"),
        "why": whydoku.why("send-more-money", "M=1"),
        "rate": whydoku.rate("4x4"),
        "complete": whydoku.complete("4x4"),
        "score": whydoku.score("target-1"),
        "verify": whydoku.verify(whydoku.solve("4x4")),
        "validate": whydoku.validate(techniques="x-wing", positions=0)[0],
        "techniques": whydoku.techniques()[0],
        "tutorial": whydoku.tutorial("x-wing"),
        "generate": next(whydoku.generate(seed=1)),
        **{name: getattr(whydoku.plugin, name) for name in ("Role", "Shown", "State", "Step", "Story")},
    }
    return {name: [each for each in dir(result) if not each.startswith("_")] for name, result in results.items()}


def flags():
    context = click.Context(main)
    return {
        name: sorted(
            f"{flag} {choice}".strip()
            for option in main.get_command(context, name).params
            for flag in option.opts + option.secondary_opts
            for choice in getattr(option.type, "choices", [""])
            if flag.startswith("-")
        )
        for name in main.list_commands(context)
    }


def key_paths(value, path=""):
    if isinstance(value, list):
        return {found for item in value for found in key_paths(item, path)}
    if not isinstance(value, dict) or path.rpartition(".")[2] in BY_VARIABLE:
        return set()
    return {found for key, item in value.items() for found in {f"{path}.{key}"} | key_paths(item, f"{path}.{key}")}


def json_keys():
    def printed(*arguments, text=None):
        output = CliRunner().invoke(main, [*arguments, "--json"], input=text, catch_exceptions=False).stdout
        return [json.loads(line) for line in output.splitlines()]

    found = {name: [printed(name, *arguments) for arguments in runs] for name, runs in RUNS.items()}
    found["verify"] = printed("verify", text=json.dumps(found["solve"][0][0]))
    return {name: sorted(key_paths(records)) for name, records in found.items()}


def technique_names():
    return {each.id: [each.family, *each.aliases, *each.codes] for each in whydoku.techniques()}


def surface():
    parts = (signatures, attributes, flags, json_keys, technique_names)
    return {part.__name__: part() for part in parts}
