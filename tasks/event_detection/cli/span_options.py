"""The options that narrow a command to a span of time."""

import click

from event_detection.cli.options import MOMENT

from_option = click.option("--from", "start", type=MOMENT, help="From this time on, such as 2024-03-01 (UTC).")
to_option = click.option("--to", "end", type=MOMENT, help="Up to this time, which is not included.")
