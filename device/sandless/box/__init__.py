"""What buttons and time mean. Everything here is frozen data and pure functions.

From the outside in: `timeline` takes edges that arrive late, `state` runs the clock, `debounce` and
`presses` turn edges into presses, and `navigation` hands each press to the `menu`, the `pause` menu or the
`match`, where a game's play is under way. `records` is what outlasts a match. `messages` takes what comes
from the pages, as `remote` allows, and `views` is what they are told.
"""
