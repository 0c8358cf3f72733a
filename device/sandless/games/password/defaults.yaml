# The game's rules, as shipped. To change one, put that key alone in your own settings file,
# in a section named after this folder. Paths are relative to the file that names them.

turn_seconds: 15
tokens_per_team: 12  # 1 to 16
blank_turns: 2       # this many empty turns in a row end the round
zero_rows: 4         # rows with a position turned over to 0, in the advanced game

deal: fair           # only rows with a known answer for every position; random is the rulebook's luck
reveal_seconds: 1.5  # for each new row, up to 10. With 0 the clock starts at once, as in the rulebook
buzzer_seconds: 1.5  # how long a late dispute is waited for, from 0 to 10

# What each position is worth when the box deals. These are the box's own values.
stars: {1: 1, 2: 2, 3: 3, "+": 2, 0: 1}

# The letter cards. Q/K is one card that either letter meets. List a letter twice to favour it.
letters: [A, B, C, D, E, F, G, H, I, J, L, M, N, O, P, Q/K, R, S, T, U, V]

names: [Team A, Team B]
colours: [blue, orange]   # each team's colour on the LED, from `lights` in box.yaml
deck: shipped             # a file, or a list of files: [shipped, my-subjects.txt]
