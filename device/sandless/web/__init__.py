"""The pages for a TV and phones. docs/routes.md lists them.

`server` is a process of its own, so that nothing it does can stall the game. `link` is the daemon's end of
the `stream` between the two, and `jobs` is the slow work that the daemon does for the pages.

The link says `listen` once, and then sends each new `view`, and `replies`. The server says that it is
`listening` or what the `trouble` is, and then sends the `room`, its `links`, and numbered `messages`.
"""
