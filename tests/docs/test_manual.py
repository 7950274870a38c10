import re
import shlex
from pathlib import Path

import click
import msgspec
import pytest

from event_detection.cli.main import main
from event_detection.settings.load import load_settings
from event_detection.settings.settings import Settings

PROJECT = Path(__file__).parents[2]
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (PROJECT / page).read_text(encoding="utf-8"), re.S)


def commands(group=main, path="apollo"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield from (
            commands(command, f"{path} {name}") if isinstance(command, click.Group) else [(f"{path} {name}", command)]
        )


@pytest.mark.parametrize("page", ["README.md", "docs/getting-started.md"])
def test_the_commands_shown_work(page, tmp_path, monkeypatch, apollo):
    (tmp_path / "example").symlink_to(PROJECT / "example")
    monkeypatch.chdir(tmp_path)
    lines = [shlex.split(line, comments=True) for block in blocks(page, "sh") for line in block.splitlines()]
    printed = "".join(apollo(*words[1:]).stdout for words in lines if words[0] == "apollo")
    assert printed.count("Glasgow") >= 2
    assert all(f"\n{words[1]}:" in (PROJECT / "Makefile").read_text() for words in lines if words[0] != "apollo")


def test_the_examples_of_pairs_and_configuration_work(tmp_path, capsys):
    exec(blocks("docs/pairs.md", "python")[0], {})
    assert "[('erupts', 'volcano')] 3" in capsys.readouterr().out
    for page, window in (("docs/pairs.md", "3h"), ("docs/configuration.md", "6h")):
        (tmp_path / "example.toml").write_text(blocks(page, "toml")[0])
        assert load_settings(tmp_path / "example.toml").window == window


def test_every_command_and_option_is_documented():
    missing = [path for path, _ in commands() if path not in MANUAL]
    for path, command in commands():
        options = [each.opts for each in command.params if isinstance(each, click.Option)]
        missing += [
            f"{path} {names[-1]}"
            for names in options
            if not any(re.search(rf"[\[ `]{name}\b", MANUAL) for name in names)
        ]
    assert missing == []


def test_every_setting_is_documented():
    settings = msgspec.to_builtins(Settings())
    names = [name for key, value in settings.items() for name in (value if isinstance(value, dict) else [key])]
    assert [name for name in names if not re.search(rf"\b{name}(`| =)", MANUAL)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}, (
                f"{file}#{anchor}"
            )
    assert page.name == "README.md" or f"(docs/{page.name})" in (PROJECT / "README.md").read_text(encoding="utf-8")
