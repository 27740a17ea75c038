"""One module per command, with the tables and sentences of its answer.

Where an answer is more than one result of the library, it is a value with a `to_dict` of its own.
"""
