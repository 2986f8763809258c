#include "client/scene/shaders.hpp"

#include <array>
#include <glm/vec4.hpp>
#include <string>

#include "client/scene/sky.hpp"

namespace kirkwood::client {
namespace {

constexpr const char* kShared = R"(
uniform vec4 camera;  // Its orientation.
uniform vec4 lens;    // The tangents of half the field of view, and half the pane in pixels.
uniform vec4 sky[8];  // The level's.
#define sunward sky[0].xyz
#define sunlight sky[1].rgb
#define haze_colour sky[2].rgb
#define gas_colour sky[3].rgb
#define other_gas_colour sky[4].rgb
#define sky_turn sky[5]       // From the nebula's own axes to the world's.
#define planet sky[6]         // Its direction and size.
#define planet_paint sky[7]   // Its colour, and whether it has rings.
const float kNear = 0.2;
const float kFar = 800.0;

vec3 rotate(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }
vec3 unrotate(vec4 q, vec3 v) { return rotate(vec4(-q.xyz, q.w), v); }
vec4 to_clip(vec3 seen) {
  return vec4(seen.xy / lens.xy, (-seen.z * (kFar + kNear) - 2.0 * kFar * kNear) / (kFar - kNear), -seen.z);
}
// Compresses highlights, and encodes for the display.
vec3 developed(vec3 light) { return sqrt(light / (1.0 + 0.55 * light)); }
// What is far is dimmer and bluer, which gives depth.
float haze_at(vec3 offset) { return 0.74 * smoothstep(10.0, 200.0, length(offset)); }
vec3 hazed(vec3 light, float haze) { return mix(light, haze_colour, haze); }
float sharpened(float x) { x *= x; x *= x; x *= x; return x * x; }
)";

constexpr const char* kAttributes = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 paint;
layout(location = 3) in vec4 place;
layout(location = 4) in vec4 form;
layout(location = 5) in vec4 look;
)";

struct Source {
  const char* name;
  const char* varyings;  ///< Each is marked PASSED.
  const char* vertex;
  const char* fragment;
};

// clang-format off
constexpr Source kNebulaPass{"nebula", "PASSED vec3 ray; PASSED vec3 gas_ray;", R"(
void main() {
  ray = rotate(camera, vec3(position.xy * lens.xy, -1.0));
  gas_ray = unrotate(sky_turn, ray);
  gl_Position = vec4(position.xy, 1.0, 1.0);
})", R"(
uniform samplerCube image;
uniform float gain;
void main() {
  float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
  vec2 gas = texture(image, gas_ray).rg;
  float glow = gas.x / gain;
  float sunny = sharpened(max(dot(normalize(ray), sunward), 0.0));
  vec3 light = vec3(0.008, 0.007, 0.016) + haze_colour + mix(gas_colour, other_gas_colour, gas.y) * glow +
               vec3(0.09, 0.06, 0.05) * (glow * glow * glow) + sunlight * vec3(0.115, 0.087, 0.054) * (sunny * sunny);
  colour = vec4(light + dither / 255.0, 1.0);
})"};

constexpr Source kStarPass{"stars", "flat PASSED vec3 light;", R"(
void main() {
  bool is_sun = position == vec3(0.0);
  gl_Position = to_clip(unrotate(camera, is_sun ? sunward : rotate(sky_turn, position)) * (0.9 * kFar));
  float scale = lens.w / (300.0 * lens.y / 0.7);
  gl_PointSize = 2.0 * paint.w * max(scale, 1.0);
  light = paint.rgb * (is_sun ? sunlight : vec3(1.0)) * min(0.35 + 0.65 * scale, 1.0);
})", R"(
void main() {
  vec2 at = gl_PointCoord * 2.0 - 1.0;
  float inside = max(1.0 - dot(at, at), 0.0);
  colour = vec4(light * (inside * inside * inside), 1.0);
})"};

// A banded ball, with any rings, on a square that faces the camera. Its radius there is 1.
constexpr Source kPlanetPass{"planet", "PASSED vec2 at; flat PASSED vec3 to_sun;", R"(
void main() {
  vec3 right = normalize(cross(planet.xyz, vec3(0.2, 1.0, 0.013)));
  vec3 up = cross(right, planet.xyz);
  at = position.xy * (planet_paint.w > 0.0 ? vec2(2.3, 1.1) : vec2(1.1));
  to_sun = vec3(dot(sunward, right), dot(sunward, up), -dot(sunward, planet.xyz));
  gl_Position = to_clip(unrotate(camera, planet.xyz + (right * at.x + up * at.y) * planet.w) * 200.0);
})", R"(
void main() {
  float radius = length(at);
  vec3 n = vec3(at, sqrt(max(1.0 - radius * radius, 0.0)));
  float latitude = n.y * 0.96 + n.z * 0.28 + 0.02 * sin(n.x * 9.0 + n.y * 23.0);
  float bands = 0.8 + 0.12 * sin(latitude * 13.0) + 0.08 * sin(latitude * 37.0 + 1.0);
  float day = smoothstep(-0.25, 0.9, dot(n, normalize(to_sun + vec3(0.0, 0.0, 0.7))));
  vec3 paint = planet_paint.rgb;
  float ball = 1.0 - smoothstep(0.99, 1.0, radius);
  vec3 light = paint * (bands * (0.04 + 0.62 * day) * ball + 0.25 * day * sharpened(max(1.0 - abs(radius - 1.0) * 2.5, 0.0)) *
                        (1.0 - smoothstep(1.0, 1.1, radius)));

  float across = length(at * vec2(1.0, 3.6));
  float rings = planet_paint.w * smoothstep(1.35, 1.4, across) * (1.0 - smoothstep(2.2, 2.25, across)) *
                (0.55 + 0.2 * sin(across * 31.0) + 0.15 * sin(across * 11.0)) * (at.y > 0.0 ? 1.0 - ball : 1.0);
  colour = mix(vec4(light, ball), vec4(paint * 0.4 + 0.2, 1.0), rings);
})"};

// Lit in the asteroid's own axes, in which its relief is stored.
constexpr Source kAsteroidPass{"asteroids", R"(
PASSED vec3 outward;
PASSED vec3 slope;
PASSED vec3 to_eye;
flat PASSED vec3 to_sun;
flat PASSED vec3 to_glow; // Of the nebula, which models the night side.
flat PASSED vec4 state;  // Heat, tint, haze, opacity.
)", R"(
void main() {
  // Three long waves knead the shape. They are small, as what is hit is a sphere.
  mat3 waves = mat3(2.1, 1.2 * look.y, 0.7, -1.1, 2.3, 1.5 * look.z, 2.0 * look.z, -1.6, 2.9);
  vec3 angles = normal * waves + look.yzy * vec3(31.0, 47.0, 73.0);
  const vec3 heights = vec3(0.085, 0.07, 0.045);
  slope = waves * (cos(angles) * heights);
  slope -= normal * dot(slope, normal);
  vec3 offset = place.xyz + rotate(form, position * (place.w * (1.0 + dot(sin(angles), heights))));
  outward = normal;
  to_eye = unrotate(form, -normalize(offset));
  to_sun = unrotate(form, sunward);
  to_glow = unrotate(form, vec3(0.9, 0.1, -0.42));
  state = vec4(look.x, look.y, haze_at(place.xyz), look.w);
  gl_Position = to_clip(unrotate(camera, offset));
})", R"(
uniform samplerCube image;
uniform vec4 material[3];  // Dark colour and gloss; pale colour and mirroring; rim colour and inner light.
void main() {
  vec4 relief = texture(image, outward);
  vec3 n = normalize(relief.xyz * 2.0 - 1.0 - slope);
  float shade = relief.w;
  vec3 albedo = mix(material[0].rgb, material[1].rgb, shade * shade);
  albedo *= 1.0 + state.y * vec3(0.16, 0.1, 0.04);

  float facing = max(dot(n, to_eye), 0.0);
  float day = clamp(dot(outward, to_sun) * 3.0 + 0.9, 0.0, 1.0);
  float mirrored = dot(reflect(-to_eye, n), to_sun);
  float rim = (1.0 - facing) * (1.0 - facing);
  vec3 light = albedo * (sunlight * (max(dot(n, to_sun), 0.0) * day) + material[2].w +
                         vec3(0.12, 0.14, 0.2) * (0.1 + facing * facing) + vec3(0.09, 0.13, 0.26) * max(dot(n, to_glow), 0.0));
  light += sunlight * (sharpened(max(mirrored, 0.0)) * material[0].w * shade * day);
  light += material[1].rgb * (material[1].w * shade * (1.0 - smoothstep(0.0, 0.55, abs(mirrored + 0.25))));
  light += material[2].rgb * (rim * rim);

  // Heat spreads from the cracks, and goes from red to yellow.
  float heat = state.x;
  float glow = heat * (0.3 * heat + 2.2 * (1.0 - smoothstep(0.2, 0.5 + 0.35 * heat, shade)));
  light = hazed(light * (1.0 - 0.93 * heat), state.z) + glow * vec3(1.5, 0.1 + 0.26 * glow, 0.015 + 0.02 * glow * glow);
  colour = vec4(developed(light), state.w);
})"};

constexpr Source kHullPass{"hulls", R"(
PASSED vec3 offset;
flat PASSED vec3 n;
flat PASSED vec4 albedo;  // And opacity.
flat PASSED vec4 finish;  // Own light, gloss, haze, and how much plating shows.
PASSED vec2 on_face;      // In plates.
)", R"(
void main() {
  offset = place.xyz + rotate(form, position * place.w);
  n = rotate(form, normal);
  albedo = vec4(paint.x * mix(vec3(1.0), look.rgb * look.rgb, paint.y), look.w);
  // A hull as large as a rock is plated, or its faces would be bare beside the rock's relief.
  finish = vec4(paint.zw, 0.5 * haze_at(place.xyz), smoothstep(5.0, 8.0, place.w) * step(paint.z, 0.5));
  vec3 across = normalize(cross(normal, vec3(0.01, 1.0, 0.02)));
  on_face = vec2(dot(position, across), dot(position, cross(normal, across))) * vec2(4.5, 4.5) + normal.xz * 7.0;
  gl_Position = to_clip(unrotate(camera, offset));
})", R"(
void main() {
  vec3 to_eye = -normalize(offset);
  // A lamp above the camera shows a ship's form wherever the sun is.
  float lamp = max(dot(n, rotate(camera, vec3(0.35, 0.8, 0.48))), 0.0);
  vec3 light = albedo.rgb * (sunlight * (0.6 * max(dot(n, sunward), 0.0)) +
                             vec3(0.5, 0.55, 0.65) * (0.15 + lamp * lamp) + finish.x);
  float gloss = finish.y;
  vec2 blur = fwidth(on_face);
  if (finish.w > 0.0) {
    // Some plates are cut into strips, or in four.
    vec2 cuts = 1.0 + floor(fract(43.7 * sin(floor(on_face) * mat2(12.99, 78.23, 39.35, 11.14))) * vec2(2.0, 3.5));
    vec2 at = on_face * cuts;
    blur *= cuts;
    vec2 inside = fract(at);
    float chance = fract(43.7 * sin(dot(floor(at), vec2(12.99, 78.23))));
    float detail = finish.w * (1.0 - smoothstep(0.35, 0.9, max(blur.x, blur.y)));
    vec2 seams = smoothstep(vec2(0.0), 0.015 * cuts + 0.8 * blur, min(inside, 1.0 - inside));
    light *= mix(1.0, (0.9 + 0.5 * chance) * (0.55 + 0.45 * seams.x * seams.y), detail);
    gloss *= mix(1.0, 2.0 * chance, detail);
    vec2 window = 1.0 - smoothstep(vec2(0.22, 0.08), vec2(0.22, 0.08) + blur, abs(inside - 0.5));
    light += vec3(1.6, 1.0, 0.5) * (step(chance, 0.12) * window.x * window.y * detail);
    float rim = 1.0 - abs(dot(n, to_eye));
    light += (albedo.rgb + 0.1) * (0.35 * finish.w * rim * rim * rim);
  }
  light += sunlight * (0.4 * gloss * sharpened(max(dot(reflect(-to_eye, n), sunward), 0.0)));
  colour = vec4(developed(hazed(light, finish.z)), albedo.a);
})"};

// A capsule on the screen, from the sprite's head to its tail.
constexpr Source kSpritePass{"sprites", R"(
PASSED vec2 at;           // In pixels from the head: along, and across.
flat PASSED vec4 capsule; // Length and both radii in pixels, and style.
flat PASSED vec4 light;   // And phase.
)", R"(
void main() {
  const float kNearest = 3.0 * kNear;
  const float kLeastPixels = 1.4;
  vec3 head = unrotate(camera, place.xyz);
  vec3 tail = unrotate(camera, place.xyz + form.xyz);
  if (min(head.z, tail.z) > -kNearest) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }
  if (head.z > -kNearest) head = mix(head, tail, (head.z + kNearest) / (head.z - tail.z));
  if (tail.z > -kNearest) tail = mix(tail, head, (tail.z + kNearest) / (tail.z - head.z));

  float focal = lens.w / lens.y;
  vec2 from = head.xy * focal / -head.z;
  vec2 span = tail.xy * focal / -tail.z - from;
  vec2 true_radii = place.w * focal / -vec2(head.z, tail.z);
  if (form.xyz != vec3(0.0)) true_radii.y *= 0.5;
  vec2 radii = max(true_radii, kLeastPixels);
  float size = length(span);
  vec2 along = size > 0.01 ? span / size : vec2(1.0, 0.0);
  float widest = max(radii.x, radii.y);
  at = vec2(position.x < 0.0 ? -widest : size + widest, position.y * widest);
  capsule = vec4(size, radii, form.w);

  // One that is drawn too large is dimmed to match, and one around the camera must not blind.
  float depth = -min(head.z, tail.z);
  light = vec4(look.rgb * sqrt(true_radii.x / radii.x) * smoothstep(0.6, 2.2, (depth - kNearest) / place.w), look.w);
  // It is tested at its near side, so that what it surrounds doesn't cut it.
  vec4 front = to_clip(vec3(0.0, 0.0, min((position.x < 0.0 ? head.z : tail.z) + place.w, -2.0 * kNear)));
  vec2 pixel = from + along * at.x + vec2(-along.y, along.x) * at.y;
  gl_Position = vec4(pixel / lens.zw, front.z / front.w, 1.0);
  if (light.rgb == vec3(0.0)) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
})", R"(
// Like a sine with a period of 2 pi, and much cheaper without a GPU.
vec2 wave(vec2 x) {
  x = fract(x * 0.159155) * 2.0 - 1.0;
  return 4.0 * x * (1.0 - abs(x));
}
void main() {
  float share = clamp(at.x / max(capsule.x, 0.01), 0.0, 1.0);
  vec2 p = vec2(at.x - share * capsule.x, at.y) / mix(capsule.y, capsule.z, share);
  float squared = min(dot(p, p), 1.0);
  float inside = 1.0 - squared;
  float strength;
  if (capsule.w < 0.5) {  // Glow
    strength = inside * inside * inside * (1.0 - share * min(capsule.x / capsule.y, 1.0));
  } else if (capsule.w < 1.5) {  // Fire
    vec2 q = p * 4.0 + light.w;
    q += 0.9 * wave(q.yx * 1.3 - light.w);
    q += 0.4 * wave(q.yx * 2.7);
    vec2 billow = wave(q);
    strength = inside * inside * max(0.25 + 0.45 * inside + 0.22 * (billow.x + billow.y), 0.0);
  } else if (capsule.w < 2.5) {  // Ring
    strength = sharpened(squared) * min(inside * 25.0, 1.0) * 1.5;
  } else {  // Bubble
    vec2 ripple = wave(p * 14.0 / (1.0 + sqrt(inside)) + light.w * vec2(1.0, 2.0));
    strength = (0.04 + squared * squared * squared) * min(inside * 14.0, 1.0) * (0.75 + 0.35 * ripple.x * ripple.y);
  }
  vec3 lit = light.rgb * strength;
  // What is too bright for its colour turns white.
  colour = vec4(lit + 0.5 * max(max(lit.r, max(lit.g, lit.b)) - 1.0, 0.0), 1.0);
})"};

/// By kind, as `material` in the asteroids' shader.
constexpr std::array<std::array<float, 12>, 3> kMaterials{{
  {0.02F,  0.24F,  0.7F,   1.6F,   0.5F,  0.92F, 1.15F, 0.12F,  0.25F, 0.65F, 1,     0.1F},
  {0.07F,  0.04F,  0.022F, 0.02F,  0.56F, 0.35F, 0.18F, 0,      0.04F, 0.04F, 0.06F, 0.02F},
  {0.022F, 0.012F, 0.01F,  1.1F,   0.13F, 0.14F, 0.17F, 0.6F,   0.05F, 0.05F, 0.08F, 0.05F}}};
// clang-format on

}  // namespace

sim::Result<PassProgram> PassProgram::link(Pass pass) {
  constexpr std::array<Source, kPasses> kSources{kNebulaPass,   kStarPass, kPlanetPass,
                                                 kAsteroidPass, kHullPass, kSpritePass};
  const Source& source = kSources[static_cast<std::size_t>(pass)];
  const std::string shared = std::string(kShared) + source.varyings;
  auto program =
      Program::link(source.name, "#define PASSED out" + shared + kAttributes + source.vertex,
                    "#define PASSED in" + shared + "out vec4 colour;" + source.fragment);
  if (!program) return program.error();
  return PassProgram(std::move(*program));
}

PassProgram::PassProgram(Program program)
    : program_(std::move(program)),
      camera_(program_.uniform("camera")),
      lens_(program_.uniform("lens")),
      material_(program_.uniform("material")),
      sky_(program_.uniform("sky")) {
  program_.use();

  glUniform1f(program_.uniform("gain"), kNebulaScale);
}

void PassProgram::use(const Pane& pane, const sim::Tuning& level) const {
  const sim::Quat turn = pane.camera.orientation;
  const float tan_y = pane.camera.tan_half_fov_y;
  const Rect& area = pane.area;
  program_.use();
  glUniform4f(camera_, turn.x, turn.y, turn.z, turn.w);
  glUniform4f(lens_, tan_y * area.width / area.height, tan_y, area.width / 2, area.height / 2);

  const sim::Quat sky_turn = turn_between(kBandPole, sim::direction(level.sky_pole));
  const std::array<glm::vec4, 8> sky{{{sim::direction(level.sun_direction), 0},
                                      {level.sun_light, 0},
                                      {level.sky_haze, 0},
                                      {level.sky_colour, 0},
                                      {level.sky_other_colour, 0},
                                      {sky_turn.x, sky_turn.y, sky_turn.z, sky_turn.w},
                                      {sim::direction(level.planet_direction), level.planet_size},
                                      {level.planet_colour, level.planet_rings ? 1 : 0}}};
  glUniform4fv(sky_, sky.size(), &sky[0].x);
}

void PassProgram::set_material(std::size_t asteroid_kind) const {
  glUniform4fv(material_, 3, kMaterials[asteroid_kind].data());
}

}  // namespace kirkwood::client
