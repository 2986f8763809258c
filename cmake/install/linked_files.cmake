# The docs link to schemas, levels and other files of the checkout. Each is installed at the same
# place relative to the pages, so that the links work unchanged.
cmake_policy(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/destination.cmake)

find_destination(${CMAKE_INSTALL_DOCDIR})
file(GLOB_RECURSE pages RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/docs/*.md)
set(targets "")
foreach(page README.md CHANGELOG.md ${pages})
  file(READ ${PROJECT_SOURCE_DIR}/${page} text)
  string(REPLACE "](" "\n>" text "${text}") # A list cannot hold a lone bracket.
  string(REGEX MATCHALL "\n>[A-Za-z0-9_./-]+[)#]" links "${text}")
  foreach(link ${links})
    string(REGEX REPLACE "^\n>(.*).$" "\\1" link "${link}")
    cmake_path(REPLACE_FILENAME page ${link} OUTPUT_VARIABLE target)
    cmake_path(NORMAL_PATH target)
    string(REGEX REPLACE "/$" "" target ${target})
    list(APPEND targets ${target})
  endforeach()
endforeach()
list(REMOVE_DUPLICATES targets)
list(FILTER targets EXCLUDE REGEX "^((README|CHANGELOG)\\.md$|docs(/|$)|\\.\\.?(/|$)|/)")

foreach(target ${targets})
  # The image is built from a part of the checkout. docker/check-links.sh finds what is really dead.
  if(EXISTS ${PROJECT_SOURCE_DIR}/${target})
    cmake_path(GET target PARENT_PATH folder)
    cmake_path(APPEND installed ${folder} OUTPUT_VARIABLE destination)
    file(INSTALL ${PROJECT_SOURCE_DIR}/${target} DESTINATION ${destination})
  endif()
endforeach()
