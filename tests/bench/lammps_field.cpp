#include "tests/bench/lammps_field.hpp"

#include <fstream>
#include <numbers>
#include <stdexcept>

#include "tests/support/process.hpp"

namespace kirkwood::tests {
namespace {

// A neighbour skin of 8 to 12 m is the fastest. The last run only counts the contacts.
constexpr const char* kLammpsScript = R"lmp(units si
atom_style sphere
newton off
comm_modify vel yes
read_data ${folder}/field.data
pair_style gran/hooke 1.0e6 0 0 0 0 0
pair_coeff * *
neighbor 10 bin
neigh_modify delay 0 every 1 check yes
fix motion all nve/sphere
timestep $(1/60)
run ${steps}
compute each all contact/atom
compute contacts all reduce sum c_each
thermo_style custom c_contacts
run 0
print "Contacts $(c_contacts) in all"
)lmp";

double number_after(const std::string& text, const std::string& words) {
  const std::size_t place = text.find(words);
  if (place == std::string::npos) throw std::runtime_error("LAMMPS failed: " + text);
  return std::stod(text.substr(place + words.size()));
}

}  // namespace

LammpsField::LammpsField(const sim::World& world) {
  write_file(folder_ / "field.in", kLammpsScript);
  const sim::Asteroids& asteroids = world.asteroids;
  const sim::Vec3 size_m = world.space().size_m;
  std::ofstream data(folder_ / "field.data");
  data.precision(9);
  data << "Asteroids\n\n" << asteroids.count() << " atoms\n1 atom types\n";
  data << "0 " << size_m.x << " xlo xhi\n0 " << size_m.y << " ylo yhi\n0 " << size_m.z
       << " zlo zhi\n";
  const auto write = [&](sim::Vec3 v) { data << ' ' << v.x << ' ' << v.y << ' ' << v.z; };
  data << "\nAtoms\n\n";
  for (const sim::Slot slot : asteroids.live()) {
    const double diameter_m = 2.0 * asteroids.radius_m[slot];
    const double volume_m3 = std::numbers::pi / 6 * diameter_m * diameter_m * diameter_m;
    data << slot + 1 << " 1 " << diameter_m << ' ' << asteroids.mass_kg[slot] / volume_m3;
    write(sim::Vec3(asteroids.position[slot]) * world.space().metres_per_unit);
    data << '\n';
  }
  data << "\nVelocities\n\n";
  for (const sim::Slot slot : asteroids.live()) {
    data << slot + 1;
    write(asteroids.velocity[slot]);
    write(asteroids.spin[slot]);
    data << '\n';
  }
}

double LammpsField::step_ms(int steps) const {
  const ProgramResult result =
      run_program({"lmp", "-in", folder_ / "field.in", "-log", "none", "-var", "folder",
                   folder_.path(), "-var", "steps", std::to_string(steps)},
                  {"OMP_NUM_THREADS=1"});
  const std::string output = result.out + result.err;
  if (number_after(output, "\nContacts ") == 0)
    throw std::runtime_error("nothing collided in LAMMPS");
  return 1000 * number_after(output, "Loop time of ") / steps;
}

}  // namespace kirkwood::tests
