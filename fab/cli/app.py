"""The command `fab app`, which serves the browser app."""

import click

from fab.cli.product import show_examples

USUAL_PORT = 8420


@click.command("app", epilog=show_examples("fab app", "fab app --port 9000 --no-browser"))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=USUAL_PORT,
    metavar="N",
    help=f"The port to serve on. If it is taken, a free one is used. Default: {USUAL_PORT}.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(port: int, no_browser: bool) -> None:
    """Design in your browser, with a live preview.

    The app runs on this computer alone, and sends nothing anywhere. Ctrl-C stops it.
    """
    import threading
    import webbrowser

    from fab.app.server import address, listen, serve

    with listen(port) as listener:
        if port and listener.getsockname()[1] != port:
            click.echo(f"Port {port} is taken.", err=True)
        click.echo(f"fab is at {address(listener)}")
        click.echo("Keep this window open while you use it. Ctrl-C stops it.")
        if not no_browser:
            # Some browsers keep the caller waiting until they close.
            threading.Thread(target=webbrowser.open, args=[address(listener)], daemon=True).start()
        try:
            serve(listener)
        except KeyboardInterrupt:  # the usual way to end, and no failure
            click.echo("Stopped.")
