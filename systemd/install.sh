#!/usr/bin/env bash
# Installs, upgrades or removes sandless on Raspberry Pi OS. docs/install.md lists what it changes.
#
# The power may go at any moment. So the new program is built beside the old, and takes its place in one
# rename; and no step trusts what an earlier run left behind.
set -euo pipefail

usage="Usage: sudo systemd/install.sh [--dry-run] [--offline] [--uninstall]

Installs sandless, or upgrades it. Your settings, decks and games are always kept.
  --dry-run    print what would be done, and change nothing
  --offline    use the wheels that sandless card left beside it, and nothing from apt
  --uninstall  remove it"

here=$(dirname "$(realpath "$0")")
project=$(dirname "$here")
# shellcheck source=systemd/config-txt.sh
source "$here/config-txt.sh"

program=$root/opt/sandless
launcher=$program/bin/sandless
settings=$root/etc/sandless
state=$root/var/lib/sandless
rule=$root/etc/polkit-1/rules.d/50-sandless.rules
modules=$root/etc/modules-load.d/sandless.conf
wifi=$root/etc/NetworkManager/conf.d/sandless.conf

sockets=(sandless-{report,web,wifi}.socket)
enabled_units=(sandless.service sandless-{config-txt,early}.service "${sockets[@]}")
units=("${enabled_units[@]}" sandless-{hotspot,report@,web,wifi@}.service)
scripts=("$here"/report/*.{py,txt} "$here"/{changes,config-txt,early,follow-settings,report}.sh)

# Whatever needs compiled code comes from apt: pip has no wheels for some on a 32-bit Pi or on Trixie.
packages=(avahi-daemon iw polkitd python3-cbor2 python3-lgpio python3-pil python3-spidev python3-venv python3-yaml)
# This has no wheel for a 32-bit Pi either, and the box plays without it.
optional=("gpiod>=2")

check_machine() {
    grep -qs "Raspberry Pi" "$root/sys/firmware/devicetree/base/model" ||
        fail "this machine is not a Raspberry Pi, so nothing was changed. To play here, try: make sim"
    if [[ ! -f $boot/config.txt ]] || ! getent group gpio i2c spi >/dev/null; then
        fail "this needs Raspberry Pi OS Bookworm or later, which has $boot/config.txt" \
            "and the groups gpio, i2c and spi. Nothing was changed."
    fi
    $dry_run || [[ $(id -u) == 0 ]] || fail "this needs root. Run it again with sudo."
    [[ -w $boot/config.txt ]] || $dry_run ||
        fail "$boot is read-only. Make it writable in raspi-config (Overlay File System)."
    if grep -qsE 'boot=overlay|overlayroot=tmpfs' "$root/proc/cmdline"; then
        fail "the overlay file system is on, so a reboot would undo this. Turn it off in raspi-config."
    fi
    check_block
}

install_packages() {
    local unfinished=$program/apt-unfinished again=()
    if [[ -e $unfinished ]]; then # apt's lists, and what dpkg was unpacking, may be half written
        run rm -rf "$root"/var/lib/apt/lists/* "$root"/var/cache/apt/{,archives/}*.{bin,deb}
        again=(--reinstall)
    fi
    run mkdir -p "$program"
    run touch "$unfinished"
    try dpkg --configure --pending || true # apt refuses to start until this has been tried, and mends the rest
    run apt-get update
    run apt-get install --yes --no-install-recommends --fix-broken "${again[@]}" \
        -o DPkg::Lock::Timeout=300 "${packages[@]}"
    run rm "$unfinished"
}

# Builds in whichever of two folders the launcher does not point to.
build_program() {
    venv=a old_venv=b
    [[ $(readlink "$launcher") != ../a/* ]] || venv=b old_venv=a
    run rm -rf "${program:?}/$venv"
    run python3 -m venv --system-site-packages "$program/$venv"

    local pip=("$program/$venv/bin/pip" install --quiet --no-cache-dir --disable-pip-version-check)
    local wanted=("$project") tested name
    if $offline; then
        pip+=(--no-index --find-links "$project/wheels")
        wanted=(sandless "${optional[@]}") optional=() # the card has them all
    fi
    # Only the hardware libraries are held to the tested versions: the other pins would displace apt's.
    mapfile -t tested < <(grep -E '^(gpiozero|luma)' "$project/constraints.txt")
    run "${pip[@]}" --prefer-binary "${wanted[@]}" "${tested[@]}"
    for name in "${optional[@]}"; do
        try "${pip[@]}" --only-binary=:all: "$name" || echo "Going on without $name."
    done
    run "$program/$venv/bin/sandless" --version
}

switch_program() {
    run mkdir -p "$program/bin"
    run ln -sfn "../$venv/bin/sandless" "$launcher.new"
    run mv "$launcher.new" "$launcher"
}

install_files() {
    run systemd-sysusers "$here/users.conf"
    run mkdir -p "$settings/decks" "$boot/decks" "$state"
    run chown -R sandless: "$state"

    [[ -s $settings/box.yaml ]] || put "$settings/box.yaml" "$(<"$here/box.yaml")"
    put "$rule" "$(<"$here/50-sandless.rules")"
    put "$modules" i2c-dev # config.txt turns the bus on, but only this module makes /dev/i2c-1
    put "$wifi" "$(<"$here/wifi.conf")"
    put "$wrapper" "$(<"$here/sandless")"
    local name
    for name in "${scripts[@]}"; do put "$program/scripts${name#"$here"}" "$(<"$name")"; done
    for name in "${units[@]}"; do put "$unit_folder/$name" "$(<"$here/$name")"; done
}

configure_boot() {
    local block
    if $dry_run; then
        block=$(block_from "$wrapper" 2>/dev/null) ||
            block=$(printf '%s\n' "$begin" "(the lines that your settings need)" "$end")
    elif ! block=$(block_from "$wrapper"); then
        settings_sound=false
        if has_block; then return; fi
        block=$(block_from "$launcher") # the shipped settings', so that the panel can show the mistake
    fi
    write_block "$block"
}

start_box() {
    run systemctl daemon-reload
    run systemctl enable "${enabled_units[@]}"
    run systemctl start "${sockets[@]}"
    if $config_changed || [[ ! -e $root/dev/i2c-1 && ! -e $root/dev/spidev0.0 ]]; then
        run systemctl try-restart sandless.service # its old program is about to go
        outcome="Installed. To start the box: sudo reboot"
    else
        run systemctl restart sandless.service
        outcome="Installed, and running."
    fi
}

# An old unit can start a new program, but a new unit may use flags that the old program lacks.
install() {
    $offline || install_packages # Pi OS Lite has all that a wheel cannot bring
    build_program
    switch_program
    install_files
    configure_boot
    start_box
    run rm -rf "${program:?}/$old_venv" "$program/scripts/hotspot.sh"
    command -v pkaction >/dev/null || $dry_run ||
        echo "Warning: polkit is missing, so Power off and Own Wi-Fi will not work. To mend that: sudo apt install polkitd"
}

# remove_user NAME HOME: the owner may have given their own login this name. Ours is known by its home.
remove_user() {
    if [[ $(getent passwd "$1") == *:"$2":* ]]; then run userdel "$1"; fi
}

uninstall() {
    local unit
    units=(sandless-card.service "${units[@]}") # an install from the card may be waiting to try again
    for unit in "${units[@]}"; do
        [[ -s $unit_folder/$unit && $unit != *@* ]] || continue
        run systemctl stop "$unit" # not `disable --now`, which Trixie refuses in the chroot of a card's image
        run systemctl disable "$unit"
    done
    run rm -rf "${units[@]/#/"$unit_folder/"}" "$program" "$rule" "$modules" "$wifi" "$wrapper"
    run rm -rf "$root/var/lib/sandless-hotspot" "$boot/sandless-install"
    run systemctl daemon-reload
    remove_user sandless /var/lib/sandless
    remove_user sandless-web /nonexistent
    write_block ""
    outcome="Removed. Your settings, decks and games are still in $settings, $boot/decks and $state."
}

removing=false offline=false
for option; do
    case $option in
    --dry-run) dry_run=true ;;
    --offline) offline=true ;;
    --uninstall) removing=true ;;
    -h | --help) echo "$usage" && exit 0 ;;
    *) printf 'install.sh: %s is not an option.\n%s\n' "$option" "$usage" >&2 && exit 2 ;;
    esac
done

settings_sound=true
check_machine
if $removing; then uninstall; else install; fi
if $dry_run; then outcome="That was a dry run: nothing was changed."; fi
printf '\n%s\n' "$outcome"
if ! $settings_sound; then
    echo "The settings have a mistake, which is named above. Mend it, then run this again." >&2
    exit 2
fi
