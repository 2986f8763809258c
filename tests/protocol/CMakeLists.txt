add_subdirectory(autopilot)
