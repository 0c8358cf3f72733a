"""The pages for a TV and phones. docs/routes.md lists them.

`server` is a process of its own, so that nothing it does can stall the game. `link` is the daemon's end of
the stream between the two, which carries a line of JSON for each message.
"""
