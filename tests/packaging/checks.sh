# shellcheck shell=bash
# What the tests of an installation share. Sourcing it moves into an empty folder with a home of its own.

root=$(dirname "$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")")
samples=$root/tests/data/hws
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
unset DISPLAY WAYLAND_DISPLAY QT_QPA_PLATFORM DBUS_SESSION_BUS_ADDRESS XDG_CURRENT_DESKTOP "${!XDG_@}"
export HOME=$scratch/home LC_ALL=C.UTF-8 GIO_USE_VFS=local
mkdir "$HOME"

passed=0
failed=0

# check DESCRIPTION COMMAND...
check() {
    if "${@:2}" >"$scratch/log" 2>&1; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAILED: $1"
        cat "$scratch/log"
    fi
}

# prints PATTERN COMMAND... holds if the command succeeds and a line of its output matches.
prints() {
    local output
    output=$("${@:2}") || return
    grep -E -- "$1" <<<"$output" || { echo "No line matches $1 in: $output" && false; }
}

# lacks PATTERN COMMAND... holds if the command succeeds and no line of its output matches.
lacks() {
    local output
    output=$("${@:2}") || return
    ! grep -E -- "$1" <<<"$output"
}

has_type() { prints "content-type: ${2//+/[+]}$" gio info --attributes standard::content-type "$1"; }

# The viewer's files must be installed where XDG_DATA_DIRS points.
check_file_types() {
    local sample type applications=$HOME/.local/share/applications
    for sample in "$samples"/*.yaml; do
        check "$sample is a recording" has_type "$sample" application/x-hws+yaml
    done
    cp "$samples/before.yaml" no-suffix
    check "A recording needs no suffix" has_type no-suffix application/x-hws+yaml
    echo 'jobs: [build]' | tee other.yaml >other.yml
    check "Other .yaml files keep their type" has_type other.yaml 'application/(x-)?yaml'
    check "Other .yml files keep their type" has_type other.yml 'application/(x-)?yaml'
    printf 'jobs:\n  test: grep hardware_sampler::start src\n' >ci.yml
    check "A mention of hws makes no recording" has_type ci.yml 'application/(x-)?yaml'
    { printf -- '---\nmeta_data:\n  PLSSVM_TARGET_PLATFORMS: cpu\n' && seq -f '  key%g: 1' 3000 && echo hardware_sampler:; } >late.yaml
    check "PLSSVM's key may come late" has_type late.yaml application/x-hws+yaml
    echo '{}' >screen.hwsw
    check "A workspace is known by its suffix" has_type screen.hwsw application/x-hws-workspace+json

    mkdir -p "$applications"
    printf '[Desktop Entry]\nType=Application\nName=Editor\nExec=true %%F\nMimeType=text/plain;\n' \
        >"$applications/editor.desktop"
    gio mime text/plain editor.desktop >/dev/null
    check "The viewer opens recordings" prints '^Default.*hws-viewer' gio mime application/x-hws+yaml
    check "The viewer opens workspaces" prints '^Default.*hws-viewer' gio mime application/x-hws-workspace+json
    for type in "$(gio info --attributes standard::content-type other.yaml | sed -n 's/.*content-type: //p')" text/csv; do
        check "$type keeps its editor" lacks '^Default.*hws-viewer' gio mime "$type"
        check "$type offers the viewer under Open With" prints '^\s+hws-viewer.desktop' gio mime "$type"
    done
}

finish() {
    echo "$passed passed, $failed failed"
    ((failed == 0))
}
