# shellcheck shell=bash
# Builds the browser client into build/web, for ./run, which sources this file.
#
# Everything comes from Debian. Emscripten is Debian 13's, since Debian 12's is too old for C++20's
# library. It is unpacked into ~/.cache/kirkwood, and drives the machine's own Clang 19.

# shellcheck source=cmake/debian_packages.sh
source "${root:?}/cmake/debian_packages.sh"

web_dir=$root/build/web
web_packages=(clang-19 lld-19 llvm-19 nodejs python3 dpkg-dev xz-utils debian-archive-keyring fonts-dejavu-core)

# For `cached`.
emscripten() {
  local mirror package tool libraries home=files/usr/share/emscripten
  mirror=$(debian_mirror)
  private_apt "$PWD" "$(dpkg --print-architecture)" "deb $mirror trixie main"
  "${apt[@]}" download emscripten node-acorn binaryen libc6 libstdc++6 libgcc-s1
  # The variants that are left out would take another 1.2 GB.
  for package in *.deb; do
    dpkg-deb --fsys-tarfile "$package" |
      tar -x -C files --exclude='wasm32-emscripten/'{lto,pic,lto-pic} --exclude=emscripten/test
  done
  ln -s ../nodejs "$home/node_modules"

  # Binaryen needs Debian 13's C library, so it is started through that library's loader.
  libraries=$(dirname "$(find files/usr/lib -name libc.so.6)")
  mkdir -p files/binaryen/bin
  for tool in files/usr/bin/wasm*; do
    cat >"files/binaryen/bin/${tool##*/}" <<SCRIPT
#!/bin/sh
libraries="$unpacked/${libraries#files/}"
exec "\$libraries"/ld-linux*.so.* --library-path "\$libraries:\$libraries/binaryen" "$unpacked/${tool#files/}" "\$@"
SCRIPT
  done
  chmod +x files/binaryen/bin/*
  printf '%s\n' "BINARYEN_ROOT = '$unpacked/binaryen'" "NODE_JS = '$(command -v node)'" >>"$home/.emscripten"
}

# Sets `toolchain` to a file for CMake, and `sources` and `newer_sources` to the libraries' folders.
fetch_web_toolchain() {
  command -v apt-get >/dev/null ||
    fail "the browser client builds on Debian and its derivatives; elsewhere, use the image"
  install_packages "${program_packages[@]:?}" "${web_packages[@]}"
  cached emscripten
  toolchain=$unpacked/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake
  fetch_library_sources
}

# build_web TARGET... The target kirkwood-web leaves the client's files in build/web/site.
build_web() {
  local toolchain sources newer_sources lock
  # The browser's tests and the matrix may both want it at once.
  mkdir -p "$(dirname "$web_dir")"
  exec {lock}>"$web_dir.lock"
  flock "$lock"
  fetch_web_toolchain
  grep -qsF "$toolchain" "$web_dir/CMakeCache.txt" || rm -rf "$web_dir"
  cmake -S "$root" -B "$web_dir" -G Ninja --toolchain "$toolchain" --log-level=WARNING \
    -DKIRKWOOD_LIBRARY_SOURCES="$sources" -DKIRKWOOD_NEWER_SOURCES="$newer_sources" \
    -DKIRKWOOD_COMMIT="${COMMIT:-}" -DKIRKWOOD_WERROR="${WEB_WERROR:-OFF}" >&2
  cmake --build "$web_dir" --parallel "$(job_count)" --target "$@" >&2
  exec {lock}>&-
}

# Puts the client where the server in build/release looks for it, and where packages take it from.
install_web() {
  build_web kirkwood-web
  rm -rf "${build_dir:?}/share/kirkwood/web"
  mkdir -p "$build_dir/share/kirkwood"
  cp -R "$web_dir/site" "$build_dir/share/kirkwood/web"
}
