#!/usr/bin/env bash
# Runs in the guest's root, once: makes Debian as like Raspberry Pi OS Lite as the installer can tell.
set -euo pipefail

write() { install -D -m 644 /dev/stdin "$1"; }

dpkg --install /python3-lgpio.deb
depmod "$(ls /usr/lib/modules)"
for group in gpio i2c spi; do groupadd --system $group; done
write /etc/udev/rules.d/99-com.rules <<'END'
SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"
SUBSYSTEM=="i2c-dev", GROUP="i2c", MODE="0660"
END
write /etc/systemd/journald.conf.d/volatile.conf <<<$'[Journal]\nStorage=volatile'
write /var/lib/NetworkManager/NetworkManager.state <<<$'[main]\nWirelessEnabled=false'
write /etc/hostname <<<box
write /etc/hosts <<<"127.0.0.1 localhost box"
mkdir -p /boot/firmware /srv/copied
write /etc/fstab <<'END'
/dev/vda / ext4 defaults,noatime 0 0
LABEL=bootfs /boot/firmware vfat defaults 0 2
/dev/vdc /srv/copied ext4 ro,nofail 0 0
END
systemctl mask apt-daily.timer apt-daily-upgrade.timer e2scrub_reap.service getty.target

# There is no network, so apt and pip each fetch from a folder.
for deb in /srv/debs/*.deb; do
    dpkg-deb --field "$deb"
    printf 'Filename: %s\nSize: %s\nSHA256: %.64s\n\n' "${deb##*/}" "$(stat -c %s "$deb")" "$(sha256sum <"$deb")"
done >/srv/debs/Packages
write /etc/apt/sources.list <<<"deb [trusted=yes] file:/srv/debs ./"
write /etc/pip.conf <<<$'[global]\nno-index = true\nfind-links = /srv/copied/wheels'

write /etc/systemd/system/test-shell.service <<'END'
[Unit]
Description=The tests' shell, on the second serial port
DefaultDependencies=no

[Service]
ExecStart=/bin/sh -c 'exec <>/dev/ttyS1 >&0 2>&0; stty raw -echo; echo listening; cat | bash'

[Install]
WantedBy=sysinit.target
END
write /etc/systemd/system/slow-cloud-init.service <<'END'
[Unit]
Description=Holds up early boot where cloud-init does, until /run/let-go exists
ConditionKernelCommandLine=slow-cloud-init
DefaultDependencies=no
Before=sysinit.target

[Service]
Type=oneshot
ExecStart=/bin/sh -c 'until [ -e /run/let-go ]; do sleep 1; done'

[Install]
WantedBy=sysinit.target
END
systemctl enable test-shell.service slow-cloud-init.service
