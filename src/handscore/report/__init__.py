"""What any front end shows, as data: tables, grids, plots, and the answer to each command.

Nothing here prints, or reads or writes a path.
"""
