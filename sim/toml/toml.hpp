#pragma once

// The one way in to toml++, for the few sources that read a file which people edit.

// On some faulty text, such as `[=a]`, toml++ breaks its own assertions just before it reports the
// fault. Where it is header-only they would abort, or with NDEBUG become false assumptions.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

#include <optional>

#include "sim/toml/source_text.hpp"

namespace kirkwood::sim {

/// Names a common mistake in a line that is not valid TOML, such as a word processor's quotes. It
/// is in brackets after a space, or empty.
const char* syntax_hint(std::string_view line);

/// Takes a file's bytes as people save them; see `source_text`.
Result<toml::table, FileFault> parse_toml(std::string_view bytes,
                                          std::size_t max_bytes = kMaxTomlFileBytes);

/// An integer or a float. None for anything else.
std::optional<double> number_in(const toml::node& node);

}  // namespace kirkwood::sim
