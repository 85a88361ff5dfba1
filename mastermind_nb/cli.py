"""`mastermind-nb`: open the tutorials in JupyterLab, or serve the dashboard alone."""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

PACKAGE = Path(__file__).parent
FOLDER = "mastermind-tutorials"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="mastermind-nb",
        description="Open the Mastermind tutorials in JupyterLab.",
        epilog="Other arguments, such as --port=8890 or --no-browser, go to JupyterLab or Voilà.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--dir",
        type=Path,
        default=Path(FOLDER),
        help=f"your copy of the tutorials (default: ./{FOLDER})",
    )
    parser.add_argument(
        "--app", action="store_true", help="serve the dashboard alone, through Voilà"
    )
    options, others = parser.parse_known_args(arguments)
    if options.app and not find_spec("voila"):
        parser.exit(2, "--app needs Voilà: install this package with its [app] extra.\n")
    try:
        command = app_command() if options.app else lab_command(options.dir.expanduser().resolve())
    except OSError as error:
        parser.exit(2, f"Cannot copy the tutorials ({error}); choose a folder with --dir.\n")
    # Kernels must use this environment even when it has not been activated.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    command = [sys.executable, "-m", *command, *others]
    if os.name == "nt":  # there, exec returns to the prompt while the server runs on
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)


def lab_command(folder: Path) -> list[str]:
    first = copy_tutorials(folder)
    as_root = ["--allow-root"] if os.name != "nt" and os.geteuid() == 0 else []
    opening = f"--LabApp.default_url=/lab/tree/{first}"
    return ["jupyterlab", f"--ServerApp.root_dir={folder}", opening, *as_root]


def app_command() -> list[str]:
    # With a token, Voilà refuses a leaving visitor's request to end their kernel.
    culling = [f"--MappingKernelManager.cull_{name}=60" for name in ("idle_timeout", "interval")]
    return ["voila", str(PACKAGE / "app" / "mastermind.ipynb"), "--token", *culling]


def trust(path: Path) -> None:
    """JupyterLab drops an untrusted notebook's widgets when the page is reloaded."""
    notary = NotebookNotary()
    notary.sign(nbformat.read(path, nbformat.NO_CONVERT))
    notary.store.close()


def copy_tutorials(folder: Path) -> str:
    """Copy those that the folder lacks, and return the name of the first."""
    # A wheel carries them inside the package, and a checkout keeps them beside it.
    tutorials = sorted(
        [*PACKAGE.glob("notebooks/*.ipynb")] or PACKAGE.parent.glob("notebooks/*.ipynb")
    )
    folder.mkdir(parents=True, exist_ok=True)
    for tutorial in tutorials:
        if not os.path.lexists(folder / tutorial.name):
            shutil.copyfile(tutorial, folder / tutorial.name)
            trust(folder / tutorial.name)
    return tutorials[0].name
