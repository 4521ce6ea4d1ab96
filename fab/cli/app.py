"""The command `fab app`, which serves the browser app."""

import threading
from contextlib import ExitStack, suppress

import click

from fab import __version__
from fab.cli.product import show_examples

USUAL_PORT = 8420


@click.command("app", epilog=show_examples("fab app", "fab app --port 9000 --no-browser"))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port to serve on. If it is taken, a free one is used. Default: {USUAL_PORT}, "
    "unless you have fab running already, which is then opened.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(port: int | None, no_browser: bool) -> None:
    """Design in your browser, with a live preview.

    The app runs on this computer alone, and sends nothing anywhere. Quit, on its page, or Ctrl-C
    stops it.
    """
    import webbrowser

    from fab.app import instances
    from fab.app.addresses import listen, local_address, port_of

    with ExitStack() as stack:
        with instances.starting_alone():
            running = instances.find_running() if port is None else []
            same = next((each for each in running if each.version == __version__), None)
            if not same:
                # Another version gives up its port, by which the browser keeps the designs.
                if running and instances.quit_if_idle(running[0]):
                    port = running[0].port
                wanted = USUAL_PORT if port is None else port
                listener = stack.enter_context(listen(wanted))
                instance = stack.enter_context(instances.recorded(port_of(listener)))
        if same:
            click.echo(f"fab is at {local_address(same.port)}")
            click.echo("It was running already.")
            if not no_browser:
                webbrowser.open(local_address(same.port))
            return

        from fab.app.server import serve

        if wanted and instance.port != wanted:
            click.echo(f"Port {wanted} is taken.", err=True)
        address = local_address(instance.port)
        click.echo(f"fab is at {address}")
        click.echo("Keep this window open while you use it. Quit, on its page, or Ctrl-C stops it.")
        if not no_browser:
            # Some browsers keep the caller waiting until they close.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with suppress(KeyboardInterrupt):  # a usual way to end, and no failure
            serve(listener, instance.token)
        click.echo("Stopped.")
