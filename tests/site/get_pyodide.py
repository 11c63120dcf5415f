"""Put together a Pyodide distribution from npm and PyPI: python get_pyodide.py FOLDER

npm's package is the real interpreter and lock file, but holds no library. Plain Python ones come
from PyPI in the lock file's versions, and NumPy in the build that PyPI has. There is none of pandas
or matplotlib, so their versions are written to FOLDER/shipped.txt, to be tried on CPython.
"""

import hashlib
import json
import subprocess
import sys
import tarfile
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION
from packaging.utils import canonicalize_name, parse_wheel_filename

PLAIN = ["ipython", "jedi", "micropip", "tqdm", "python-dateutil", "pytz"]
SHIPPED = ["ipython", "matplotlib", "numpy", "pandas", "tqdm"]


def main(folder):
    folder.mkdir(parents=True)
    subprocess.run(["npm", "pack", "-s", f"pyodide@{PYODIDE_VERSION}"], cwd=folder, check=True)
    with tarfile.open(folder / f"pyodide-{PYODIDE_VERSION}.tgz") as archive:
        for member in archive:
            (folder / Path(member.name).name).write_bytes(archive.extractfile(member).read())
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    entries = lock["packages"]

    def pin(name):
        return f"{name}=={entries[name]['version']}"

    def with_needs(name):
        name = canonicalize_name(name)
        return {name}.union(*map(with_needs, entries[name]["depends"]))

    (folder / "shipped.txt").write_text("\n".join(map(pin, SHIPPED)))
    platform = f"pyemscripten_{lock['info']['abi_version']}_wasm32"
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--pre", "--only-binary=:all:"]
    command += [f"--platform={platform}", f"--python-version={PYODIDE_PYTHON_VERSION}", "numpy"]
    subprocess.run(
        [*command, *map(pin, set().union(*map(with_needs, PLAIN)))], cwd=folder, check=True
    )
    for wheel in folder.glob("*.whl"):
        name, version, *_ = parse_wheel_filename(wheel.name)
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        entries[name] |= {"file_name": wheel.name, "version": str(version), "sha256": digest}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
