"""Right answers with one small change each. Any that a check passes has to be right as well."""

import ast
from collections import defaultdict
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module

from classroom.checking.runner import Trial, runner_for
from classroom.code import syntax
from classroom.code.definitions import EVERY_STEP
from classroom.code.program import Program
from classroom.diagnosis import bugs, expression_edits
from classroom.diagnosis.edit import Edit
from classroom.diagnosis.observing import Observed
from classroom.diagnosis.statement_edits import in_place
from pokerlib.lab import LESSONS
from pokerlib.lessons.checks import COURSE
from support import IN_LESSONS, namespace

TODAY = COURSE.lessons(COURSE.newest_format)
OTHERS = ["classic", "simulating", "house"]
SOURCES = [id for id, each in TODAY.items() if each.points] + OTHERS
KINDS = [bugs.COMPARISON, bugs.JOINING, bugs.INVERTED, bugs.RANGE, bugs.RANDOM_RANGE, bugs.USUAL]


@contextmanager
def right_answers(source):
    """A lesson's or a project's model answers, or others in another style, and their exercises."""
    if source in OTHERS:
        module = import_module(f"exercises.other_solutions.{source}")
        found = {
            name
            for name, it in vars(module).items()
            if getattr(it, "__module__", "") == module.__name__
        }
        yield COURSE.notebook(vars(module)), [each for each in IN_LESSONS if each.name in found]
        return
    exercises = [each for each in map(COURSE.exercise, TODAY[source].points) if each.checks]
    if not TODAY[source].program:
        yield COURSE.notebook(namespace(source)), exercises
        return
    program = Program(LESSONS / "solutions/projects" / TODAY[source].program, COURSE.library)
    with program.loaded():
        yield program.work, exercises


def is_the_same(node, text):
    """As with a * b and b * a, or a list that is sorted already."""
    new = ast.parse(f"({text})").body[0].value
    with suppress(Exception):
        return eval(text, {}) == ast.literal_eval(node)
    is_turned = isinstance(node, ast.BinOp) and ast.dump(node.left) == ast.dump(
        getattr(new, "right", new)
    )
    return ast.dump(new) == ast.dump(node) or (is_turned and isinstance(node.op, ast.Mult))


def mutants_of(definition):
    observed = Observed(definition, "", "")
    for node in observed.expressions:
        statement = observed.statement_of(node)
        for bug, new, *_ in dict.fromkeys(expression_edits.ideas(node, observed)):
            if bug in [*KINDS, bugs.DELETION] and not is_the_same(node, new):
                place = statement.lineno - definition.node.lineno
                name = f"{definition.name}+{place}: {ast.unparse(node)[:50]} -> {new[:50]}"
                yield name, Edit(bug, observed, ((node, new),), ())
    for node in observed.statements:
        if not isinstance(getattr(node, "value", None), ast.Constant) or not isinstance(
            node, ast.Expr
        ):
            first = ast.unparse(node).splitlines()[0][:50]
            name = f"{definition.name}+{node.lineno - definition.node.lineno}: without {first}"
            yield name, Edit(bugs.DELETION, observed, (in_place(node, observed, []),), ())


def passes(runners, definition, code, is_quick):
    def stop_early(attempt):
        attempt.limits.most_steps = max(attempt.watch.exercise.steps, 20_000)

    for exercise, runner in runners:
        first = [
            case
            for check in exercise.checks
            if check.for_edits != 0
            for case in check.every_case[:25]
        ]
        trial = Trial(
            first if is_quick else None,
            {definition: code},
            counts_steps=is_quick,
            before=stop_early,
        )
        if not runner.run(exercise, trial=trial).passed:
            return False
    return True


def sweep(source):
    """How many mutants were made, and the names of those that passed."""
    made, survivors = 0, []
    given = {
        syntax.key(it)
        for each in TODAY.values()
        for step in each.statements
        for it in ast.walk(step)
        if isinstance(it, ast.FunctionDef)
    }
    with right_answers(source) as (work, exercises), ExitStack() as stack:
        users, definitions = defaultdict(list), {}
        for exercise in exercises:
            runner = stack.enter_context(runner_for(exercise, work))
            for each in runner.definitions:
                if syntax.key(each.node) not in given and not isinstance(each.node, ast.Assign):
                    users[each.name].append((exercise, runner))
                    definitions[each.name] = each
        for name, definition in definitions.items():
            # An exercise has to catch its own mutants. A helper's may be caught by any.
            own = [it for it in users[name] if name in it[0].parts] or users[name]
            for mutant, edit in dict(mutants_of(definition)).items():
                try:
                    code = definition.compiled(edit.changes(), EVERY_STEP)
                    plain = definition.compiled(edit.changes(), (ast.While,))
                except SyntaxError:
                    continue
                made += 1
                if passes(own, definition, code, True) and passes(own, definition, plain, False):
                    survivors.append(mutant)
    return made, survivors
