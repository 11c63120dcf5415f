"""Printing each figure beside its target."""

missed: list[str] = []


def report(what: str, value: float, at_least: float | None = None, at_most: float = 0) -> None:
    met = value <= at_most if at_least is None else value >= at_least
    target = f"at most {at_most}" if at_least is None else f"at least {at_least}"
    print(f"{what:<58}{value:>9.4g}   {target}{'' if met else '   MISSED'}", flush=True)
    if not met:
        missed.append(what)
