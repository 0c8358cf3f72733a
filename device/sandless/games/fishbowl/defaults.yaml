# The game's rules, as shipped. To change one, put that key alone in your own settings file,
# in a section named after this folder. Paths are relative to the file that names them.

teams: 2            # 2 to 6
words: 30           # the deck tops the guests' words up to this many, from 1 to 1000
turn_seconds: 45
passes_per_turn: 1  # a number, or unlimited
rounds: [Describe it, One word only, Mime it]  # each round's rule, as the screens show it
leave_out: none     # uk leaves out the deck's words that only a British table would know, and us an American
deck: shipped       # a file, or a list of files: [shipped, my-words.txt]
