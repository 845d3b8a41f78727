# shellcheck shell=bash
# Installs Debian's packages, for the scripts that source this file.

as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)

install_packages() {
    dpkg --status "$@" >/dev/null 2>&1 && return
    "${as_root[@]}" apt-get update
    # The tests start their own servers, on loopback. Debian's packages start none in runlevel 1.
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive RUNLEVEL=1 apt-get install --yes --no-install-recommends "$@"
}
