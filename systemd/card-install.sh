#!/usr/bin/env bash
# Installs what `sandless card` left on the boot partition. Its unit runs it at each boot until that works.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
# shellcheck source=systemd/config-txt.sh
source "$here/config-txt.sh"
exec >>"$boot/sandless.log" 2>&1

echo "== Installing on $(grep -s PRETTY_NAME "$root/etc/os-release" | cut -d '"' -f 2), $(dpkg --print-architecture)."
before=$(<"$boot/config.txt")
bash "$here/install.sh" --offline && status=0 || status=$?
if ((status != 0 && status != 2)); then # 2 is a mistake in the settings, which the box shows by itself
    echo "== That failed, for the reason above. The Pi will try again each time it starts."
    echo "It needs 64-bit Raspberry Pi OS Lite, Bookworm or Trixie. If this is one, put the card in your"
    echo "computer, run sandless card again, and eject the card before you pull it out."
    sh "$here/report.sh" install || true
    sync
    exit 1
fi

run systemctl disable sandless-card.service
run rm "$unit_folder/sandless-card.service"
if [[ $before == "$(<"$boot/config.txt")" ]]; then
    run systemctl start --no-block sandless.service
    echo "== Done. If the menu does not come, read sandless-report.txt."
    sync
else
    # cloud-init applies Imager's choices only once, so let it finish. Without a network it may never.
    timeout 180 systemctl is-system-running --wait >/dev/null || true
    echo "== Done. The Pi restarts, for config.txt to take effect."
    echo "If the menu does not come, read sandless-report.txt."
    run systemctl reboot
fi
