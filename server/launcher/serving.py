"""Commands that start and steer the server."""

import logging
import os

import click

from server.config import check_format, hand_over, set_up_folder, write_if_missing
from server.launcher import control, locks, settings
from server.launcher.options import on_data_folder
from server.launcher.ports import allow_many_connections, check_ports
from server.launcher.settings import Sources


@click.command()
@on_data_folder
def start(sources: Sources) -> None:
    """Set up whatever is missing, and run the game until Ctrl-C."""
    import asyncio

    from server.launcher.supervisor import Supervisor, say
    from server.logs import LogFile

    config = sources.read()
    check_format(config)
    set_up_folder(config)
    write_if_missing(config.folder / settings.SETTINGS_FILE, settings.commented_defaults())
    with locks.sole_use(config.folder) as lock:
        check_ports(config)
        allow_many_connections()
        hand_over(config)
        os.chdir(config.folder)
        logging.basicConfig(handlers=[LogFile("supervisor")], level=logging.INFO)
        for warning in settings.stray_variables():
            say(warning)
        say(f"Starting Elanthia Dice, with its data in {config.folder}. Ctrl-C stops it.")
        asyncio.run(Supervisor(sources, config, lock).run())


@click.command()
@on_data_folder
def stop(sources: Sources) -> None:
    """Stop this data folder's server."""
    answer = control.ask(sources.folder, "stop")
    locks.wait_until_free(sources.folder)
    click.echo(answer)


@click.command()
@on_data_folder
def reload(sources: Sources) -> None:
    """Load new code and settings, keeping players connected."""
    click.echo(control.ask(sources.folder, "reload"))


@click.command()
@on_data_folder
def status(sources: Sources) -> None:
    """Show the addresses and processes. Fails if the server is not running."""
    click.echo(control.ask(sources.folder, "status"))
