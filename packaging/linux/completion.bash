# Completion for hws-viewer and hws-report. The program knows its options and their values. Where it offers nothing,
# bash completes file names.

_hws_complete() {
    local program=$1 word=$2 choices
    choices=$("$program" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o bashdefault -o default -F _hws_complete hws-viewer hws-report
