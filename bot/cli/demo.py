"""Defines `adut demo`."""

import click

_NEEDS = ("simcord", "markdown_it", "linkify_it", "regex")


@click.command()
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--pace",
    type=click.FloatRange(0, 10),
    default=1.5,
    show_default=True,
    metavar="SECONDS",
    help="The pause before a computer's move.",
)
def demo(no_browser: bool, pace: float) -> None:
    """Play against computers in your browser, on a simulated Discord. It needs no token."""
    import asyncio
    import math
    import threading
    import webbrowser
    from importlib.util import find_spec

    if math.isnan(pace):
        raise click.BadParameter("nan is not a number of seconds.", param_hint="'--pace'")
    if not all(map(find_spec, _NEEDS)):
        raise click.ClickException(
            'The demo needs its extra: in Adut\'s folder, run `pip install ".[demo]"` (or `make demo`).'
        )
    from bot.demo.live import run_demo

    def announce(url: str) -> None:
        click.echo(f"The demo is at {url}\nNothing is kept. Press Ctrl-C to stop.")
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    click.echo("Starting the demo…")
    asyncio.run(run_demo(pace, announce))
