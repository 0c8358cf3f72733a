#!/usr/bin/env bash
# Runs at each boot of a guest that has radios. Each file in /root/air is another machine in the room, with a
# radio and a network namespace of its own: an access point if it has mode=2, and otherwise a phone.
set -euo pipefail
modprobe mac80211_hwsim radios=4
udevadm settle
radio=0
for file in /root/air/*; do
    [[ -e $file ]] || break
    name=${file##*/} radio=$((radio + 1))
    ip netns add "$name"
    iw phy "phy$radio" set netns name "$name"
    there=(ip netns exec "$name")
    "${there[@]}" ip link set "wlan$radio" name air
    "${there[@]}" rfkill unblock wifi
    "${there[@]}" wpa_supplicant -B -i air -c "$file"
    if grep -q mode=2 "$file"; then
        "${there[@]}" ip address add "192.168.$radio.1/24" dev air
        "${there[@]}" dnsmasq --port=0 --no-ping --leasefile-ro --pid-file --dhcp-range="192.168.$radio.10,192.168.$radio.10"
    fi
done
