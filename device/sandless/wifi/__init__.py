"""The Pi's Wi-Fi: joining a network, and the box's own. docs/wifi.md describes both.

`switch` is the box's side. The rest runs as root, in units of its own, and drives NetworkManager.
"""
