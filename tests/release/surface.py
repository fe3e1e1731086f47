"""Describes the public surface of whichever upcard is installed.

A description maps a subject, such as a command, to its names, such as flags. A name that must be
given ends in `*`. To write the snapshots, run this file with a release's own Python.
"""

import contextlib
import importlib
import inspect
import io
import json
import os
import re
import tempfile
from collections import defaultdict
from enum import EnumType
from pathlib import Path
from unittest import mock

import typer

from upcard.cards import parse_cards
from upcard.cli import main

SNAPSHOTS = Path(__file__).parent / "snapshots"

PACKAGES = ("blackjack", "judgement", "pot", "envs", "cluster")
COURSE = ("course.blackjack", "course.cards", "course.kopecs")

RUNS = (
    "blackjack edge",
    "blackjack hand 8,8 9 --surrender late",
    "blackjack chart",
    "blackjack simulate --rounds 20000",
    "blackjack simulate --rounds 20000 --unit 10",
    "blackjack simulate --rounds 200000 --count hi-lo --spread 1-8",
    "blackjack dealer --rounds 20000",
    "blackjack dealer --once",
    "blackjack streaks --hands 50",
    "blackjack double --decks 1",
    "blackjack count hi-lo",
    "blackjack indices --count hi-lo",
    "blackjack report --rounds 200000",
    "blackjack play --players 1 --rounds 1 --stack TH,TS,9D,9C",
    "blackjack train true --questions 1",
    "blackjack train --progress",
    "judgement play zero half --people 0 --rounds 2",
    "judgement tournament zero half --games 2 --rounds 2",
    "judgement bots",
    "judgement new-bot mine.py",
    "judgement check mine.py --rounds 2",
    "pot play --bot coin --bot timid --games 1 --mode kopecs --record pot.jsonl",
    "pot tournament coin timid --games 4",
    "pot sweep --games 100 --points 3",
    "pot bots",
    "replay pot.jsonl",
)


def read(name):
    lines = (SNAPSHOTS / f"{name}.txt").read_text("utf-8").splitlines()
    return {subject: names.split() for subject, _, names in (x.rpartition(":") for x in lines)}


def write(name, description):
    lines = [" ".join([f"{subject}:", *names]) for subject, names in description.items()]
    (SNAPSHOTS / f"{name}.txt").write_text("\n".join(lines) + "\n", "utf-8")


def commands():
    """Each command's flags, and its arguments in order."""
    found = {}

    def describe(command, name):
        for verb, inner in getattr(command, "commands", {}).items():
            describe(inner, f"{name} {verb}")
        options = [each for each in command.params if each.param_type_name == "option"]
        flags = [f + "*" * o.required for o in options for f in o.opts + o.secondary_opts]
        arguments = [each for each in command.params if each not in options]
        found[name] = sorted(flags)
        if arguments:
            found[f"{name} ARGUMENTS"] = [
                f"{place}{'*' * each.required}" for place, each in enumerate(arguments, 1)
            ]

    for name in main.COMMANDS:
        describe(typer.main.get_command(importlib.import_module(f"upcard.cli.{name}").app), name)
    return found


def run(line, answers=("10", "s")):
    """The JSON that a command line prints."""
    out = io.StringIO()
    with mock.patch("sys.stdin", io.StringIO("\n".join(answers))), contextlib.redirect_stdout(out):
        status = main.run([*line.split(), "--json", "--seed", "1", "--workers", "1"])
    assert status == 0, line
    return json.loads(out.getvalue())


def json_keys():
    """The keys of each object in the JSON of `RUNS`. Rows and up cards are merged as `[]`."""
    found = defaultdict(dict)

    def describe(value, path):
        if isinstance(value, list):
            for item in value:
                describe(item, f"{path}[]")
        elif isinstance(value, dict):
            found[path].update(dict.fromkeys(value))
            for key, item in value.items():
                describe(item, f"{path}[]" if re.fullmatch(r"\d+|A", key) else f"{path}.{key}")

    for line in RUNS:
        describe(run(line), f"{line} > json")
    return {subject: list(keys) for subject, keys in found.items()}


def routes():
    """Each route's status and parameters, and the keys of its request and its response."""
    from upcard.web.app import create_app

    api, found = create_app().openapi(), defaultdict(dict)

    def describe(schema, subject, *, request):
        if "$ref" in schema:
            schema = api["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        for choice in schema.get("anyOf", []) + schema.get("oneOf", []):
            describe(choice, subject, request=request)
        for items in (schema.get("items"), schema.get("additionalProperties")):
            if isinstance(items, dict):
                describe(items, f"{subject}[]", request=request)
        if request and "enum" in schema:
            found[f"{subject} CHOICES"].update(dict.fromkeys(map(_word, schema["enum"])))
        for key, inner in schema.get("properties", {}).items():
            required = request and key in schema.get("required", ())
            found[subject][key + "*" * required] = None
            describe(inner, f"{subject}.{key}", request=request)

    for path, methods in api["paths"].items():
        for method, route in methods.items():
            name = f"{method.upper()} {re.sub('{.*?}', '{}', path)}"
            status = min(route["responses"])
            queries = [each for each in route.get("parameters", ()) if each["in"] == "query"]
            found[name] = [status, *(q["name"] + "*" * q["required"] for q in queries)]
            bodies = {
                "request": route.get("requestBody", {}),
                "response": route["responses"][status],
            }
            for side, body in bodies.items():
                for content in body.get("content", {}).values():
                    describe(content["schema"], f"{name} {side}", request=side == "request")
    return {subject: list(names) for subject, names in found.items()}


def _word(value):
    return str(value).replace(" ", "_").replace(":", "_")


def python():
    """Each module's names, each object's attributes, and the arguments of whatever is called.

    In a list of arguments, those after `|` are given only by keyword.
    """
    found, classes = _arguments("cards.parse_cards", parse_cards), set()
    for name in (*PACKAGES, *COURSE, "errors"):
        module = importlib.import_module(f"upcard.{name}")
        found[name] = _exported(module)
        for export in found[name]:
            if callable(value := getattr(module, export)) and not isinstance(value, EnumType):
                found |= _arguments(f"{name}.{export}", value)
            if inspect.isclass(value):
                found |= _attributes(f"{name}.{export}", value)
                classes.add(value)
    for name, value in _instances().items():
        described = _attributes(name, value)
        found |= {name: described[name]} if type(value) in classes else described
        classes.add(type(value))
    return found


def _exported(module):
    if hasattr(module, "__all__"):
        return list(module.__all__)
    if module.__name__ == "upcard.errors":
        return [name for name in vars(module) if name.endswith("Error")]
    return [
        name
        for name, value in vars(module).items()
        if callable(value) and name[0] != "_" and value.__module__.startswith("upcard")
    ]


def _arguments(name, function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # An exception's class has no signature.
        return {}
    names = []
    for each in parameters:
        if each.kind is each.KEYWORD_ONLY and "|" not in names:
            names.append("|")
        if each.kind is each.VAR_KEYWORD:
            names.append("KEYWORDS")
        elif each.kind is each.VAR_POSITIONAL:
            names.append("...")
        elif each.name != "self":
            names.append(each.name + "*" * (each.default is each.empty))
    return {f"{name}()": names}


def _attributes(name, value):
    kind = value if inspect.isclass(value) else type(value)
    foreign = {
        attribute
        for base in kind.__mro__
        if not base.__module__.startswith("upcard")
        for attribute in dir(base)
    }
    every = {*dir(value), *getattr(kind, "__dataclass_fields__", ())}
    names = sorted(each for each in every - foreign if each[0] != "_")
    found = {name: names}
    for each in names:
        if inspect.isroutine(method := getattr(kind, each, None)) and callable(method):
            found |= _arguments(f"{name}.{each}", method)
    return found


def _instances():
    """Objects as the documented calls give them, with the attributes that only an instance has."""
    from upcard import blackjack, envs, judgement, pot

    rules, counter = blackjack.Rules(), blackjack.Counter(blackjack.SYSTEMS["hi-lo"])
    solution, ramp = blackjack.solve(rules), blackjack.Ramp({1: 1, 2: 4})
    generated = blackjack.generate_indices(rules, counter, most=2)
    run_settings = {"seed": 1, "workers": 1}
    table = blackjack.Table(rules, stack=parse_cards("2H 3H 9S 9H 4H TH"))
    events = table.deal({0: 10}) + table.apply("hit") + table.apply("stand")
    game = judgement.Game(judgement.Rules(rounds=1), ["Ann", "Bob"], seed=1)
    pot_table = pot.Table(pot.Rules(), [pot.Seat("Ann", "timid"), pot.croupier()], seed=1)
    pot_table.deal()
    return {
        "blackjack solution": solution,
        "blackjack hand values": blackjack.hand_values(rules, [10, 6], 10),
        "blackjack simulation": blackjack.simulate(rules, 1000, **run_settings),
        "blackjack simulation with a count": blackjack.simulate(
            rules, 1000, counter=counter, ramp=ramp, **run_settings
        ),
        "blackjack generated indices": generated,
        "blackjack indices": generated.indices,
        "blackjack index play": generated.indices.plays[0],
        "blackjack counting study": blackjack.study_counting(
            rules, blackjack.Plan(counter, ramp=ramp), 10**5
        ),
        "blackjack counting system": counter.system,
        "blackjack strategy": blackjack.Strategy(solution.chart),
        "blackjack table": table,
        "blackjack view": table.view(),
        "blackjack seat view": table.view().seats[0],
        "blackjack hand view": table.view().seats[0].hands[0],
        **{f"blackjack event {type(event).__name__}": event for event in events},
        "judgement game": game,
        "pot table": pot_table,
        "pot match": pot_table.match,
        "pot game": pot.Game(pot.Rules(), 2, parse_cards("TH 7H 9S 7S 3D")),
        "envs blackjack": envs.BlackjackEnv(),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["UPCARD_DATA"] = folder
        write("commands", commands())
        write("routes", routes())
        write("python", python())
        write("json", json_keys())
