# What play and replays have in common: how they are driven, and how their frames are handed on.
kirkwood_library(kirkwood_updates feed.cpp)
target_link_libraries(kirkwood_updates PUBLIC kirkwood_view)
