#!/bin/sh
# Runs `$2 serve` with the later arguments, and declares only the capabilities that $1 lists.
only=$(printf '"%s"' "$1" | sed 's/ /","/g')
binary=$2
shift 2
"$binary" serve "$@" | {
    read -r hello
    printf '%s\n' "$hello" | sed "s/\"capabilities\":\[[^]]*]/\"capabilities\":[$only]/"
    exec cat
}
