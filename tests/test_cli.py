import os

import pytest

from mastermind_nb import cli


@pytest.fixture
def launched(monkeypatch, tmp_path):
    commands = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("PATH", os.environ["PATH"])
    monkeypatch.setattr(os, "execv", lambda _, command: commands.append(command[2:]))
    return commands


def test_tutorials_are_copied_but_never_over_edits(launched, tmp_path):
    cli.main([])
    first, second, *_ = sorted((tmp_path / cli.FOLDER).iterdir())
    first.write_text("mine")
    second.unlink()
    cli.main([])
    assert first.read_text() == "mine"
    assert second.exists()
    assert f"--LabApp.default_url=/lab/tree/{first.name}" in launched[0]


@pytest.mark.parametrize(("user", "as_root"), [(0, True), (1000, False)])
def test_arguments_pass_through_and_security_is_left_alone(launched, monkeypatch, user, as_root):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    cli.main(["--port", "9000", "--no-browser"])
    (command,) = launched
    assert command[-3:] == ["--port", "9000", "--no-browser"]
    assert ("--allow-root" in command) == as_root
    assert not [word for word in command if "token" in word or "ip=" in word]


def test_a_folder_that_cannot_be_made_is_named(launched, tmp_path, capsys):
    (tmp_path / "taken").touch()
    with pytest.raises(SystemExit):
        cli.main(["--dir", "taken"])
    assert "choose a folder with --dir" in capsys.readouterr().err
    assert launched == []
