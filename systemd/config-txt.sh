# shellcheck shell=bash
# The block in config.txt that switches on the panel's bus and keeps the buzzer silent from power-on.
# shellcheck source=systemd/changes.sh
source "${BASH_SOURCE[0]%/*}/changes.sh"

begin="# BEGIN sandless: its installer rewrites these lines"
end="# END sandless"
config_changed=false

# With one marker gone, there is no telling our lines from the owner's.
check_block() {
    case $(grep -oF -e "$begin" -e "$end" "$boot/config.txt") in
    "" | "$begin"$'\n'"$end") ;;
    *) fail "the sandless block in $boot/config.txt is damaged. Delete what is left of it, and try again." ;;
    esac
}

has_block() {
    grep -qF "$begin" "$boot/config.txt"
}

# block_from COMMAND: prints the block for the settings that this `sandless` reads.
block_from() {
    local lines
    lines=$("$1" check --boot-config) || return
    # The service's user has a say in these lines, and config.txt can name any kernel.
    if grep -qvE '^(dtparam|gpio)=[[:alnum:]_=,]+$' <<<"$lines"; then return 1; fi
    # [all] ends any section for one model, and a bare dtoverlay= ends the last overlay's parameters.
    printf '%s\n' "$begin" "[all]" "dtoverlay=" "$lines" "$end"
}

# Prints config.txt with BLOCK in place of ours, or at the end. An empty BLOCK takes ours out.
config_with() {
    block=$1 begin=$begin end=$end awk '
        BEGIN { block = ENVIRON["block"] }
        index($0, ENVIRON["begin"]) { ours = found = 1; if (block) print block }
        # Lines that the owner added below the block were under its [all], and must stay so.
        found && !ours && !block && !reopened++ { print "[all]" }
        !ours
        index($0, ENVIRON["end"]) { ours = 0 }
        END { if (block && !found) print block }
    ' "$boot/config.txt"
}

# write_block BLOCK
write_block() {
    local before after
    before=$(<"$boot/config.txt")
    after=$(config_with "$1")
    [[ ${after//$'\r'/} != "${before//$'\r'/}" ]] || return 0 # Notepad's line endings are no change
    diff "$boot/config.txt" - <<<"$after" || true
    put "$boot/config.txt" "$after"
    # shellcheck disable=SC2034 # for the script that sources this one
    config_changed=true
}
