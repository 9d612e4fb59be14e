"""The public page and the printable score sheet."""

from wordline.site.routes import blueprint

__all__ = ["blueprint"]
