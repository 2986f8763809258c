# Installs the notices of the libraries in `notice_packages`, and Boost's. They come from Debian's
# packages, so elsewhere this only warns. finish_package.cmake insists on them where they must exist.
cmake_policy(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/destination.cmake)

# libboost-dev has no headers of its own. The package that has them is named for its version.
execute_process(COMMAND dpkg-query --search ${BOOST_INCLUDE_DIR}/boost/beast.hpp
                OUTPUT_VARIABLE owner ERROR_QUIET)
if(owner MATCHES "^([^:]+):")
  list(APPEND notice_packages ${CMAKE_MATCH_1})
  find_destination(${notices_file})
  execute_process(
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${staged} "-DPACKAGES=${notice_packages}"
            -P ${CMAKE_CURRENT_LIST_DIR}/../write_notices.cmake
    RESULT_VARIABLE failed ERROR_VARIABLE reason)
else()
  set(failed TRUE)
  set(reason "No Debian package owns ${BOOST_INCLUDE_DIR}/boost/beast.hpp")
endif()

if(failed)
  message(WARNING "The third-party notices are not installed. Add them if you pass this copy on.\n${reason}")
else()
  note_installed()
endif()
