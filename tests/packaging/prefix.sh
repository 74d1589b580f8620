#!/usr/bin/env bash
# prefix.sh CMAKE BUILD_FOLDER installs under a prefix of its own, and checks what a desktop and a shell make of it.
set -euo pipefail
# shellcheck source=tests/packaging/checks.sh
source "$(dirname "$0")/checks.sh"

prefix="$scratch/my prefix"
"$1" --install "$2" --prefix "$prefix" >/dev/null
export PATH=$prefix/bin:$PATH XDG_DATA_DIRS=$prefix/share:/usr/share
update-mime-database "$prefix/share/mime"
update-desktop-database "$prefix/share/applications"

check "The desktop entry is valid" desktop-file-validate "$prefix/share/applications/hws-viewer.desktop"
check "The AppStream data is valid" appstreamcli validate --no-net "$prefix"/share/metainfo/*.xml
check "The icon is installed" grep -q '<svg' "$prefix/share/icons/hicolor/scalable/apps/hws-viewer.svg"
check_file_types

# As shared-mime-info has it from 2.3 on.
mkdir -p newer/mime/packages
sed 's|<mime-type type="application/x-yaml">|<mime-type type="application/yaml"><alias type="application/x-yaml"/>|' \
    /usr/share/mime/packages/freedesktop.org.xml >newer/mime/packages/freedesktop.org.xml
update-mime-database newer/mime 2>/dev/null
XDG_DATA_DIRS=$prefix/share:$scratch/newer check_file_types

# completions PROGRAM WORD... prints what bash offers for the last word.
completions() (
    # shellcheck source=packaging/linux/completion.bash
    source "$prefix/share/bash-completion/completions/$1"
    COMP_WORDS=("$@")
    COMP_CWORD=$(($# - 1))
    _hws_complete "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    printf '%s\n' "${COMPREPLY[@]}"
)

# options INDENT prints the options that begin a line.
options() { sed -nE "s/$1(-., )?(--[a-z-]+).*/\2/p"; }

for program in hws-report hws-viewer; do
    MANWIDTH=200 man --warnings --no-hyphenation "$prefix/share/man/man1/$program.1.gz" >manual 2>warnings
    check "The man page of $program is well formed" diff /dev/null warnings
    check "It has the options of --help-all" diff <("$program" --help-all | options '^  ') <(options '^ {7}' <manual)
    check "$program completes options" prints '^--export-html$' completions "$program" --export-h
    check "$program completes formats" prints '^markdown$' completions "$program" --summary --format m
    check "$program completes --format=" prints '^markdown$' completions "$program" --summary --format = m
done
finish
