"""Run by each kernel on the site as it starts: keep a student's accident from ending the page."""


def _set_limits() -> None:  # The file runs in the notebook's namespace, so it keeps to itself.
    import builtins
    import sys
    from collections.abc import Callable
    from typing import Any

    import js
    from pyodide.ffi import create_once_callable

    shell = sys.modules["IPython"].get_ipython()

    # Recursion through a special method uses the browser's own stack. To run out of that is fatal,
    # and in Chromium it happens at a depth of 439. Pyodide undoes half of any change to the limit
    # that a cell or this script makes, such as jedi's as it loads, so a timer makes ours.
    set_depth = sys.setrecursionlimit
    set_depth(1000)
    vars(sys)["setrecursionlimit"] = lambda depth: None
    js.setTimeout(create_once_callable(lambda: set_depth(250)), 0)

    # The page draws each piece of output as it comes, and would fall ever further behind.
    most_pieces, pieces = 3000, 0
    stream = sys.modules["pyodide_kernel.display"].LiteStream
    write = stream.write

    def limited(show: Callable[..., object], weight: Callable[..., int]) -> Callable[..., None]:
        def show_or_not(*arguments: Any, **named: Any) -> None:
            nonlocal pieces
            if pieces < most_pieces:
                pieces += weight(*arguments)
                show(*arguments, **named)
                if pieces >= most_pieces:
                    words = "The rest of this cell's output is hidden. If it never ends, press ■."
                    write(sys.modules["pyodide_kernel"].stderr_stream, f"\n{words}\n")

        return show_or_not

    stream.write = limited(
        lambda it, text: write(it, text[:200_000]), lambda _, text: 1 + len(text) // 200
    )
    shell.display_pub.publish = limited(shell.display_pub.publish, lambda *_: 10)

    def before_a_cell(_: object) -> None:
        nonlocal pieces
        pieces = 0
        vars(builtins)["input"] = ask  # The kernel sets its own again for each cell.

    def ask(prompt: object = "") -> str:
        """The kernel's own gives None if it has waited too long, or has no way to ask."""
        nonlocal pieces
        typed, pieces = shell.input(str(prompt)), 0
        if not isinstance(typed, str):
            raise EOFError(
                "Nothing that you typed reached Python, and that is no fault of your code. The "
                "site waits only five minutes, so run the cell again. If no box appears, open the "
                "course in an ordinary window, and not a private one."
            )
        return typed

    shell.events.register("pre_run_cell", before_a_cell)


_set_limits()
del _set_limits
