add_subdirectory(autopilot)
add_subdirectory(secure)
