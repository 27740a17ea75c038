"""What a range may come in, whatever the syntax of its terms.

words.py     which words look like hands, weights or the names of columns
entries.py   lists and mappings
literals.py  JSON, and lists and mappings as Python prints them
tables.py    a hand and its weight in each row
monker.py    MonkerSolver's classes
named.py     several ranges, each with a name: Equilab, PioSOLVER, TexasSolver and JSON
"""
