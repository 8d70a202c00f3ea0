"""The manual, the docstrings, the signatures and the stubs are true."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import grundy

ROOT = Path(__file__).parents[2]
# These are about the program itself, and not about games.
WITHOUT_A_CALL = {"completions", "help", "licenses"}
# Flags that have another name, are a positional argument, or make no sense in Python.
RENAMED = {"output": "out", "claim": "claims"}
WITHOUT_AN_ARGUMENT = {"help", "json", "batch"}
# A method of the result, `to_latex`, stands for these.
AS_A_METHOD = {"quotient": {"format"}}


def help_of(*words):
    return subprocess.run([sys.executable, "-m", "grundy", *words, "-h"], capture_output=True, text=True).stdout


COMMANDS = sorted(set(re.findall(r"^  ([a-z]+) ", help_of(), re.MULTILINE)) - WITHOUT_A_CALL)


def test_every_command_has_its_call():
    assert [name for name in sorted(grundy.__all__) if inspect.isfunction(getattr(grundy, name))] == COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_every_flag_is_an_argument(command):
    flags = set(re.findall(r"^ +(?:-\w, )?--([a-z-]+)", help_of(command), re.MULTILINE)) - WITHOUT_AN_ARGUMENT
    wanted = {RENAMED.get(flag, flag).replace("-", "_") for flag in flags - AS_A_METHOD.get(command, set())}
    assert "threads" in wanted
    assert wanted <= {*inspect.signature(getattr(grundy, command)).parameters, *grundy.Settings.__annotations__}


def test_every_export_has_a_docstring():
    assert [name for name in grundy.__all__ if not getattr(grundy, name).__doc__] == []


def test_the_stubs_match_the_native_module(tmp_path):
    (tmp_path / "mypy.ini").write_text("[mypy]\nignore_missing_imports = True\n")
    (tmp_path / "allowed").write_text("grundy._native.__all__\n")
    options = ["--mypy-config-file", "mypy.ini", "--allowlist", "allowed"]
    stubtest = [sys.executable, "-m", "mypy.stubtest", *options, "grundy._native"]
    found = subprocess.run(stubtest, cwd=tmp_path, capture_output=True, text=True)
    assert found.returncode == 0, found.stdout


def test_the_examples_print_what_they_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A closing fence would be taken for output.
    page = (ROOT / "docs" / "python.md").read_text().replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    for found in [doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples), doctest.testmod(grundy)]:
        assert found.attempted > 0 and found.failed == 0
