# The box's parts and habits, as shipped. Each game's rules are in its own folder,
# as device/sandless/games/*/defaults.yaml.
#
# Your own settings file holds only what differs from these files. On a Pi it is
# /etc/sandless/box.yaml; anywhere else, name it with --config. Try it with `sandless check`.
# Every pin is a BCM (GPIO) number, not a position on the header.

buttons:
  correct: 17
  pass: 27
  dispute: 22
  release_ms: 10       # a contact that opens for less is still held. Raise it if worn buttons count twice
  active_high: false   # a button joins its pin to ground; true for one that joins it to 3.3 V

buzzer:
  pin: 18
  kind: passive        # passive plays tunes; active has one note of its own
  active_high: true    # false for a module that sounds while its pin is low

display:
  driver: ssd1306      # ssd1306, ssd1309 (most 2.42-inch panels) or sh1106 (most 1.3-inch)
  bus: i2c             # i2c or spi
  address: auto        # I2C only: 0x3C or 0x3D; auto looks at both
  i2c_port: 1          # I2C only: the N of /dev/i2c-N
  chip_select: 0       # SPI only: 0 for CE0, 1 for CE1
  dc_pin: 24           # SPI only: the panel's DC pin
  reset_pin: auto      # a pin, or none; auto is 25 on SPI and none on I2C
  column_offset: auto  # 0 to 4; auto is 2 for an sh1106 and 0 for the others
  upside_down: false
  contrast: 207        # 0 to 255

# The optional 4x4 keypad. In your own file, `keypad: true` fits it on these pins. Giving it pins of
# your own fits it too, unless you add `fitted: false`.
keypad:
  fitted: false
  rows: [5, 6, 13, 19]        # top to bottom
  columns: [12, 16, 20, 21]   # left to right

# The optional RGB LED, which shows the space's colour or the team's. Fitted as the keypad is.
led:
  fitted: false
  red: 23
  green: 26
  blue: 4
  active_high: true    # true for a common cathode, false for a common anode

# How the LED mixes each colour: red, green and blue, from 0 to 255. Add your own:
# a colour that is not here leaves the LED dark.
lights:
  green: [0, 255, 0]
  cyan: [0, 255, 255]
  orange: [255, 90, 0]
  blue: [0, 0, 255]
  yellow: [255, 255, 0]
  red: [255, 0, 0]
  purple: [150, 0, 255]
  pink: [255, 70, 150]
  white: [255, 255, 255]

gpio_chip: auto        # the N of /dev/gpiochipN; auto finds the header's chip by its label

# A network for an installed box to join, as docs/wifi.md describes. Keep the single quotes.
wifi:
  name: ''
  password: ''         # empty for an open network
  country: ''          # two letters, such as GB

sound: loud            # loud, timeout (that sound only) or off, until it is changed in the menu

# Minutes without a press, outside a turn.
idle:
  dim_minutes: 5
  blank_minutes: 10

# Decks in these folders are offered in the menu, as are those in `decks` beside your settings.
deck_folders: [/boot/firmware/decks]
