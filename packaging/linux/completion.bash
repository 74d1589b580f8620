# Completion for hws-viewer and hws-report. Where it offers nothing, bash completes file names.

_hws_complete() {
    local program=$1 word=$2 option=$3 choices
    # bash splits --format=json at the equals sign.
    [[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}

    case $option in
    --align) choices="start clock event:" ;;
    --cell) choices="mean max" ;;
    --colormap) choices="viridis plasma inferno magma cividis hot blues reds" ;;
    --group-by) choices="rank device host" ;;
    --heatmap) choices="power.power_usage io.ops io.bytes" ;;
    --layer) choices="posix mpiio both stdio" ;;
    --ops) choices="read write both" ;;
    --format)
        if [[ " ${COMP_WORDS[*]} " =~ \ --(export-plots|heatmap)\  ]]; then
            choices="json csv"
            [[ $program != *hws-viewer ]] || choices+=" png svg pdf"
        else
            choices="text json csv markdown"
        fi
        ;;
    *)
        [[ $word == -* ]] || return 0
        choices=$("$program" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]+' | sort -u)
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o bashdefault -o default -F _hws_complete hws-viewer hws-report
