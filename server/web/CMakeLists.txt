set(pages front.html front.js icon.svg layout.html no_client.html password.html style.css)
list(TRANSFORM pages PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/pages/)

# The routes. They need no socket.
kirkwood_library(kirkwood_site
  front_page.cpp password_gate.cpp published_replays.cpp site.cpp static_files.cpp)
kirkwood_embed(kirkwood_site pages.inc ${pages})
target_link_libraries(kirkwood_site
  PUBLIC kirkwood_http_text kirkwood_storage PRIVATE kirkwood_listing_json kirkwood_typed nlohmann_json::nlohmann_json)
# Requests are few, and optimising the JSON library takes long.
set_source_files_properties(site.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>)

kirkwood_library(kirkwood_web_port web_port.cpp)
target_link_libraries(kirkwood_web_port PUBLIC kirkwood_http kirkwood_service PRIVATE kirkwood_site)
