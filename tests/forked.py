"""Run Snakemake in a process of its own, forked from one that has loaded it and nothing of ours.

The tests start it hundreds of times, and loading it takes longer than most of those runs do.
"""

import atexit
import multiprocessing
import os
import runpy
import sys
import tempfile

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["snakemake.cli", "jsonschema"])


def snakemake(arguments, folder, environment):
    """The exit status and all that was printed, as from `python -m snakemake`."""
    with tempfile.NamedTemporaryFile("r") as output:
        process = _CONTEXT.Process(target=_run, args=[arguments, folder, environment, output.name])
        process.start()
        process.join()
        return process.exitcode, output.read()


def _run(arguments, folder, environment, output):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    descriptor = os.open(output, os.O_WRONLY | os.O_APPEND)
    for stream in (1, 2):
        os.dup2(descriptor, stream)
    sys.path.insert(0, environment["PYTHONPATH"])
    sys.argv[1:] = map(str, arguments)
    try:
        runpy.run_module("snakemake", run_name="__main__", alter_sys=True)
    finally:
        atexit._run_exitfuncs()  # multiprocessing would skip them.
