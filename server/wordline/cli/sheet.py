"""`wordline sheet`: write the printable score sheet."""

from pathlib import Path

import click


@click.command()
@click.argument("file", metavar="FILE.pdf", type=click.Path(path_type=Path, readable=False))
def sheet(file: Path) -> None:
    """Write the printable Axe-a-Word score sheet."""
    from wordline.site.sheet import render_sheet

    pdf = render_sheet()
    name = click.format_filename(file)
    try:
        file.write_bytes(pdf)
    except OSError as error:
        raise click.ClickException(f"{name} can't be written: {error.strerror}") from None
    click.echo(f"Wrote {name}")
