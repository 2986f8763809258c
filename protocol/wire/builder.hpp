#pragma once

// Helpers around FlatBuffers: a builder that can be used again without allocating, and the reading
// of buffers from outside, in which any field may be absent.

#include <flatbuffers/flatbuffers.h>

#include <algorithm>
#include <optional>
#include <string>

#include "protocol/net/address.hpp"
#include "sim/base/text.hpp"

namespace kirkwood::protocol {

/// A FlatBufferBuilder that allocates when it is made, and then never for messages that fit.
class Builder : public flatbuffers::FlatBufferBuilder {
 public:
  explicit Builder(std::size_t bytes = 8192) : flatbuffers::FlatBufferBuilder(bytes) {
    PushElement<std::uint8_t>(0);  // The base class allocates on first use.
    Clear();
  }

  /// Valid until `Clear`.
  template <class Root>
  Bytes finish(flatbuffers::Offset<Root> root) {
    Finish(root);
    return {GetBufferPointer(), GetSize()};
  }

  /// An empty list is left out, which saves its offset and its size.
  template <class Struct>
  flatbuffers::Offset<flatbuffers::Vector<const Struct*>> structs(std::span<const Struct> items) {
    if (items.empty()) return 0;
    return CreateVectorOfStructs(items.data(), items.size());
  }

  template <class Number>
  flatbuffers::Offset<flatbuffers::Vector<Number>> numbers(std::span<const Number> items) {
    if (items.empty()) return 0;
    return CreateVector(items.data(), items.size());
  }

  flatbuffers::Offset<flatbuffers::String> text(std::string_view view) {
    return CreateString(view.data(), view.size());
  }
};

/// The root of a buffer from outside, or null if it is malformed. `bytes` must be 8-aligned.
template <class Root>
const Root* verified_root(Bytes bytes) {
  flatbuffers::Verifier verifier(bytes.data(), bytes.size(), /*max_depth=*/8, /*max_tables=*/1024);
  if (bytes.size() < 8 || !verifier.VerifyBuffer<Root>(nullptr)) return nullptr;
  return flatbuffers::GetRoot<Root>(bytes.data());
}

/// The items of a list that may be absent. A verified list is 4-aligned, as all our structs are.
template <class Item>
auto items_of(const flatbuffers::Vector<Item>* list) {
  using Element = const std::remove_pointer_t<Item>;
  static_assert(alignof(Element) <= 4);
  if (list == nullptr) return std::span<Element>();
  return std::span(reinterpret_cast<Element*>(list->Data()), list->size());
}

/// None unless the list has just the array's size.
template <class Array>
std::optional<Array> exactly(const flatbuffers::Vector<std::uint8_t>* list) {
  Array array{};
  if (list == nullptr || list->size() != array.size()) return std::nullopt;
  std::copy_n(list->data(), array.size(), array.begin());
  return array;
}

/// A generated table as its base, whose fields can be read by number.
template <class Generated>
const flatbuffers::Table& fields_of(const Generated& table) {
  return reinterpret_cast<const flatbuffers::Table&>(table);
}

inline std::string_view text_of(const flatbuffers::String* text) {
  return text == nullptr ? std::string_view() : std::string_view(text->c_str(), text->size());
}

/// Text from outside, cut to `most_bytes` and made safe to show.
inline std::string plain_text(const flatbuffers::String* text, std::size_t most_bytes) {
  return sim::to_plain_text(text_of(text).substr(0, most_bytes));
}

}  // namespace kirkwood::protocol
