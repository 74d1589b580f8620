#!/usr/bin/env bash
# Runs the tarball's viewer in a root that has only the C library, fonts and keyboard layouts: under X11, and under
# Weston. It needs root.
set -euo pipefail
[[ ${1:-} == --isolated ]] || exec unshare --mount xvfb-run --auto-servernum --server-args=-ac "$0" --isolated
display=$DISPLAY
# shellcheck source=tests/packaging/checks.sh
source "$(dirname "$0")/checks.sh"

mkdir -p bare/{app,proc,dev,tmp,run}
chmod 700 bare/run
dpkg --listfiles libc6 | grep -E '/(lib|ld)[^/]*\.so(\.[0-9]+)?$' | xargs cp --parents --dereference --target-directory bare
cp --recursive --parents --dereference /etc/fonts /usr/share/fonts/truetype/dejavu /usr/share/X11/xkb /usr/lib/locale/C.utf8 bare
tar --extract --file "$root"/build/packages/*.tar.gz --directory bare/app --strip-components 1
cp "$samples/before.yaml" bare/tmp
mount --types proc proc bare/proc
trap 'kill $(jobs -p) 2>/dev/null || true; umount bare/proc; rm -rf "$scratch"' EXIT

viewer=(env XDG_RUNTIME_DIR=/run HOME=/tmp chroot bare /app/bin/hws-viewer)
check "It draws with no display" "${viewer[@]}" --export-plots /tmp/plots --metric power /tmp/before.yaml

DISPLAY=$display "${viewer[@]}" /tmp/before.yaml &
check "It opens a window under X11" env DISPLAY="$display" timeout 60 xdotool search --sync --onlyvisible --name before

XDG_RUNTIME_DIR=$scratch/bare/run weston --backend=headless-backend.so --use-pixman --socket=wayland-test &>weston.log &
timeout 60 sh -c 'until test -S bare/run/wayland-test; do sleep 0.1; done'
WAYLAND_DEBUG=1 WAYLAND_DISPLAY=wayland-test XDG_SESSION_TYPE=wayland "${viewer[@]}" /tmp/before.yaml 2>protocol &
check "It shows a window under Weston" \
    timeout 60 sh -c 'until grep -q "set_title(.before" protocol && grep -q "wl_surface.*attach(wl_buffer" protocol; do sleep 0.1; done'
finish
