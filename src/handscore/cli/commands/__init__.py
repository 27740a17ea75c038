"""One module per command, named after it, each with a `register(app)`.

`handscore --help` imports them all. So a module imports NumPy, Numba, Polars and anything else
that is slow to load only inside its command.
"""
