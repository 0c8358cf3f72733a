# The host's page writes this. It overrules your own settings.
articulate:
  buzzer_seconds: '0'
  handicaps:
    ben:
      seconds: '45'
  names: Ben, Ada, Eve
  passes_per_turn: '2'
password:
  buzzer_seconds: '0'
  names: Reds, Blues
  reveal_seconds: '0'
