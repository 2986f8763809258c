# shellcheck shell=bash
# Cross-builds for Windows into build/windows, for ./run and the checks, which source this file.

# shellcheck source=cmake/debian_packages.sh
source "${root:?}/cmake/debian_packages.sh"

windows_dir=$root/build/windows
windows_packages=(g++-mingw-w64-x86-64-posix libz-mingw-w64-dev dpkg-dev make tcl xz-utils debian-archive-keyring)

# For `cached`. SQLite generates parts of itself, and its makefile joins all into sqlite3.c.
windows_sources() {
  source_packages bookworm libpng1.6 prometheus-cpp sqlite3
  make --silent --directory=files/sqlite3 --file=Makefile.linux-gcc TOP=. sqlite3.c sqlite3.h
}

# Sets `windows_flags` to what CMake needs to build for Windows.
fetch_windows_toolchain() {
  local sources newer_sources
  command -v apt-get >/dev/null || fail "the Windows programs build on Debian and its derivatives"
  install_packages "${program_packages[@]:?}" "${windows_packages[@]}"
  fetch_library_sources
  cached windows_sources
  windows_flags=(--toolchain "$root/cmake/windows_toolchain.cmake" -DKIRKWOOD_LIBRARY_SOURCES="$sources"
    -DKIRKWOOD_NEWER_SOURCES="$newer_sources" -DKIRKWOOD_WINDOWS_SOURCES="$unpacked")
}

# The zip takes the browser client from build/web.
build_windows() {
  local windows_flags
  fetch_windows_toolchain
  install_packages librsvg2-bin icoutils # for the icon
  cmake -S "$root" -B "$windows_dir" -G Ninja --log-level=WARNING "${windows_flags[@]}" \
    -DKIRKWOOD_WEB_SITE="${web_dir:?}/site" -DKIRKWOOD_COMMIT="${COMMIT:-}" -DKIRKWOOD_WERROR="${WEB_WERROR:-OFF}" >&2
  cmake --build "$windows_dir" --parallel "$(job_count)" >&2
}

# use_wine FOLDER makes `wine` keep its drive C: and its settings there.
use_wine() {
  install_packages wine wine64
  # Without the last, wine offers to download .NET and a browser.
  export LC_ALL=C.UTF-8 WINEPREFIX=$1 WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  wineboot >/dev/null 2>&1 || fail "wine does not start; try: WINEPREFIX=$1 wineboot"
}
