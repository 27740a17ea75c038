"""One command to a module, each with `register(app)`.

Every module here is imported on every run, so each imports NumPy, Numba and Polars, and whatever
needs them, only inside its command.
"""
