#include "client/app/pages/pages.hpp"
#include "client/hud/symbols.hpp"

namespace kirkwood::client {
namespace {

using hud::Symbols;

Item symbol(const char* name, const char* meaning, const char* more,
            void (*draw)(const Symbols&, Point)) {
  return {.label = name,
          .hint = more,
          .detail = meaning,
          .icon = [draw](Canvas& canvas, Point middle, float unit) {
            draw({canvas, unit}, middle);
          }};
}

}  // namespace

PageSource symbols_page() {
  return [] {
    Page page{.title = "Symbols"};
    page.items = {
        symbol("Reticle", "Where your shots go", "It swells when you hit.",
               [](const Symbols& pen, Point at) { pen.reticle(at, hud::kInk); }),
        symbol("Lined up", "A shot fired now will hit",
               "The thick part is the damage done to the target.",
               [](const Symbols& pen, Point at) { pen.reticle(at, hud::good(), 0.35F); }),
        symbol("Lead", "Put the reticle here", "A moving target will be there when your shot is.",
               [](const Symbols& pen, Point at) { pen.lead(at); }),
        symbol("Lock", "A missile will go for this",
               "Without one, a missile goes for an asteroid ahead.",
               [](const Symbols& pen, Point at) { pen.lock(at, 16 * pen.unit); }),
        symbol("Objective", "Go here, and destroy it", "",
               [](const Symbols& pen, Point at) { pen.diamond(at, 13 * pen.unit, hud::kAmber); }),
        symbol("Danger", "About to hit you, or to fire", "",
               [](const Symbols& pen, Point at) { pen.diamond(at, 13 * pen.unit, hud::danger()); }),
        symbol("Arrow", "Out of view: turn this way",
               "It has the colour of what it points to: a ship, an objective or a danger.",
               [](const Symbols& pen, Point at) {
                 pen.arrow(at - Point(8 * pen.unit, 0), {1, 0}, 17, hud::kAmber);
               }),
        symbol("Radar", "Up is ahead of you",
               "A stalk shows how far above or below you something is.",
               [](const Symbols& pen, Point at) { pen.radar_dish(at, 19 * pen.unit); })};
    return page;
  };
}

}  // namespace kirkwood::client
