#!/bin/sh
# Runs `$1 serve` with the other arguments, and declares only Core and notarization.
binary=$1
shift
only='"capabilities":["canonicalization","envelope","signing","mandates","notarization"]'
"$binary" serve "$@" | {
    read -r hello
    printf '%s\n' "$hello" | sed "s/\"capabilities\":\[[^]]*]/$only/"
    exec cat
}
