"""JupyterLab on loopback, with a notebook open in Chromium."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")

_QUIET_BROWSER = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
_EVALUATE = f"""async ([code, expression]) => {{
  const reply = await {_KERNEL}.requestExecute({{code, user_expressions: {{expression}}}}).done;
  return reply.content.user_expressions?.expression ?? reply.content;
}}"""


@contextmanager
def _server(folder):
    """The address of a new server, and its token. It keeps all its files in `folder`."""
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    token = secrets.token_hex()
    environment = os.environ | dict.fromkeys(places, str(folder)) | {"JUPYTER_TOKEN": token}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--expose-app-in-browser",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--ServerApp.jpserver_extensions=jupyter_lsp=False",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with (
        open(folder / "server.log", "w") as log,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log) as server,
    ):
        try:
            for _ in range(600):
                if any(folder.glob("jpserver-*-open.html")) or server.poll() is not None:
                    break
                time.sleep(0.2)
            found = list(folder.glob("jpserver-*.json"))
            assert found, (folder / "server.log").read_text()
            yield json.loads(found[0].read_text())["url"], token
        finally:
            server.terminate()


class Lab:
    """A page with a notebook whose cells have all been run."""

    def __init__(self, page):
        self.page = page
        self.requests = []
        page.on("request", lambda request: self.requests.append(request.url))

    def command(self, name, **arguments):
        run = "async ([name, it]) => { await jupyterapp.commands.execute(name, it); }"
        self.page.evaluate(run, [name, arguments])

    def python(self, expression="None", *, after=""):
        """The repr of an expression in the notebook's kernel, after some statements."""
        result = self.page.evaluate(_EVALUATE, [after, expression])
        assert result["status"] == "ok", result
        return result["data"]["text/plain"]

    def set_theme(self, theme):
        self.command("apputils:change-theme", theme=f"JupyterLab {theme.title()}")
        self.page.wait_for_selector(f"body[data-jp-theme-name$={theme.title()}]", state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")


@contextmanager
def open_lab(folder, sources, height=2400):
    from playwright.sync_api import sync_playwright

    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python"}
    nbformat.write(notebook, folder / "play.ipynb")
    with _server(folder) as (address, token), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET_BROWSER)
        lab = Lab(browser.new_page(viewport={"width": 1500, "height": height}))
        lab.page.set_default_timeout(90_000)
        lab.page.goto(f"{address}lab/tree/play.ipynb?token={token}")
        lab.page.wait_for_function(f"{_KERNEL}?.status === 'idle'")
        lab.command("notebook:run-all-cells")
        yield lab
        browser.close()
