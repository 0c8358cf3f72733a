"""A game as its opening state and the events after it, from which the core can play it again.

`recorder` writes the `file` in the state folder, `values` turns states and events into JSON and back, and
`replay` plays a copy.
"""
