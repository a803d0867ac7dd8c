# shellcheck shell=bash
# Completion for rungs. The commands, options, problems, rungs and datasets come from the program's
# own help and lists. The words typed so far are never passed on: --plugin would run their code.

# _rungs_ask SED-SCRIPT ARGUMENT...: the words that the script picks from the program's answer.
_rungs_ask() { "${COMP_WORDS[0]/#\~\//$HOME/}" "${@:2}" 2>/dev/null </dev/null | sed -nE "$1"; }

_rungs_commands() { _rungs_ask 's/^  ([a-z][-a-z]*) .*/\1/p' --help; }
_rungs_problems() { _rungs_ask '/^datasets/q; s/^([a-z][-a-z]*) .*/\1/p' list; }
_rungs_datasets() { _rungs_ask '/^datasets/,$ s/^  ([a-z]+:?)[A-Z]* .*/\1/p' list; }

# The rungs of the problems named so far, or else of every problem.
_rungs_rungs() {
    local problem named=()
    for problem in $(_rungs_problems); do
        [[ " ${COMP_WORDS[*]} " != *" $problem "* ]] || named+=("$problem")
    done
    _rungs_ask p list "${named[@]}" | grep -oE '\b[cg]pu/[-a-z0-9]*[a-z0-9]' | sort -u
}

# Completes the last item of a comma-separated list from the words on standard input.
_rungs_offer() {
    local word current=${COMP_WORDS[COMP_CWORD]#=}
    local item=${current##*,}
    while read -r word; do
        [[ $word != "$item"* ]] || COMPREPLY+=("${current%"$item"}$word")
    done
    [[ ${COMPREPLY[*]} != *: ]] || compopt -o nospace 2>/dev/null
}

# Where it offers nothing, bash completes file names.
_rungs() {
    local command=${COMP_WORDS[1]} current=${COMP_WORDS[COMP_CWORD]}
    local previous=${COMP_WORDS[COMP_CWORD - 1]} help takes_value
    COMPREPLY=()
    if [[ $COMP_CWORD == 1 || ($COMP_CWORD == 2 && $command == help) ]]; then
        _rungs_offer < <(_rungs_commands && printf '%s\n' --help --version)
        return
    fi
    if [[ $command == submit && $previous != --out && $previous != --sbatch && $previous != --shards ]]; then
        command=$(printf '%s\n' "${COMP_WORDS[@]:2:COMP_CWORD-2}" | grep -m1 -xE 'run|check|grade' || echo submit)
        if [[ $command == submit && $current != -* ]]; then
            _rungs_offer < <(printf '%s\n' run check grade)
            return
        fi
    fi
    # Bash splits --rung=cpu/tuned into three words.
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    help=$(_rungs_ask p help "$command")
    takes_value=$'\n'"  (-., )?($previous|$previous, --[-a-z]+) [^ ]"
    if [[ $current == -* ]]; then
        _rungs_offer < <(sed -nE 's/^  (-., )?(--[-a-z]+).*/\2/p' <<<"$help" && echo --help)
    elif [[ $previous == --rung || $previous == --against ]]; then
        _rungs_offer < <(_rungs_rungs)
    elif [[ $previous == --problem ]]; then
        _rungs_offer < <(_rungs_problems)
    elif [[ $previous == --data ]]; then
        compopt -o filenames 2>/dev/null
        _rungs_offer < <(_rungs_datasets && compgen -f -- "${current#=}")
    elif [[ $previous == -* && $help =~ $takes_value ]]; then
        return
    elif [[ $help == "usage: rungs $command [PROBLEM..."* ||
        ($help == "usage: rungs $command PROBLEM"* && $previous == "$command") ]]; then
        _rungs_offer < <(_rungs_problems)
    fi
}

complete -o default -F _rungs rungs
