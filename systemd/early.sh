#!/bin/sh
# early.sh open|wait: what the box needs from early boot, without waiting for udev to reach it.
root=${SANDLESS_TEST_ROOT:-}
boot=$root/boot/firmware dev=$root/dev

# Does what udev and fstab would do some seconds later. Whatever fails here is left for them.
open() {
    modprobe --quiet --all i2c-dev i2c-bcm2835 i2c-designware-platform spidev spi-bcm2835 spi-dw-mmio
    give gpio "$dev"/gpiochip*
    give i2c "$dev"/i2c-*
    give spi "$dev"/spidev*
    [ ! -e "$boot/config.txt" ] || return 0
    partition=$(findmnt --fstab --evaluate --noheadings --output SOURCE "$boot") || return 0
    fsck.vfat -y "$partition"
    if [ $? -le 1 ]; then mount "$boot"; fi # 1 is for damage that it has repaired
}

# give GROUP DEVICE...
give() {
    group=$1
    shift
    [ ! -e "$1" ] || { chgrp "$group" "$@" && chmod g+rw "$@"; }
}

# is_given GROUP DEVICE...: whether any one is. The chips' numbers vary with the model and the kernel.
is_given() {
    group=$1
    shift
    stat --format %G "$@" 2>/dev/null | grep -qx "$group"
}

is_ready() {
    [ -e "$boot/config.txt" ] && is_given gpio "$dev"/gpiochip* &&
        { is_given i2c "$dev/i2c-1" || is_given spi "$dev"/spidev*; }
}

# What has not come within a minute will not.
has_booted() {
    IFS=. read -r seconds _ <"$root/proc/uptime"
    [ "$seconds" -ge 60 ]
}

case $1 in
open) open ;;
wait) until is_ready || has_booted; do sleep 0.1; done ;;
*) exit 2 ;;
esac
