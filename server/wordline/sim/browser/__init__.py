"""The browser phones: one page, and the JSON API through which it drives the stand-in."""

from wordline.sim.browser.app import create_app

__all__ = ["create_app"]
