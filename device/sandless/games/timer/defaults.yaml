# The game's rules, as shipped. To change one, put that key alone in your own settings file,
# in a section named after this folder.

turn_seconds: 60   # 0.5 to 3600
