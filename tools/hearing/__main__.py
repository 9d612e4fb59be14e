import click

from tools.hearing import bench

click.Group(commands={"bench": bench.main})()
