// Taking one's identity to another device, and bringing one here.

#include "client/app/menu/items.hpp"
#include "client/app/pages/pages.hpp"
#include "client/net/identity_code.hpp"

namespace kirkwood::client {
namespace {

/// Room for a link with a long host's name.
constexpr std::size_t kMaxIdentityLinkBytes = 1024;

constexpr const char* kKeepItSecret =
    "Keep it secret, like a password: whoever has it can play as you, and own your rooms.";

PageSource code_page(App& app) {
  return [&app] {
    std::string code = identity_code(app.profile().identities().current);
    code[code.size() / 2] = '\n';  // in place of the middle dash
    return Page{.title = "Your code",
                .note = code + "\n\n" + kKeepItSecret +
                        " On your other device, enter it under Settings, Identity.",
                .items = {button("Hide it", [&app] { app.menu().pop(); })}};
  };
}

void ask_to_adopt(App& app, const PlayerSecret& secret) {
  const PlayerSecret current = app.profile().identities().current;
  if (secret == current) return app.notify("this device has that identity already");
  const auto adopt = [&app, secret] {
    app.menu().pop();
    if (const SaveError error = app.profile().adopt_identity(secret))
      return app.report("Cannot change the identity", error->message);
    app.save_profile();
    app.notify("you are " + identity_tag(secret) + " from the next room that you join");
  };
  app.menu().push(confirm_page(
      app, "Change your identity?",
      "This device is " + identity_tag(current) + ", and would become " + identity_tag(secret) +
          ". Do this only with a code or a link of your own: whoever sent you one could play as "
          "you.\nThe present identity is kept, and Settings, Identity can bring it back.",
      button("Become " + identity_tag(secret), adopt)));
}

}  // namespace

void offer_identity(App& app, const std::string& typed) {
  const sim::Result<PlayerSecret> secret = typed_identity(typed);
  if (!secret) return app.report("Cannot use that code", secret.error().message);
  ask_to_adopt(app, *secret);
}

PageSource identity_page(App& app) {
  // What was typed is kept while it is wrong, so that one mistake does not cost the whole code.
  return [&app, draft = std::make_shared<std::string>()] {
    const Identities identities = app.profile().identities();
    const PlayerSecret& secret = identities.current;
    Page page{.title = "Identity",
              .note =
                  "Servers know you by a secret, and need no account. This device has the "
                  "identity " +
                  identity_tag(secret) + ". Its code makes you the same player on another."};
    page.items = {
        button(
            "Show the code", [&app] { app.menu().push(code_page(app)); }, kKeepItSecret),
        button(
            "Copy the code", [&app, secret] { app.copy_to_clipboard(identity_code(secret)); },
            kKeepItSecret)};
    if (app.browser() != nullptr) {
      const auto copy_link = [&app, secret] {
        app.copy_to_clipboard(identity_link(app.browser()->menu_url(), secret));
      };
      page.items.push_back(button("Copy a link", copy_link, kKeepItSecret));
    }
    const auto accept = [&app, draft](const std::string& typed) {
      *draft = typed_identity(typed) ? "" : typed;
      if (!typed.empty()) offer_identity(app, typed);
    };
    page.items.push_back(
        {.label = "Enter a code or link",
         .hint = app.browser() != nullptr
                     ? "From your other device. Do this only on a server that you trust, since its "
                       "pages can read the code."
                     : "From your other device. You are asked before anything changes.",
         .field = TextField{.text = *draft, .max_bytes = kMaxIdentityLinkBytes, .accept = accept}});
    for (const PlayerSecret& earlier : identities.earlier) {
      page.items.push_back(button(
          "Go back to " + identity_tag(earlier), [&app, earlier] { ask_to_adopt(app, earlier); },
          "An identity that this device had before."));
    }
    return page;
  };
}

}  // namespace kirkwood::client
