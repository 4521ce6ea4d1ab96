"""The command `fab app`, which serves the browser app."""

import io
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress

import click

from fab import __version__
from fab.cli.product import show_examples

USUAL_PORT = 8420


@click.command(
    "app", epilog=show_examples("fab app", "fab app --port 9000 --no-browser", "fab app --share")
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port to serve on. If it is taken, a free one is used. Default: {USUAL_PORT}, "
    "unless you have fab running already, which is then opened. A shared link keeps its own.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--share", is_flag=True, help="Serve other computers, by a link that holds a key.")
@click.option("--new-link", is_flag=True, help="Share by a new link. The old one stops working.")
@click.option("--public", is_flag=True, help="Share with no key, from behind your own proxy.")
@click.option(
    "--host",
    metavar="ADDRESS",
    help="The address of this computer to share on. Default: all of them, or with --public "
    "only 127.0.0.1.",
)
def command(
    port: int | None, no_browser: bool, share: bool, new_link: bool, public: bool, host: str | None
) -> None:
    """Design in your browser, with a live preview.

    Until you share it, the app runs on this computer alone, and sends nothing anywhere. Quit, on
    its page, or Ctrl-C stops it.
    """
    from fab.app.addresses import EVERY_ADDRESS, LOOPBACK

    if public and new_link:
        raise click.UsageError("--public has no key to renew: leave out --new-link.")
    if public:
        _serve_public(host or LOOPBACK, port)
    elif share or new_link:
        _serve_link(host or EVERY_ADDRESS, port, new_link, no_browser)
    else:
        _serve_owner(host or EVERY_ADDRESS, port, no_browser)


def _serve_owner(sharing_host: str, port: int | None, no_browser: bool) -> None:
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
                _open_browser(local_address(same.port)).join()
            return

        from fab.app.local_app import serve_locally

        if wanted and instance.port != wanted:
            click.echo(f"Port {wanted} is taken.", err=True)
        click.echo(f"fab is at {local_address(instance.port)}")
        click.echo("Keep this window open while you use it. Quit, on its page, or Ctrl-C stops it.")
        if not no_browser:
            _open_browser(local_address(instance.port))
        _until_stopped(lambda: serve_locally(listener, instance.token, sharing_host))


def _serve_link(host: str, port: int | None, renew: bool, no_browser: bool) -> None:
    from fab.app.addresses import reachable_hosts, web_address
    from fab.app.link import open_link
    from fab.app.shared_app import serve_shared

    likeliest, *others = reachable_hosts(host)
    link, listener = open_link(host, port, renew)
    with listener:
        address = web_address(likeliest, link.port, link.key)
        click.echo(f"fab is at {address}")
        _show_qr_code(address)
        if others:
            click.echo(f"On its other networks, this computer is {', '.join(others)}.")
        click.echo("Anyone with this link can use it. If a firewall asks, allow it.")
        click.echo("Keep this window open while they do. Ctrl-C stops it.")
        if not no_browser:
            _open_browser(address)
        _until_stopped(lambda: serve_shared(listener, link.key))


def _serve_public(host: str, port: int | None) -> None:
    from fab.app.addresses import listen_exactly, port_of, web_address
    from fab.app.link import USUAL_SHARED_PORT
    from fab.app.shared_app import serve_shared

    with listen_exactly(USUAL_SHARED_PORT if port is None else port, host) as listener:
        click.echo(f"fab is at {web_address(host, port_of(listener))}")
        click.echo("It asks for no key, so anyone who can reach it can use it. Ctrl-C stops it.")
        _until_stopped(lambda: serve_shared(listener, None))


def _show_qr_code(address: str) -> None:
    import segno

    segno.make_qr(address).terminal(drawn := io.StringIO(), compact=True)
    with suppress(UnicodeEncodeError):  # a log file on Windows may have no blocks to draw with
        drawn.getvalue().encode(getattr(sys.stdout, "encoding", None) or "ascii")
        for line in drawn.getvalue().splitlines():
            click.secho(line, fg="bright_white", bg="black")


def _open_browser(address: str) -> threading.Thread:
    """Open it from a thread, since some browsers keep the caller waiting until they close."""
    import webbrowser

    opening = threading.Thread(target=webbrowser.open, args=[address], daemon=True)
    opening.start()
    return opening


def _until_stopped(serve: Callable[[], None]) -> None:
    with suppress(KeyboardInterrupt):  # a usual way to end, and no failure
        serve()
    click.echo("Stopped.")
