kirkwood_library(kirkwood_scene
  actor_shapes.cpp list_actors.cpp solids.cpp
  asteroid_shapes.cpp camera_rig.cpp draw_list.cpp effects.cpp hull_shapes.cpp layout.cpp
  list_craft.cpp list_field.cpp mesh.cpp model.cpp pane.cpp scene_renderer.cpp shaders.cpp
  sight.cpp sky.cpp)
target_link_libraries(kirkwood_scene PUBLIC kirkwood_draw kirkwood_view)
