"""Seeded clue puzzles, and a brute force that hands their clues to Python itself."""

from itertools import product

from whydoku.api.clue_puzzle import clue_puzzle

_FUNCTIONS = {
    "distinct": lambda *values: len(set(values)) == len(values),
    "sum": lambda *values: sum(values),
}


def python_says(rule, values):
    try:
        return bool(eval(rule, {**_FUNCTIONS, **values}))
    except ZeroDivisionError:
        return False


def brute_force(variables, rules):
    fillings = (dict(zip(variables, row, strict=True)) for row in product(*variables.values()))
    return [values for values in fillings if all(python_says(rule, values) for rule in rules)]


def random_term(random, names, depth):
    if depth == 0 or random.random() < 0.25:
        return random.choice(names) if random.random() < 0.8 else str(random.randint(-2, 6))
    a, b = (random_term(random, names, depth - 1) for _ in range(2))
    plain = [f"{a} + {b}", f"{a} + {b}", f"{a} - {b}", f"{a} * {b}", f"{random.randint(2, 4)} * {a}", f"({a} + {b})"]
    rare = [f"{a} // {b}", f"{a} % {b}", f"({a}) ** 2", f"-({a}) ** 3", f"abs({a} - {b})", f"-{a}", f"sum({a}, {b})"]
    rare += [f"min({a}, {b})", f"max({a}, {b})", f"({a} < {b})", f"({a} or {b})", f"({a} and {b})", f"(not {a})"]
    return random.choice(plain if random.random() < 0.7 else rare)


def random_rule(random, names):
    def comparison():
        op = random.choice(["==", "==", "==", "!=", "<", "<=", ">", ">="])
        return f"{random_term(random, names, 2)} {op} {random_term(random, names, 1)}"

    if random.random() < 0.7:
        return comparison()
    some = random.sample(names, random.randint(2, len(names)))
    return random.choice(
        [
            f"distinct({', '.join(some)})",
            f"distinct({', '.join(random_term(random, names, 1) for _ in range(3))})",
            f"{comparison()} or {comparison()}",
            f"{comparison()} and not {comparison()}",
            f"{comparison()} <= {random_term(random, names, 1)}",
        ]
    )


def random_count(random):
    """(variables, rules): counts of statements, products of different values and ties, which bounds must follow."""
    variables = {name: sorted(random.sample(range(1, 7), random.randint(3, 5))) for name in "ABCDE"}

    def statement():
        a, b, value = *random.sample("ABCDE", 2), random.randint(1, 6)
        return random.choice(
            [f"{a} == {value}", f"{a} != {value}", f"{value} in ({a}, {b})", f"{a} == {b}", f"{a} < {b}"]
        )

    def rule():
        a, b, c = random.sample("ABCD", 3)
        count = " + ".join(f"({statement()})" for _ in range(random.randint(2, 4)))
        op, number = random.choice(["==", "==", "<=", ">="]), random.randint(0, 2)
        return random.choice(
            [f"{count} {op} {number}", f"{a} * {b} <= {number + 3}", f"{a} * {b} {op} {c} + E", f"{a} == E"]
        )

    while not brute_force(variables, rules := ["distinct(A, B, C, D)", rule(), rule(), rule()]):
        pass
    return variables, rules


def random_model(random, *, solvable):
    """(variables, rules). A solvable one has only rules that a planted filling meets."""
    names = list("ABCDE")[: random.randint(2, 5)]
    start = random.choice([-3, 0, 1, 1])
    pool = range(start, start + random.randint(3, 6))
    variables = {name: pool if random.random() < 0.7 else sorted(random.sample(range(-4, 12), 4)) for name in names}
    planted = {name: random.choice(values) for name, values in variables.items()}
    rules, wanted = [], random.randint(2, 7)
    if random.random() < 0.5 and len(set(planted.values())) == len(names):
        rules.append(f"distinct({', '.join(names)})")
    while len(rules) < wanted:
        rule = random_rule(random, names)
        if not solvable or python_says(rule, planted):
            rules.append(rule)
    return variables, rules


def random_sum(random, addends, longest):
    """A cryptarithm that has a solution."""
    numbers = [random.randrange(10 ** (longest - 2), 10**longest) for _ in range(addends)]
    letters = str.maketrans("0123456789", "".join(random.sample("ABCDEFGHIJ", 10)))
    return (" + ".join(map(str, numbers)) + f" = {sum(numbers)}").translate(letters)


def random_logic_grid(random, size=4, kinds=3):
    """Clues are added until one solution is left."""
    from whydoku.api.complete import complete

    categories = {"seat": range(1, size + 1)} | {
        kind: [f"{kind.title()}{letter}" for letter in "ABCDEF"[:size]]
        for kind in ("guest", "dish", "hat", "pet")[:kinds]
    }
    seats = {
        thing: seat
        for things in list(categories.values())[1:]
        for seat, thing in enumerate(random.sample(things, size), 1)
    }
    rules = []
    while complete(puzzle := clue_puzzle(clues=rules, categories=categories)).status != "solved":
        a, b, c = random.sample(list(seats), 3)
        forms = [
            f"{a} == {b}",
            f"{a} != {b}",
            f"{a} < {b}",
            f"abs({a} - {b}) == 1",
            f"{a} == {b} + 1",
            f"{a} == {b} or {a} == {c}",
        ]
        if python_says(rule := random.choice(forms), seats):
            rules.append(rule)
    return puzzle
