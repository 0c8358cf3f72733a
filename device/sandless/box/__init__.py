"""What buttons, pages and time mean. Everything here is frozen data and pure functions.

From the outside in: `timeline` takes events that arrive late, `state` runs the clock, `debounce` and
`presses` turn edges into presses, and `navigation` hands each press to the `menu`, the `pause` menu or the
`match`, where a game's play is under way. Both menus list `items`, and open `setup`. The `lobby` says what
can begin, and `records` what outlasts it. After every change, `upkeep` brings the party, the match and
`tonight` into step.

`messages` takes the other events. Among them are the pages' `requests`, which `remote`, `phones` and `roster`
carry out, if `taps` finds them in time and `senders` finds them fair. `seats` says where each phone sits,
`card` which of them has the card, and `views` is what the pages are told.
"""
