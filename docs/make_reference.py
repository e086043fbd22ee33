"""Writes docs/commands.md from the commands' own help. Run with `make reference`."""

from pathlib import Path

import typer

from versehue.app.cli.main import build

PAGE = Path(__file__).with_name("commands.md")
HEAD = """# Command reference

Generated from `--help` by `make reference`. Records go to standard output, as a table or with
`--format json` or `--format csv`; notes and progress go to standard error. An error is one line and a non-zero exit.
In CSV, text that a spreadsheet would run as a formula begins with an apostrophe.
"""


def sections(command, name, parent=None):
    context = command.context_class(command, info_name=name, parent=parent, terminal_width=100, max_content_width=100)
    if not hasattr(command, "commands"):
        yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    for child in sorted(getattr(command, "commands", ())):
        yield from sections(command.commands[child], child, context)


def reference():
    return "\n".join([HEAD, *sections(typer.main.get_command(build()), "versehue")])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
