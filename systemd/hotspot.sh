#!/usr/bin/env bash
# hotspot.sh up|down: the box's own Wi-Fi, for sandless-hotspot.service.
#
# `up` leaves status.json for the box to show: the network's name and password, or the trouble.
set -euo pipefail
export LC_ALL=C # nmcli's answers are compared

root=${SANDLESS_TEST_ROOT:-}
status=$RUNTIME_DIRECTORY/status.json
radio_was_off=$RUNTIME_DIRECTORY/radio-was-off
identity=$STATE_DIRECTORY/identity
connection=sandless-hotspot

tell() {
    printf '%s\n' "$1" >"$status.new"
    mv "$status.new" "$status"
}

trouble() {
    tell "{\"trouble\": \"$1\"}"
    echo "$1" >&2
    exit 1
}

# Without the letters and figures that look alike.
random_text() {
    head -c 2048 /dev/urandom | tr -dc a-hjkmnp-z2-9 | cut -c "1-$1"
}

# Made once, so that a phone that has joined before joins again by itself.
read_identity() {
    if ! grep -qsxE 'sandless-[a-z0-9]{4} [a-z0-9]{12}' "$identity"; then
        echo "sandless-$(random_text 4) $(random_text 12)" >"$identity"
        sync "$identity"
    fi
    read -r name password <"$identity"
}

has_country() {
    grep -qE 'cfg80211\.ieee80211_regdom=[A-Z]{2}' "$root/proc/cmdline" ||
        [[ $(iw reg get | grep -m 1 ^country) == "country "[A-Z][A-Z]:* ]]
}

# Prints the first radio, and its state.
radio() {
    nmcli --terse --fields TYPE,DEVICE,STATE device | sed -n 's/^wifi://p' | sort | sed -n 1p
}

up() {
    tell '{"trouble": "Wi-Fi did not start. Try again."}' # in case this is stopped for taking too long
    [[ $(nmcli --get-values RUNNING general) == running ]] || trouble "NetworkManager is not running."
    [[ $(radio) ]] || trouble "This Pi has no Wi-Fi."
    has_country || trouble "No Wi-Fi country is set. On a computer, run sandless card with --country."
    read_identity

    if [[ $(nmcli radio wifi) != enabled ]]; then
        touch "$radio_was_off"
        nmcli radio wifi on
    fi
    while [[ $(radio) == *:unavailable ]]; do sleep 0.5; done

    # It is never saved, so a Pi that loses power comes back on the home network.
    # Some of the Pi's radios cannot be joined unless protected management frames are off.
    nmcli connection add save no con-name $connection autoconnect no type wifi ifname "$(radio | cut -d : -f 1)" \
        ssid "$name" wifi.mode ap wifi.band bg ipv4.method shared ipv6.method disabled \
        wifi-sec.key-mgmt wpa-psk wifi-sec.proto rsn wifi-sec.pairwise ccmp wifi-sec.group ccmp \
        wifi-sec.pmf disable wifi-sec.psk "$password"
    nmcli --wait 30 connection up id $connection
    tell "{\"name\": \"$name\", \"password\": \"$password\"}"
}

# With ours gone, NetworkManager joins a network that it knows.
down() {
    grep -qs trouble "$status" || rm -f "$status"
    nmcli connection delete id $connection 2>/dev/null || true # `up` may not have got that far
    if [[ -e $radio_was_off ]]; then
        nmcli radio wifi off
        rm "$radio_was_off"
    fi
}

case $1 in up | down) "$1" ;; *) exit 2 ;; esac
