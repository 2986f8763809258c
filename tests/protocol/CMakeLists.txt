add_subdirectory(autopilot)
add_subdirectory(replication)
add_subdirectory(secure)
add_subdirectory(session)
