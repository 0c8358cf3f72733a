#!/usr/bin/env bash
# Runs at each boot, since the settings may have been edited on another computer. If config.txt's block no
# longer fits them, it rewrites the block and reboots.
set -euo pipefail
# shellcheck source=systemd/config-txt.sh
source "${0%/*}/config-txt.sh"

# A mistake in the panel's own settings cannot be shown on the panel.
mistakes=$boot/sandless-mistakes.txt

check_block
if ! block=$(block_from "$wrapper" 2>/dev/null); then
    put "$mistakes" "$(block_from "$wrapper" 2>&1)"
    exit 0
fi
[[ ! -e $mistakes ]] || run rm "$mistakes"
write_block "$block"
if $config_changed; then run systemctl reboot; fi
