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

std::string keys_text(const Bindings::Pair& pair) {
  const BindingLabel bound = binding_label(pair);
  return std::string(bound.view().empty() ? "None" : bound.view());
}

PageSource binding_page(App& app, DeviceKind device, Control control) {
  return [&app, device, control, awaited = std::make_shared<std::size_t>()] {
    Bindings& bindings = app.profile().settings.of(device).bindings;
    const Bindings::Pair pair = bindings[control];
    const bool pad = device == DeviceKind::Pad;
    Page page{.title = std::string(control_label(control))};
    for (const std::size_t slot : {0, 1}) {
      const auto capture = [&app, awaited, device, control, slot] {
        *awaited = slot;
        app.devices().capture(device, control, slot);
      };
      Item item = button_with(slot == 0 ? "First" : "Second", keys_text({pair[slot]}), capture,
                              "Choose to bind it anew.");
      if (app.devices().capturing() && *awaited == slot) {
        item.value = pad ? "Press a button or move a stick" : "Press a key or a mouse button";
        item.hint = pad ? "Start or Esc cancels." : "Esc cancels.";
      }
      page.items.push_back(std::move(item));
    }
    for (const Binding binding : pair) {
      if (binding)
        page.items.push_back(button("Clear " + keys_text({binding}),
                                    [&bindings, binding] { bindings.unbind(binding); }));
    }
    return page;
  };
}

Item binding_item(App& app, DeviceKind device, Control control) {
  return button_with(
      std::string(control_label(control)),
      keys_text(app.profile().settings.of(device).bindings[control]),
      [&app, device, control] { app.menu().push(binding_page(app, device, control)); },
      "Choose to change or clear either binding.");
}

Item with_hint(Item item, const char* hint) {
  item.hint = hint;
  return item;
}

PageSource display_page(App& app) {
  return [&app] {
    Settings& settings = app.profile().settings;
    Item cap = slider("Frame cap", settings.frame_cap, kFrameCapRange, 1, "");
    if (settings.frame_cap < 1) cap.value = "Auto";
    Page page{.title = "Display", .back = save_and_close(app)};
    page.items = {
        with_hint(slider("Render scale", settings.render_scale, kRenderScaleRange, 100, "%"),
                  "Less is faster and blurrier. Text stays sharp."),
        with_hint(cap, "In frames a second. Auto is the display's own rate."),
        toggle("Lower when slow", settings.auto_render_scale,
               "The render scale goes down while frames are slow.")};
    if (app.browser() == nullptr)
      page.items.push_back(toggle("Vsync", settings.vsync,
                                  "If off, controls answer sooner, and the picture may tear."));
    return page;
  };
}

PageSource accessibility_page(App& app) {
  return [&app] {
    Settings& settings = app.profile().settings;
    return Page{
        .title = "Accessibility",
        .items = {with_hint(slider("Text size", settings.text_size, kTextSizeRange, 100, "%"),
                            "Of menus and the HUD, as far as they fit the window."),
                  toggle("Colour-blind", settings.colour_blind,
                         "Colours that do not rest on red and green. Teams and enemies always "
                         "differ in shape."),
                  toggle("Less flashing", settings.calm,
                         "No flashes from explosions, no blinking warnings, and a steady camera.")},
        .back = save_and_close(app)};
  };
}

PageSource controls_page(App& app, DeviceKind device) {
  return [&app, device] {
    Settings& settings = app.profile().settings;
    DeviceSettings& own = settings.of(device);
    const bool pad = device == DeviceKind::Pad;
    Page page{.title = pad ? "Gamepads" : "Keyboard and mouse", .back = save_and_close(app)};
    page.items = {slider("Sensitivity", own.sensitivity, kSensitivityRange, 100, "%"),
                  toggle("Invert pitch", own.invert_pitch, "If on, pulling back raises the nose.")};
    if (device == DeviceKind::Touch) {
      page.title = "Touch";
      return page;
    }
    if (pad) {
      page.items.push_back(slider("Dead zone", settings.dead_zone, kDeadZoneRange, 100, "%"));
      page.items.push_back(
          toggle("Aim assist", settings.pad_aim_assist,
                 "The nose is drawn gently to a target near it, and the gun fires by itself."));
    }
    for (std::size_t control = 0; control < kControlCount; ++control) {
      page.items.push_back(binding_item(app, device, static_cast<Control>(control)));
    }
    page.items.push_back(button("Restore defaults", [&own, device] {
      own = {.bindings = default_bindings(device), .learned = own.learned};
    }));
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
            "Display", [&app] { app.menu().push(display_page(app)); },
            "Render scale, frame cap and vsync."),
        button(
            "Accessibility", [&app] { app.menu().push(accessibility_page(app)); },
            "Text size, colours and flashing."),
        button(
            "Keyboard and mouse",
            [&app] { app.menu().push(controls_page(app, DeviceKind::Keyboard)); },
            "Bindings, sensitivity and inversion."),
        button(
            "Gamepads", [&app] { app.menu().push(controls_page(app, DeviceKind::Pad)); },
            "Bindings, sensitivity, inversion and the dead zone."),
        button(
            "Touch", [&app] { app.menu().push(controls_page(app, DeviceKind::Touch)); },
            "Sensitivity and inversion."),
        button("Show the controls again",
               [&app, &settings] {
                 settings.keyboard.learned = settings.pad.learned = settings.touch.learned = {};
                 app.notify("each control is shown until you have used it");
               }),
        name_item(app),
        button(
            "Identity", [&app] { app.menu().push(identity_page(app)); },
            "Be the same player on another device.")};
    return page;
  };
}

}  // namespace kirkwood::client
