# shellcheck shell=bash
# For scripts that change the sources on purpose. They set `root` to the checkout.

# copy_sources FOLDER puts there all that kirkwood-checker is built from, and nothing else.
copy_sources() {
  local part
  mkdir -p "$1/tests/corpus"
  for part in CMakeLists.txt cmake sim protocol replays tests/corpus/checker; do
    rm -rf "${1:?}/$part"
    cp -R "${root:?}/$part" "$1/$part"
  done
}

# quietly COMMAND... keeps its output in the file `log`, and shows that only if it fails.
quietly() { "$@" >log 2>&1 || { cat log >&2 && exit 2; }; }

# replace_once FILE OLD NEW fails unless OLD is there exactly once, so that no edit goes stale.
replace_once() {
  local text
  text=$(<"$1")
  if [[ $text != *"$2"* || ${text#*"$2"} == *"$2"* ]]; then
    echo "$1 must hold this exactly once: $2" >&2
    return 1
  fi
  printf '%s\n' "${text%%"$2"*}$3${text#*"$2"}" >"$1"
}
