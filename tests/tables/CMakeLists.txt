# check.sh runs this in a copy that has a new pool and mode.
kirkwood_program(kirkwood-view-probe view_probe.cpp)
target_link_libraries(kirkwood-view-probe PRIVATE kirkwood_protocol)
kirkwood_build_on_demand(kirkwood-view-probe)
