"""Each of the course's kernels runs this as it starts. It says what to do after a NameError.

The usual cause is a new kernel under a page that looks as if it has run.
"""


def _explain_name_errors() -> None:  # This runs among the student's names, and leaves none.
    import sys

    def explain(result: object) -> None:
        error = getattr(result, "error_in_exec", None)
        if type(error) is NameError and error.name:
            print(
                f"Python does not know `{error.name}`. If a cell above defines it, that cell has "
                "yet to run:\nchoose Run > Run All Above Selected Cell, then run this one again."
            )

    # The plain `python` of a terminal runs this file too.
    if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
        shell.events.register("post_run_cell", explain)


_explain_name_errors()
del _explain_name_errors
