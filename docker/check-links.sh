#!/usr/bin/env bash
# Usage: docker/check-links.sh FOLDER
#
# Fails unless every relative link in the folder's Markdown pages leads to a file inside the folder,
# and every anchor to a heading, as GitHub names them.
set -euo pipefail
export LC_ALL=C

cd -P "${1:?Usage: docker/check-links.sh FOLDER}"
declare -A anchors
checked=0
dead=0

# Prints a page without its blocks of code.
prose() { awk '/^ *```/ { fenced = !fenced; next } !fenced' "$1"; }

# A heading that repeats an earlier one gets -1, -2 and so on.
list_anchors() {
  prose "$1" | sed -nE 's/\]\([^)]*\)//g; s/^#+ +//p' | tr '[:upper:] ' '[:lower:]-' |
    tr -cd '[:alnum:]_\n-' | awk '{ print (seen[$0]++ ? $0 "-" (seen[$0] - 1) : $0) }'
}

# Inline links and images, and the definitions of links by reference.
list_links() {
  # shellcheck disable=SC2016 # the backticks are Markdown's
  prose "$1" | sed -E 's/`[^`]*`//g; s/^\[[^]]+\]: +([^ ]+)/](\1)/' |
    { grep -oE '\]\([^) ]+' || true; } | cut -c 3-
}

# resolves PAGE LINK
resolves() {
  local path=${2%%#*} target=$1
  if [[ -n $path ]]; then
    target=$(realpath --quiet --canonicalize-existing --relative-base=. "${1%/*}/$path") || return 1
    [[ $target != /* ]] || return 1
  fi
  [[ $2 == *#* ]] || return 0
  [[ $target == *.md ]] || return 1
  [[ -v anchors[$target] ]] || anchors[$target]=$(list_anchors "$target")
  [[ $'\n'${anchors[$target]}$'\n' == *$'\n'"${2#*#}"$'\n'* ]]
}

while IFS= read -r page; do
  while IFS= read -r link; do
    [[ ! $link =~ ^[a-z]+: ]] || continue
    ((++checked))
    if ! resolves "$page" "$link"; then
      echo "check-links: ${page#./} has a dead link: $link" >&2
      ((++dead))
    fi
  done < <(list_links "$page")
done < <(find . -name '*.md' | sort)

echo "check-links: $dead of $checked links in $PWD are dead" >&2
((checked > 0 && dead == 0))
