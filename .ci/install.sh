# Shared by the scripts here. What is installed is kept for the next run.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/eight-puzzle-judge

step() { printf '\n== %s\n' "$*"; }

# Each argument is COMMAND:PACKAGE.
need_from_debian() {
    local need missing=()
    for need; do
        command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
    done
    if ((${#missing[@]})); then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
    fi
}

# Takes a name and micromamba's arguments, and prints the folder that holds those packages.
from_conda_forge() {
    local prefix=$cache/$1
    if [[ ! -e $prefix/.complete ]]; then
        command -v micromamba >/dev/null || { echo "$1 needs micromamba" >&2; return 1; }
        rm -rf "$prefix"
        micromamba create --yes --quiet -p "$prefix" -c conda-forge "${@:2}" >&2 || return
        touch "$prefix/.complete"
    fi
    echo "$prefix"
}
