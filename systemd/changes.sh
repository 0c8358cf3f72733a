# shellcheck shell=bash
# How the scripts here change a Pi: one step at a time, each on the card before the next begins.
umask 022 # whatever the owner's is, the service's user must be able to read what we write

root=${SANDLESS_TEST_ROOT:-} # the tests' scratch folder; they stand in for apt and the rest too
# shellcheck disable=SC2034 # for the scripts that source this one
boot=$root/boot/firmware unit_folder=$root/etc/systemd/system wrapper=$root/usr/local/bin/sandless
backups=$root/var/backups/sandless
dry_run=false

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# Every change goes through here, so a dry run cannot make one.
try() {
    echo "+ $*"
    $dry_run || { "$@" && sync; }
}

run() {
    try "$@" || fail "that step failed. Mend what it reports, then run this again."
}

# Renaming a finished copy means that a power cut leaves the old file or the new, never half of one.
save() {
    local old=/dev/null
    [[ ! -e $1 ]] || old=$1
    cat >"$1.new" || return
    [[ $(<"$1.new") != '#!'* ]] || chmod 755 "$1.new" || return
    # FAT has no journal. Holding the old file open keeps its clusters in use until nothing points to them.
    sync && { mv "$1.new" "$1" && sync; } 3<"$old"
}

# put FILE TEXT
put() {
    if [[ -s $1 ]]; then
        [[ $(<"$1") != "$2" || ($2 == '#!'* && ! -x $1) ]] || return 0
        run mkdir -p "$backups"
        run cp --backup=numbered "$1" "$backups/"
    fi
    [[ -d ${1%/*} ]] || run mkdir -p "${1%/*}"
    run save "$1" <<<"$2"
}
