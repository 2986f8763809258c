# Writes the notices of the third-party code and fonts that a build carries into one text file.
#
#   cmake -DOUTPUT=file -DSOURCES="folder;..." -DPACKAGES="package;..." -P cmake/write_notices.cmake
#
# SOURCES    Unpacked Debian source trees, each with debian/copyright
# PACKAGES   Installed Debian packages
# FILES      Other notices, each in a folder that is named for its subject
#
# Debian's notices only refer to the common licences, so those texts follow them. If a notice or a
# licence is missing, the script fails and leaves no OUTPUT.
cmake_minimum_required(VERSION 3.22)

if(NOT OUTPUT OR "${SOURCES}${PACKAGES}${FILES}" STREQUAL "")
  message(FATAL_ERROR "Give OUTPUT, and at least one of SOURCES, PACKAGES and FILES")
endif()
file(REMOVE ${OUTPUT})

set(common_licences /usr/share/common-licenses)
set(titles "")
set(sections "")
set(references "")

function(add_section title path)
  if(EXISTS ${path})
    file(READ ${path} text)
  endif()
  if("${text}" STREQUAL "")
    message(FATAL_ERROR "No notice for ${title}: ${path} is missing or empty")
  endif()
  string(REGEX MATCHALL "${common_licences}/[A-Za-z0-9.-]*[A-Za-z0-9]" found "${text}")
  set(references ${references} ${found} PARENT_SCOPE)
  set(titles "${titles}  ${title}\n" PARENT_SCOPE)
  set(sections "${sections}\n======== ${title} ========\n\n${text}" PARENT_SCOPE)
endfunction()

foreach(folder ${SOURCES})
  get_filename_component(folder ${folder} ABSOLUTE)
  get_filename_component(name ${folder} NAME)
  add_section(${name} ${folder}/debian/copyright)
endforeach()
foreach(package ${PACKAGES})
  string(REGEX REPLACE ":.*" "" name ${package}) # without the architecture
  add_section(${name} /usr/share/doc/${name}/copyright)
endforeach()
foreach(path ${FILES})
  get_filename_component(path ${path} ABSOLUTE)
  get_filename_component(folder ${path} DIRECTORY)
  get_filename_component(name ${folder} NAME)
  add_section(${name} ${path})
endforeach()

set(licences ${references})
list(REMOVE_DUPLICATES licences)
list(SORT licences)
foreach(path ${licences})
  add_section(${path} ${path})
endforeach()

file(WRITE ${OUTPUT} "Third-party notices for Kirkwood

Kirkwood carries parts of the works below. Each notice is Debian's for the whole work, so it may also
cover files that Kirkwood does not use. None of them states the terms of Kirkwood itself.

${titles}${sections}")
