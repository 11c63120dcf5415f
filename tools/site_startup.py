"""Run by each kernel on the site as it starts: fetch a big library when it is first imported.

Pyodide fetches only what a cell imports by name, so it misses what pokerlib imports for a table or
a chart. Its own way to fetch has to be awaited, which neither an import nor a button can do.
"""


def _fetch_on_import() -> None:  # The file runs in the notebook's namespace, so it keeps to itself.
    import hashlib
    import importlib
    import io
    import site
    import sys
    import zipfile
    from urllib.parse import urljoin

    import js
    import pyodide_js
    from pyodide.ffi import JsException

    class NotDownloaded(ImportError):
        """It ends its own cell with plain words, and lets the cells after it run."""

    def explain(_: object, __: object, error: Exception, *___: object, **____: object) -> None:
        print(f"{error}\nThe cells that do not need it still work.")

    sys.modules["IPython"].get_ipython().set_custom_exc((NotDownloaded,), explain)

    def download(name: str, url: str) -> bytes:
        request = js.XMLHttpRequest.new()
        request.open("GET", url, False)
        request.responseType = "arraybuffer"
        trouble = f"{name} could not be downloaded. Check your connection, and run the cell again."
        try:
            request.send()
        except JsException:
            raise NotDownloaded(trouble) from None
        if request.status != 200:
            raise NotDownloaded(f"{trouble} ({url} gave error {request.status}.)")
        return bytes(request.response.to_bytes())

    def install(name: str) -> None:
        entry = getattr(pyodide_js.lockfile.packages, name.lower().replace("_", "-"))
        if hasattr(pyodide_js.loadedPackages, entry.name):
            return
        for needed in entry.depends:
            install(needed)
        wheel = download(name, urljoin(pyodide_js.lockfileBaseUrl, entry.file_name))
        if hashlib.sha256(wheel).hexdigest() != entry.sha256:
            raise NotDownloaded(f"The download of {name} is damaged. Run the cell again.")
        zipfile.ZipFile(io.BytesIO(wheel)).extractall(site.getsitepackages()[0])
        setattr(pyodide_js.loadedPackages, entry.name, "default channel")
        importlib.invalidate_caches()

    class Fetcher:
        """It finds nothing itself: the usual finders, which come next, find what it has fetched."""

        def find_spec(self, name: str, *_: object) -> None:
            if name in ("matplotlib", "numpy", "pandas"):
                install(name)

    sys.meta_path.insert(0, Fetcher())

    import tqdm

    tqdm.tqdm.monitor_interval = 0  # Or it warns that it cannot start a thread.


_fetch_on_import()
del _fetch_on_import
