"""Puts a run into words: what was wrong, the programs, and what happened."""

from dataclasses import MISSING, fields, is_dataclass

from tests.simulation.programs import Finally, Nested, Race, Step, Together, Try


def report(world):
    """If only some sagas went wrong, tell only of those and of their families."""
    wrongs = world.trace.wrongs
    blamed = {saga_id for saga_id, _ in wrongs} - {None}
    families = {_root(case) for case in world.cases.values() if case.id in blamed}
    cases = [case for case in world.cases.values() if _root(case) in families or not blamed]
    aside = not blamed or any(map(world.is_of_sideshow, blamed))
    others = {*filter(world.is_of_sideshow, ["bank", *world.database.logs])} if aside else set()
    lines = [f"{saga_id or 'the cluster'}: {words}" for saga_id, words in wrongs]
    lines += ["", _brief(world.plan, but=["sagas", "medley"])]
    if medley := world.plan.medley:
        lines += [_brief(medley, but=["scripts"])]
        for number, script in enumerate(medley.scripts):
            lines += ["", f"script {number}: {_brief(script, but=['rounds'])}"]
            for each in script.rounds:
                lines += [f"  {_brief(each, but=['moves'])}", *(f"    {x}" for x in each.moves)]
    for case in cases:
        lines += ["", f"{case.id}: {_brief(case.scenario, but=['body'])}"]
        lines += _listing(case.scenario.body, 1)
    return "\n".join([*lines, "", *world.trace.lines({case.id for case in cases} | others)])


def _root(case):
    return _root(case.origin.parent) if case.origin else case


def _listing(block, depth):
    indent = "    " * depth
    for item in block:
        match item:
            case Try(body, handler):
                parts = [("try", body), ("except", handler)]
            case Nested(body, pipeline, deadline):
                heading = "nested pipeline" if pipeline else "nested saga"
                parts = [(f"{heading}, with deadline {deadline}" if deadline else heading, body)]
            case Finally(body, cleanup, in_context):
                parts = [("async with" if in_context else "try", body), ("finally", (cleanup,))]
            case Together(branches, limit):
                yield f"{indent}together, with limit {limit}:"
                parts = [(f"  branch {n}", branch) for n, branch in enumerate(branches)]
            case Race(branches):
                yield f"{indent}first:"
                parts = [(f"  branch {n}", branch) for n, branch in enumerate(branches)]
            case Step(calls=calls, undo_calls=undo_calls) if calls or undo_calls:
                children = ", ".join(_brief(call, but=["scenario"]) for call in calls + undo_calls)
                who = "which" if calls else "whose undo"
                yield f"{indent}{_brief(item, but=['calls', 'undo_calls'])}, {who} has {children}"
                continue
            case _:
                yield indent + _brief(item)
                continue
        for heading, part in parts:
            yield f"{indent}{heading}:"
            yield from _listing(part, depth + 1)


def _brief(value, but=()):
    """A repr that leaves out the fields which have their defaults."""
    if not is_dataclass(value):
        return repr(value)
    shown = [
        ("" if field.default is MISSING else f"{field.name}=") + _brief(getattr(value, field.name))
        for field in fields(value)
        if field.name not in but and getattr(value, field.name) != field.default
    ]
    return f"{type(value).__name__}({', '.join(shown)})"
