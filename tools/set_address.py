"""Give the course the address of your copy on GitHub. Every link follows from it.

python tools/set_address.py https://github.com/OWNER/REPOSITORY
python tools/set_address.py https://github.com/OWNER/REPOSITORY --branch spring

It needs nothing installed. It rewrites the README's links and each notebook's Colab cell.
"""

import argparse
import json
import re
import sys
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
SAVED = ROOT / "tools/address.json"
FIRST_LESSON = "00_start_here.ipynb"
LINKS = re.compile(r"(?<=<!-- links -->\n).*?(?=<!-- end of links -->)", re.DOTALL)
ON_GITHUB = re.compile(
    r"(?:(?:https?://)?(?:www\.)?github\.com/|(?:ssh://)?git@github\.com[:/])?"
    r"([\w-]+)/(\w[\w.-]*?)(?:\.git)?(?:/tree/([^?#]+?))?/?(?:[?#].*)?",
    re.ASCII | re.IGNORECASE,
)

COLAB = """\
# @title On Colab, run this cell first. Anywhere else it does nothing.
import sys

if "google.colab" in sys.modules:
"""
NO_ADDRESS = """\
    raise SystemExit("This copy has no address yet. Its publisher must run tools/set_address.py.")
"""
# Colab has all that the course needs but pyflakes, and --no-deps leaves its libraries alone.
INSTALL = """\
    import importlib.util
    import subprocess

    if not importlib.util.find_spec("pokerlib"):
        course = "git+https://github.com/{0.owner}/{0.repository}@{0.branch}"
        pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", course, "pyflakes"]
        done = subprocess.run(pip, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit("The course could not be installed.\\n" + done.stderr)
        importlib.invalidate_caches()
"""
STARTERS = """\
    subprocess.run([sys.executable, "-m", "pokerlib", "lab", "--copy-only"], check=True)
"""


class Address(NamedTuple):
    owner: str
    repository: str
    branch: str


def read_address(text: str, branch: str | None = None) -> Address:
    """From the browser's address bar, from the Code button, or as OWNER/REPOSITORY."""
    found = ON_GITHUB.fullmatch(text.strip())
    if not found:
        raise ValueError(f"{text!r} is not like https://github.com/OWNER/REPOSITORY.")
    branch = branch or found[3] or "main"
    if not re.fullmatch(r"\w[\w.-]*", branch, re.ASCII):
        raise ValueError(f"The branch's name may have letters, digits, . _ and -, not {branch!r}.")
    return Address(found[1], found[2], branch)


def saved_address() -> Address | None:
    return Address(**json.loads(SAVED.read_bytes())) if SAVED.exists() else None


def colab_cell(address: Address | None, is_project: bool) -> dict[str, Any]:
    code = COLAB + (
        INSTALL.format(address) + (STARTERS if is_project else "") if address else NO_ADDRESS
    )
    folded = {"cellView": "form", "jupyter": {"source_hidden": True}}
    cell = {"cell_type": "code", "id": "colab", "metadata": folded, "source": code.strip()}
    return cell | {"execution_count": None, "outputs": []}


def site_link(address: Address, file: str) -> str:
    owner, repository, _ = address
    site = f"https://{owner.lower()}.github.io"
    if repository.lower() != f"{owner.lower()}.github.io":
        site += f"/{repository}"
    return f"{site}/lab/index.html?path={file}"


def links(address: Address, titles: dict[str, str]) -> str:
    owner, repository, branch = address
    binder = f"https://mybinder.org/v2/gh/{owner}/{repository}/{branch}?urlpath=lab/tree/my-course"
    colab = f"https://colab.research.google.com/github/{owner}/{repository}/blob/{branch}"

    def routes(file: str) -> str:
        return (
            f"[the site]({site_link(address, file)}), "
            f"[Colab]({colab}/notebooks/colab/{file}) or [Binder]({binder}/{file})"
        )

    rows = "".join(f"- {title}: {routes(file)}\n" for file, title in titles.items())
    return (
        f"**Start now** on {routes(FIRST_LESSON)}.\n\n"
        f"<details><summary>A link for each lesson</summary>\n\n{rows}\n</details>\n"
    )


def set_address(address: Address) -> None:
    titles = {}
    for path in sorted(ROOT.glob("notebooks/**/*.ipynb")):
        notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            if cell.get("id") == "colab" and ".ipynb_checkpoints" not in path.parts:
                code = colab_cell(address, path.name.startswith("project_"))["source"]
                cell["source"] = code.splitlines(keepends=True)
                _write(path, json.dumps(notebook, indent=1, ensure_ascii=False) + "\n")
                titles[path.name] = notebook["cells"][0]["source"][0].strip("# \n")
    readme = (ROOT / "README.md").read_text("utf-8")
    _write(ROOT / "README.md", LINKS.sub(lambda _: links(address, titles), readme))
    _write(SAVED, json.dumps(address._asdict()) + "\n")


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("address")
    parser.add_argument("--branch")
    options = parser.parse_args()
    try:
        address = read_address(options.address, options.branch)
    except ValueError as error:
        sys.exit(str(error))
    set_address(address)
    print(f"The links now lead to the branch {address.branch}. Commit the changes, and push them.")


if __name__ == "__main__":
    main()
