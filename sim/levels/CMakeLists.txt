set(campaign
  01-first-light 02-snow-globe 03-heavy-going 04-the-river 05-scrapyard 06-sentries
  07-flatland 08-the-belt 09-pressure-cooker 10-crossfire 11-the-hive 12-kirkwood-gap)
list(TRANSFORM campaign REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/campaign/\\0.toml")

kirkwood_library(kirkwood_levels builtin.cpp level_file.cpp match_choice.cpp suggestions.cpp)
kirkwood_embed(kirkwood_levels campaign_texts.inc ${campaign})
target_link_libraries(kirkwood_levels PUBLIC kirkwood_sim kirkwood_typed
  PRIVATE kirkwood_os kirkwood_toml)
# A level is parsed once, and optimising the parser takes long.
set_source_files_properties(level_file.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>)
