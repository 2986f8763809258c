kirkwood_library(kirkwood_bans ban.cpp ban_file.cpp ban_list.cpp)
target_link_libraries(kirkwood_bans
  PUBLIC kirkwood_http_text kirkwood_host PRIVATE kirkwood_toml kirkwood_typed)

set(page admin.css admin.html admin.js)
list(TRANSFORM page PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/page/)

kirkwood_library(kirkwood_admin actions.cpp admin_site.cpp reloader.cpp)
kirkwood_embed(kirkwood_admin admin_page.inc ${page})
target_link_libraries(kirkwood_admin
  PUBLIC kirkwood_bans kirkwood_configuration kirkwood_site
  PRIVATE kirkwood_key_file kirkwood_typed nlohmann_json::nlohmann_json)

# Requests are few, and optimising the JSON and TOML libraries takes long.
set_source_files_properties(admin_site.cpp ban_file.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>)
