"""Tools for developers. Each is one module or package, run as `python -m tools.NAME`."""
