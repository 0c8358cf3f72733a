#!/usr/bin/env bash
# build.sh STEP OUT [INPUT...]: makes one part of the guest in the empty folder OUT. images.py calls it.
# shellcheck disable=SC2016 # mmdebstrap gives each hook its own $1
set -euo pipefail
here=$(dirname "$(realpath "$0")")
step=$1 out=$2
shift 2

debian() {
    mmdebstrap --variant=apt --dpkgopt='path-exclude=/usr/share/'{doc,man,locale}'/*' "$@"
}

# OUT already holds the source release of lgpio.
kernel() {
    debian --include=linux-headers-amd64,linux-source,make,xz-utils,swig,gcc,python3-dev,python3-setuptools \
        --customize-hook="copy-in $here /" --customize-hook='mkdir "$1/out"' --customize-hook="sync-in $out /out" \
        --customize-hook='chroot "$1" bash /guest/compile.sh' --customize-hook="sync-out /out $out" \
        trixie /dev/null
}

# What matters to us of Raspberry Pi OS Lite, and in /srv/debs what the installer will ask apt for.
# packages PACKAGE...
packages() {
    local lite=systemd-sysv,udev,dbus,libpam-systemd,kmod,sudo,procps,polkitd,dosfstools,e2fsprogs,curl
    lite+=,gpiod,python3-venv,python3-spidev,iproute2,network-manager,wpasupplicant,dnsmasq-base,iw,rfkill
    debian --include="$lite,wireless-regdb,avahi-daemon,busybox-static" \
        --customize-hook="chroot \"\$1\" apt-get install --yes --download-only --no-install-recommends $*" \
        --customize-hook='mkdir "$1/srv/debs" && cp "$1"/var/cache/apt/archives/*.deb "$1/srv/debs"' \
        trixie "$out/root"
}

# inside ROOT COMMAND...: with mounts and processes of its own, which end with it.
inside() {
    unshare --mount --pid --fork --mount-proc="$1/proc" \
        env -i PATH=/usr/sbin:/usr/bin SYSTEMD_OFFLINE=1 DEBIAN_FRONTEND=noninteractive chroot "$@"
}

disk() {
    mke2fs -q -t ext4 -E lazy_itable_init=0,lazy_journal_init=0 -d "$1" "$out/root.img" 1500M
}

# A card as Imager writes it.
# stock KERNEL PACKAGES
stock() {
    local root=$out/root initramfs=$out/initramfs order module
    cp --archive "$2/root" "$1/vmlinuz" "$out"
    cp --archive "$1/usr" "$1/python3-lgpio.deb" "$root"
    inside "$root" bash <"$here/pi-os.sh"
    disk "$root"

    install -D "$root/usr/bin/busybox" "$initramfs/bin/busybox"
    install "$here/init.sh" "$initramfs/init"
    mkdir "$initramfs/modules"
    inside "$root" modprobe --set-version "$(ls "$root/usr/lib/modules")" --show-depends --all \
        crc32c_generic virtio_pci virtio_blk ext4 gpio-sim pi_board |
        awk '$1 == "insmod" && !/intel/ && !seen[$2]++ { print 10 + count++, $2 }' |
        while read -r order module; do
            xzcat --force "$root$module" >"$initramfs/modules/$order-$(basename "$module" .xz)"
        done
    (cd "$initramfs" && find . | cpio --quiet --create --format=newc) >"$out/initrd"
}

# The same card, after a release's own installer has run on it.
# installed STOCK PROJECT WHEELS CONFIG_TXT
installed() {
    local root=$out/root
    cp --archive "$1/root" "$out"
    cp --archive "$2" "$root/srv/copied/sandless"
    cp --archive "$3" "$root/srv/copied/wheels"
    cp "$4" "$root/boot/firmware/config.txt"
    install -D /dev/stdin "$root/sys/firmware/devicetree/base/model" <<<"Raspberry Pi"
    inside "$root" bash /srv/copied/sandless/systemd/install.sh
    mv "$root/boot/firmware/config.txt" "$out"
    rm -r "$root"/{boot/firmware,srv/copied,sys}/*
    disk "$root"
    rm -r "$root"
}

"$step" "$@"
