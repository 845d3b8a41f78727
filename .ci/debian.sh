# shellcheck shell=bash
# Installs Debian's packages, for the scripts that source this file.

as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)

install_packages() {
    dpkg --status "$@" >/dev/null 2>&1 && return
    "${as_root[@]}" apt-get update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "$@"
}
