#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace kirkwood::tests {

/// By engine, then by asteroids: the mean tick in milliseconds.
using Costs = std::map<std::string, std::map<double, double>>;

/// An SVG with logarithmic axes, from 1,000 to 1,000,000 asteroids.
void write_plot(const Costs& costs, const std::filesystem::path& file);

}  // namespace kirkwood::tests
