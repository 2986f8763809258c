kirkwood_library(kirkwood_view view/observe.cpp view/view.cpp)
target_link_libraries(kirkwood_view PUBLIC kirkwood_sim)

kirkwood_library(kirkwood_rules_codec wire/rules_codec.cpp)
kirkwood_schemas(kirkwood_rules_codec schemas/rules.fbs)
target_link_libraries(kirkwood_rules_codec PUBLIC kirkwood_sim)

foreach(folder autopilot secure net)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
