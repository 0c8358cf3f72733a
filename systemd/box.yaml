# This box's settings: only what differs from the shipped ones. `sandless check --all` lists every key.
# Upgrades leave this file alone. /boot/firmware/sandless.yaml, if there is one, overrules it.
#
# To use an example, delete the "# " before each of its lines. Then:
#     sudo sandless check && sudo systemctl restart sandless
# After changing the buzzer or the panel's bus, reboot instead, so that config.txt follows.

# wifi:                 # keep the single quotes, and write any ' inside them twice
#   name: 'Our house'
#   password: 'its password'
#   country: GB

# display:
#   driver: ssd1309     # most 2.42-inch panels; sh1106 for most 1.3-inch ones
#   bus: i2c            # spi for a panel with DC and CS pins
#   upside_down: false

# buttons:              # GPIO numbers, not places on the header
#   correct: 17
#   pass: 27
#   dispute: 22
#   release_ms: 10      # more, if a worn button counts twice

# keypad:
#   fitted: true

# led:
#   fitted: true
#   active_high: true   # false for a common anode

# buzzer:
#   kind: active        # it has one note of its own
#   active_high: true   # false for a module that sounds while its pin is low

# articulate:
#   names: [Ada, Ben, Cy, Dee]
#   turn_seconds: 45
