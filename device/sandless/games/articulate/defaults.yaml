# The game's rules, as shipped. To change one, put that key alone in your own settings file,
# in a section named after this folder. Paths are relative to the file that names them.

turn_seconds: 30     # 0.5 to 3600, as in the other games
passes_per_turn: 1   # a number, or unlimited

# The board, from START. The list repeats, so you can enter as much of your own board as you like.
colours: [green, cyan, orange, blue, yellow, red]

# What is described on each colour. A name of your own needs a deck with a column for it.
categories:
  green: Nature
  cyan: Object
  orange: Action
  blue: World
  yellow: Person
  red: Random

# The spaces to reach in rounds 1, 2 and 3, by level and number of players.
# Two and three players use the entry for six, and more than eight the entry for eight.
# These are as the rulebook prints them, oddities included: harder's first round asks more of
# seven players than of eight, and a few first targets do not rise with the level.
targets:
  standard:
    4: [8, 18, 30]
    5: [10, 23, 38]
    6: [12, 28, 50]
    7: [14, 33, 58]
    8: [16, 38, 66]
  harder:
    4: [9, 21, 35]
    5: [10, 25, 44]
    6: [13, 31, 56]
    7: [17, 37, 65]
    8: [16, 43, 74]
  difficult:
    4: [10, 24, 41]
    5: [12, 30, 50]
    6: [15, 37, 61]
    7: [17, 42, 71]
    8: [21, 48, 83]

names: []            # the players, youngest first: [Ada, Ben, Cy]. This also sets how many play
leave_out: none      # uk leaves out what only a British table would know, and us only an American
buzzer_seconds: 1.5  # how long a late dispute is waited for, from 0 to 10
handicaps: {}        # for a child or a newcomer: {Ben: {seconds: 45, passes: 2, cards: kids}}
deck: shipped        # a file, or a list of files: [shipped, my-words.csv]
