# shellcheck shell=bash
# bash completion for carom. Options and scenes are asked of the program itself.

_carom() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local carom=${COMP_WORDS[0]} words='' files=''

    # bash splits --option=value into three words.
    if [[ $current == = ]]; then
        current=''
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    case $previous in
    --engine | --compare) words='exact overlap guarded' ;;
    --print) words='states events explain summary frame scene' ;;
    --format) words='table csv jsonl' ;;
    --kind) words='ball wall obstacle all' ;;
    --color) words='auto always never' ;;
    --style) words='outline braille solid' ;;
    --completion) words='zsh fish' ;;
    --y-axis) words='up down' ;;
    --break) words='any fault' ;;
    --log | --log-states | --check | --trace) files=yes ;;
    *)
        if [[ $previous == --* ]] && "$carom" --help | grep -q -e "^  $previous [A-Z]"; then
            words='' # a number comes next
        elif [[ $current == -* ]]; then
            words=$("$carom" --help | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
        else
            words=$("$carom" --list | cut -d' ' -f1)
            files=yes
        fi
        ;;
    esac

    COMPREPLY=()
    local match
    while IFS= read -r match; do
        COMPREPLY+=("$match")
    done < <(
        compgen -W "$words" -- "$current"
        [[ -z $files ]] || compgen -f -- "$current"
    )
}

complete -o filenames -F _carom carom
