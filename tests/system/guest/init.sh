#!/bin/busybox sh
# shellcheck shell=dash
# The initramfs: does what a Pi's firmware and device tree would, then starts Debian.
set -e
/bin/busybox --install -s /bin
mkdir -p /dev /proc /root /sys
mount -t devtmpfs dev /dev
mount -t proc proc /proc
mount -t sysfs sys /sys
for module in /modules/*; do
    case $module in
    *pi_board*) insmod "$module" "i2c=${i2c:-0}" "panel=${panel:-1}" ;; # from the kernel's command line
    *) insmod "$module" ;;
    esac
done

mount -t configfs config /sys/kernel/config
chip=/sys/kernel/config/gpio-sim/pi
mkdir $chip $chip/bank
echo 54 >$chip/bank/num_lines
echo pinctrl-bcm2835 >$chip/bank/label
echo 1 >$chip/live

mount -t ext4 /dev/vda /root
umount /sys/kernel/config /sys /proc
mount -o move /dev /root/dev
exec switch_root /root /sbin/init
