# For the scripts that make files while installing. They write straight to the destination, since
# `sudo cmake --install` would leave files that belong to root in the build folder.

# Sets `installed` to where PATH, relative to the prefix, ends up, and `staged` to where it is to
# be written now.
function(find_destination path)
  cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}/")
  get_filename_component(path "${path}" ABSOLUTE)
  set(installed "${path}" PARENT_SCOPE)
  set(staged "$ENV{DESTDIR}${path}" PARENT_SCOPE)
endfunction()

# Does for the file at `staged` what install() does for its own.
macro(note_installed)
  file(CHMOD "${staged}" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${installed}")
  message(STATUS "Installing: ${staged}")
endmacro()
