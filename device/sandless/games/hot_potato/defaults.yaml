# The game's rules, as shipped. To change one, put that key alone in your own settings file,
# in a section named after this folder. Paths are relative to the file that names them.

points: 7                 # the first team to have this many wins, from 1 to 99
secret_seconds: [45, 75]  # a round lasts from the one to the other
leave_out: none           # uk leaves out what only a British table would know, and us only an American
deck: shipped             # a file, or a list of files: [shipped, my-words.csv]
