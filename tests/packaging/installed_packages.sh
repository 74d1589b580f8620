#!/usr/bin/env bash
# Installs what scripts/package built, uses it away from the checkout, and removes it again. It needs root or sudo.
set -euo pipefail
# The windows need a display that outlives each of them.
[[ ${1:-} == --under-xvfb ]] || exec xvfb-run --auto-servernum "$0" --under-xvfb
display=$DISPLAY
# shellcheck source=tests/packaging/checks.sh
source "$(dirname "$0")/checks.sh"
export PATH=/usr/sbin:/usr/bin:/sbin:/bin

packages=$root/build/packages
as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }
x() { DISPLAY=$display "$@"; }

if dpkg-query --show --showformat '${db:Status-Status}\n' hws-viewer hws-report 2>/dev/null | grep -qx installed; then
    echo "This test would replace and then remove the installed hws-viewer or hws-report; remove them first" >&2
    exit 1
fi
trap 'as_root dpkg --purge hws-viewer hws-report >/dev/null; rm -rf "$scratch"' EXIT

# Every package that hws-report brings with it, however indirectly.
report_dependencies() {
    apt-cache depends --recurse --installed --important hws-report | grep -v '^ '
}

# shows_window PATTERN COMMAND... holds if the command leads to exactly one window of the viewer, with such a title.
shows_window() {
    local windows process status=0
    x "${@:2}" || return
    x timeout 60 xdotool search --sync --onlyvisible --name "$1" || status=1
    windows=$(x xdotool search --onlyvisible --class hws-viewer) || return
    (($(wc -l <<<"$windows") == 1)) || status=1
    for window in $windows; do
        x xdotool getwindowname "$window"
        process=$(x xdotool getwindowpid "$window")
        kill "$process"
        while x xdotool getwindowname "$window" &>/dev/null; do sleep 0.1; done
    done
    return $status
}

cp "$samples/before.yaml" "first run é.yaml"
cp "$samples/after.yaml" "second run ü.yaml"
check "lintian finds no error" lintian --fail-on error "$packages"/*.deb

as_root dpkg --install "$packages"/hws-report_*.deb >/dev/null
check "hws-report depends on Qt Core" prints '^libqt6core6' report_dependencies
check "and on no X11 or OpenGL library" lacks '^lib(x11|xcb|e?gl[0-9x]|opengl|qt6gui)' report_dependencies
check "hws-report writes a report" hws-report "first run é.yaml"
check "The report holds the recording" grep -q 'first run é' "first run é_report.html"

as_root dpkg --install "$packages"/hws-viewer_*.deb >/dev/null
check "The programs do not look into the checkout" lacks "$root" strings /usr/bin/hws-report /usr/bin/hws-viewer
check "hws-viewer writes it with no display" hws-viewer --export-html "first run é.yaml" -o viewer.html
check "Both write the same" cmp viewer.html "first run é_report.html"
check "hws-viewer draws with no display" hws-viewer --export-plots plots --format png --metric power "first run é.yaml"
check "The images are there" prints 'PNG image' file plots/*.png
check_file_types
check "A double click opens a recording" shows_window 'first run' gio open "first run é.yaml"
check "So does its URL" shows_window 'first run' gio open "file://$scratch/first%20run%20%C3%A9.yaml"
check "Two recordings open in one window" shows_window 'first run.*second run' \
    gio launch /usr/share/applications/hws-viewer.desktop "first run é.yaml" "second run ü.yaml"

mkdir "moved elsewhere"
tar --extract --file "$packages"/*.tar.gz --directory "moved elsewhere" --strip-components 1
ln -s "moved elsewhere/bin/hws-report" linked-report
libraries="moved elsewhere/lib/hws-report"
check "The tarball's hws-report runs through a link" ./linked-report "first run é.yaml" -o tarball.html
check "It writes the same report" cmp tarball.html viewer.html
check "It carries Qt's licence" test -s "$libraries/licences/libqt6core6"
check "It takes no library from this machine" lacks '=> /' \
    "$libraries"/ld-linux* --library-path "$libraries" --list "$libraries/hws-report"
ln -s "moved elsewhere/bin/hws-viewer" linked-viewer
start_viewer() { ./linked-viewer "first run é.yaml" &>/dev/null & }
check "The tarball's hws-viewer opens a window" shows_window 'first run' start_viewer
LD_DEBUG=libs ./linked-viewer --export-plots drawn --metric power "first run é.yaml" >/dev/null 2>loaded
check "It loads its own plugins" prints 'calling init: .*hws-viewer/plugins/platforms' cat loaded
check "and of this machine only the C library" lacks 'calling init: /(usr/)?lib/.*/lib([^cm]|[cm][^.])' cat loaded
finish
