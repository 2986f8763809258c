# Sourced by ./run: the Python that its commands use, and the checks of our Python code.
# shellcheck shell=bash disable=SC2154 # ./run sets root and build_dir

python_packages=(numpy gymnasium pip scikit-build-core pytest ruff mypy)

# use_python NAME [PACKAGE...] sets PYTHON, unless the user has, to an environment of that name with
# our packages and those. It is made once, from conda-forge if micromamba is here, and else by pip.
use_python() {
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/kirkwood/python-$1
  local packages=("${python_packages[@]}" "${@:2}")
  export PYTHONPATH=$build_dir/python${PYTHONPATH:+:$PYTHONPATH}
  [[ -z ${PYTHON:-} ]] || return 0
  export PYTHON=$folder/bin/python
  [[ $(cat "$folder/packages.txt" 2>/dev/null) != "${packages[*]}" ]] || return 0
  say "installing ${packages[*]} into $folder"
  rm -rf "$folder"
  if command -v micromamba >/dev/null; then
    # Its torch would bring gigabytes for graphics cards, and its matplotlib all of Qt.
    local names=("${packages[@]/#torch/pytorch-cpu}")
    micromamba create --quiet --yes --prefix "$folder" --channel conda-forge python=3.12 \
      "${names[@]/#matplotlib/matplotlib-base}" >&2
  else
    install_packages python3-venv
    python3 -m venv "$folder"
    "$PYTHON" -m pip install --quiet "${packages[@]}" >&2
  fi
  echo "${packages[*]}" >"$folder/packages.txt"
}

check_python() {
  local settings=client/python/pyproject.toml
  local sources=(client/python/kirkwood docs/examples/*.py)
  "$PYTHON" -m ruff check --no-cache --config "$settings" "${sources[@]}" tests
  "$PYTHON" -m ruff format --no-cache --config "$settings" --check "${sources[@]}" tests/python
  PYTHONPATH='' "$PYTHON" -m mypy --config-file "$settings" "${sources[@]}"
}
