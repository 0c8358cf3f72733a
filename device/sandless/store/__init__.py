"""The saved game, the history and the records, in SQLite. docs/storage.md gives the format.

`saver` takes the writing off the loop, and `store` writes what has changed. `game`, `history` and `records`
know their tables, `checksums` the rows of all of them, and `older` the records of earlier releases.
`database` and `folder` look after the file, and `recovery` rebuilds a damaged one. `backup` takes finished
games out and brings them back, `possible` checks them, and `spreadsheet` writes them as CSV.
"""
