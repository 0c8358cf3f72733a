#!/usr/bin/env bash
# Run once by cmdline.txt, where `sandless card` put the words of cmdline-hook.txt. It hands the install
# to a unit, which lasts until the install has worked, and takes those words out again.
#
# The words ask for an ordinary boot, with this script beside it. Imager's own words, if there are any, come
# later and overrule that: then this runs just before Imager's firstrun.sh, which removes every such word
# and reboots. Ours have no space inside them, and spell a slash as \x2f, because on the way Pi OS rewrites
# each "/boot/" in the line.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
# shellcheck source=systemd/changes.sh
source "$here/changes.sh"
exec >>"$boot/sandless.log" 2>&1

# With a broken cmdline.txt no Pi boots, so it is overwritten where it lies, and no cluster changes hands.
# The firmware reads only the first line, so what is left of the longer one does no harm meanwhile.
unhook() {
    local text hook
    text=$(<"$boot/cmdline.txt")$'\n'
    hook=$(<"$here/cmdline-hook.txt")
    text=${text/" $hook"/}
    printf %s "$text" 1<>"$boot/cmdline.txt" && sync &&
        truncate --size "$(printf %s "$text" | wc -c)" "$boot/cmdline.txt"
}

echo "== The Pi has found sandless on the card."
put "$unit_folder/sandless-card.service" "$(<"$here/sandless-card.service")"
run systemctl enable sandless-card.service
run unhook
grep -qs systemd.unit=kernel-command-line.target "$root/proc/cmdline" ||
    run systemctl start --no-block sandless-card.service
