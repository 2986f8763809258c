#include "client/app/menu/items.hpp"
#include "client/app/pages/pages.hpp"

namespace kirkwood::client {
namespace {

std::function<void()> save_and_close(App& app) {
  return [&app] {
    app.save_profile();
    app.menu().pop();
  };
}

Item binding_item(App& app, DeviceKind device, Control control, Control& awaited) {
  const BindingLabel bound = binding_label(app.profile().settings.of(device).bindings[control]);
  Item item = button(
      std::string(control_label(control)),
      [&app, &awaited, device, control] {
        awaited = control;
        app.devices().capture(device, control);
      },
      "Choose to bind it anew.");
  item.value = bound.view().empty() ? "None" : bound.view();
  if (app.devices().capturing() && awaited == control) {
    const bool pad = device == DeviceKind::Pad;
    item.value = pad ? "Press a button or move a stick" : "Press a key or a mouse button";
    item.hint = pad ? "Start or Esc cancels." : "Esc cancels.";
  }
  return item;
}

PageSource controls_page(App& app, DeviceKind device) {
  return [&app, device, awaited = std::make_shared<Control>()] {
    Settings& settings = app.profile().settings;
    DeviceSettings& own = settings.of(device);
    const bool pad = device == DeviceKind::Pad;
    Page page{.title = pad ? "Gamepads" : "Keyboard and mouse", .back = save_and_close(app)};
    page.items = {slider("Sensitivity", own.sensitivity, kSensitivityRange, 100, "%"),
                  toggle("Invert pitch", own.invert_pitch, "If on, pulling back raises the nose.")};
    if (pad)
      page.items.push_back(slider("Dead zone", settings.dead_zone, kDeadZoneRange, 100, "%"));
    for (std::size_t control = 0; control < kControlCount; ++control) {
      page.items.push_back(binding_item(app, device, static_cast<Control>(control), *awaited));
    }
    page.items.push_back(
        button("Restore defaults", [&own, device] { own = {default_bindings(device)}; }));
    return page;
  };
}

}  // namespace

PageSource settings_page(App& app) {
  return [&app] {
    Settings& settings = app.profile().settings;
    // A browser leaves the full screen by itself, on Esc.
    if (app.browser() != nullptr) settings.fullscreen = app.presenter().window->fullscreen();
    Item fullscreen = toggle("Full screen", settings.fullscreen, "F11 does this at any time.");
    fullscreen.adjust = [&app](int) { app.toggle_fullscreen(); };
    Item volume = slider("Volume", settings.volume, kVolumeRange, 100, "%");
    if (!app.presenter().sound.available()) volume.hint = "No sound device was found.";
    Page page{.title = "Settings", .back = save_and_close(app)};
    page.items = {
        volume,
        slider("Field of view", settings.field_of_view_deg, kFieldOfViewRange, 1, "°"),
        toggle("Start in cockpit", settings.cockpit, "If off, the camera chases your ship."),
        fullscreen,
        button(
            "Keyboard and mouse",
            [&app] { app.menu().push(controls_page(app, DeviceKind::Keyboard)); },
            "Bindings, sensitivity and inversion."),
        button(
            "Gamepads", [&app] { app.menu().push(controls_page(app, DeviceKind::Pad)); },
            "Bindings, sensitivity, inversion and the dead zone.")};
    return page;
  };
}

}  // namespace kirkwood::client
