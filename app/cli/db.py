"""`versehue db`: the Neo4j server."""

from versehue.app.cli.output import Format, FormatOption, emit
from versehue.app.cli.root import app, group
from versehue.progress import note

db_app = group("Start, stop and log in to the Neo4j server.")
app.add_typer(db_app, name="db")

_STATUS = ["running", "uri", "browser_url"]


@db_app.command()
def start(form: FormatOption = Format.TABLE) -> None:
    """Start the server, downloading it the first time. Other commands do this by themselves.

    Example: versehue db start
    """
    from versehue.graph import status as server

    emit([server.start()], _STATUS, form)


@db_app.command()
def stop(form: FormatOption = Format.TABLE) -> None:
    """Stop versehue's own server. The study stays on disk.

    Example: versehue db stop
    """
    from versehue.graph import status as server

    emit([server.stop()], _STATUS, form)


@db_app.command()
def status(form: FormatOption = Format.TABLE) -> None:
    """Say whether the server is running, and where.

    Example: versehue db status
    """
    from versehue.graph import status as server

    emit([server.status()], _STATUS, form)


@db_app.command()
def credentials(form: FormatOption = Format.TABLE) -> None:
    """Print the address, user name and password, for Neo4j Browser or another program.

    Example: versehue db credentials
    """
    from versehue.graph.local.server import credentials

    emit([vars(credentials())], ["uri", "username", "password"], form)


@db_app.command("reset-password")
def reset_password() -> None:
    """Give versehue's own server a new random password, and drop any other logins. The study stays.

    Example: versehue db reset-password
    """
    from versehue.graph import status as server

    server.reset_password()
    note("The server has a new password. `versehue db credentials` prints it.")
