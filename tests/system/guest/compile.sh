#!/usr/bin/env bash
# Runs in a throwaway Debian with a compiler. Leaves in /out the kernel, its modules, and python3-lgpio.
set -euo pipefail
mkdir -p /out /build/modules
cd /build

release=$(basename /usr/src/linux-headers-*-amd64)
release=${release#linux-headers-}
apt-get download "linux-image-$release" # installing it would build an initramfs that nothing uses
dpkg-deb --extract linux-image-*.deb image
cp "image/boot/vmlinuz-$release" /out/vmlinuz

# Debian does not build gpio-sim, nor the irq_sim that it needs.
tar -xf /usr/src/linux-source-*.tar.xz -C modules --strip-components=3 --wildcards \
    '*/drivers/gpio/gpio-sim.c' '*/drivers/gpio/gpiolib.h' '*/kernel/irq/irq_sim.c'
sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' modules/irq_sim.c
printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\n' >>modules/irq_sim.c
cp /guest/pi_board.c modules
echo "obj-m := gpio-sim.o irq_sim.o pi_board.o" >modules/Kbuild
make -C "/usr/src/linux-headers-$release" M=/build/modules modules

kept=/out/usr/lib/modules/$release
mkdir -p "$kept"
cp modules/*.ko "$kept"
cd "image/usr/lib/modules/$release"
cp --recursive --parents modules.* kernel/{arch/x86/crypto,crypto,lib} \
    kernel/fs/{configfs,ext4,fat,jbd2,mbcache.*,nls} kernel/net/{mac80211,rfkill,wireless} \
    kernel/drivers/{block/virtio_blk.*,i2c/i2c-dev.*,net/wireless/virtual,virtio} "$kept"
cd /build

# Pi OS packages lgpio, and Debian does not.
tar -xf /out/lgpio-*.tar.gz
package=/build/python3-lgpio
(cd lgpio-* && PYPI=1 python3 setup.py --quiet build_ext build_py --build-lib build/python)
install -D -m 644 -t $package/usr/lib/python3/dist-packages lgpio-*/lgpio.py lgpio-*/build/lib*/_lgpio*.so
install -D -m 644 /dev/stdin $package/DEBIAN/control <<CONTROL
Package: python3-lgpio
Version: 0.2.2
Architecture: amd64
Maintainer: sandless
Description: lgpio, built from its source release
CONTROL
dpkg-deb --build $package /out/python3-lgpio.deb
