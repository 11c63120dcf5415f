"""Build the course as a static site, on which Python runs in the student's own browser.

python tools/build_site.py OUT_DIR
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_CDN_URL,
    PYODIDE_KERNEL_PLUGIN_ID,
    PYODIDE_PYTHON_VERSION,
)

from classroom import course_config
from classroom.handing_out import lay_out
from classroom.lab import JUPYTER
from pokerlib import lab
from pokerlib.lessons.checks import COURSE

Files = dict[str, bytes]

FROM_PYODIDE = ["ipython", "jedi", "micropip", "tqdm"]  # site_startup.py fetches the big ones.
FROM_HERE = ["comm", "ipywidgets", "pyflakes"]  # Pyodide lacks these, and they are plain Python.
EXTENSIONS = ["@jupyter-widgets/jupyterlab-manager", "@jupyterlite/pyodide-kernel-extension"]
# A kernel's addresses start from its script, in extensions/@jupyterlite/NAME/static.
WHEELS = "../../../../wheels"
STARTUP = "pokerlib/site_startup.py"
SETTINGS = JUPYTER / "labconfig/default_setting_overrides.json"
OURS = JUPYTER / "labextensions/classroom"

FRONT_PAGE = f"""<!DOCTYPE html>
<html lang="en">
<title>Poker course</title>
<meta http-equiv="refresh" content="0; url=lab/index.html?path={lab.FIRST_LESSON}">
<!-- JupyterLite reads this element from every page above its own. -->
<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">{{}}</script>
<a href="lab/index.html?path={lab.FIRST_LESSON}">Start the course</a>
</html>
"""
# Unless it is asked not to, a browser that is short of room may clear a site's storage.
KEEP_STORAGE = "<script>navigator.storage?.persist?.()</script>"


def library() -> Files:
    """pokerlib, classroom and the checks, with no model answer in it."""
    files = {
        name: without_models(path) if path.parent.name == "formats" else path.read_bytes()
        for name, path in COURSE.files().items()
    }
    scripts = [Path(lab.SETTINGS["PYTHONSTARTUP"])]
    scripts += [Path(__file__).with_name(name) for name in ("site_startup.py", "site_limits.py")]
    return files | {STARTUP: b"\n".join(script.read_bytes() for script in scripts)}


def without_models(snapshot: Path) -> bytes:
    lessons = json.loads(snapshot.read_bytes())
    return json.dumps({id: entry | {"model": []} for id, entry in lessons.items()}).encode()


def installed(name: str) -> Files:
    """Taken from this environment, so that ipywidgets matches its extension."""
    return {
        path.as_posix(): path.read_binary()
        for path in distribution(name).files or []
        if path.suffix != ".pyc"
        and (path.parts[0] == name or "licenses" in path.parts or path.name.startswith("LICENSE"))
    }


def write_wheels(folder: Path) -> Iterator[str]:
    folder.mkdir()
    for name, files in {"pokerlib": library(), **{n: installed(n) for n in FROM_HERE}}.items():
        version = distribution(name).version
        about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        files[f"{name}-{version}.dist-info/METADATA"] = about.encode()
        path = folder / f"{name}-{version}-py3-none-any.whl"
        with ZipFile(path, "w") as wheel:
            for inside, content in files.items():
                wheel.writestr(ZipInfo(inside), content, ZIP_DEFLATED)
        yield path.name


def configuration(wheels: list[str], pyodide: str) -> dict[str, Any]:
    startup = f"/lib/python{PYODIDE_PYTHON_VERSION}/site-packages/{STARTUP}"
    kernel = {
        "pyodideUrl": f"{pyodide.rstrip('/')}/pyodide.mjs",
        "loadPyodideOptions": {
            "packages": [*FROM_PYODIDE, *(f"{WHEELS}/{name}" for name in wheels)],
            "env": {"PYTHONSTARTUP": startup, "PYTHONHASHSEED": "0"},
        },
    }
    options = {
        "appName": "Poker course",
        "exposeAppInBrowser": True,  # for the tests
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
        "settingsOverrides": json.loads(SETTINGS.read_bytes()),
    }
    return {"jupyter-lite-schema-version": 0, "jupyter-config-data": options}


def build(work: Path, pyodide: str, course: Path | None) -> Path:
    files, site = work / "files", work / "site"
    lay_out(course_config.read(COURSE, course), files, "site")
    wheels = list(write_wheels(work / "wheels"))
    (work / "jupyter-lite.json").write_text(json.dumps(configuration(wheels, pyodide)))
    extensions = Path(sys.prefix, "share/jupyter/labextensions")
    options = {
        "apps": ["lab"],
        "output_dir": str(site),
        "no_sourcemaps": True,
        "ignore_sys_prefix": True,  # An instructor may have others, such as nbgrader's.
        "federated_extensions": [*(str(extensions / name) for name in EXTENSIONS), str(OURS)],
    }
    (work / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}))
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    done = subprocess.run(command, cwd=work, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\nJupyterLite could not build the site.")
    shutil.move(work / "wheels", site)
    (site / "index.html").write_text(FRONT_PAGE, encoding="utf-8")
    page = site / "lab/index.html"
    page.write_text(page.read_text("utf-8").replace("</head>", f"{KEEP_STORAGE}</head>"), "utf-8")
    return site


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("out", type=Path, metavar="OUT_DIR", help="new, empty, or an earlier build")
    parser.add_argument("--course", type=Path, metavar="FILE", help="your own choice of exercises")
    parser.add_argument(
        "--pyodide",
        default=PYODIDE_CDN_URL,
        metavar="URL",
        help="where browsers get Python and its libraries (default: %(default)s)",
    )
    options = parser.parse_args()
    out: Path = options.out
    is_free = not out.exists() or (out.is_dir() and not any(out.iterdir()))
    if not is_free and not any(out.glob("wheels/pokerlib-*.whl")):
        parser.error(f"{out} holds something other than this site. Name a new or empty folder.")
    with tempfile.TemporaryDirectory() as work:
        try:
            site = build(Path(work), options.pyodide, options.course)
        except (OSError, ValueError) as error:
            sys.exit(str(error))
        # Only what a build makes is replaced, so a CNAME file or a .git folder stays.
        for each in site.iterdir():
            if (out / each.name).is_dir():
                shutil.rmtree(out / each.name)
        shutil.copytree(site, out, dirs_exist_ok=True)
    print(f"Built {out}. To try it: python -m http.server --bind 127.0.0.1 --directory {out}")


if __name__ == "__main__":
    main()
