#include "sim/physics/contact_list.hpp"

#include <cstring>
#include <numeric>

#include "sim/base/assert.hpp"
#include "sim/base/huge_pages.hpp"

namespace kirkwood::sim {
namespace {

/// Up to this many are sorted by comparison alone.
constexpr std::size_t kFewContacts = 32;

}  // namespace

ContactList::ContactList(std::size_t capacity, JobSystem* jobs)
    : jobs_(jobs),
      counts_(part_count(jobs)),
      found_(large_array<Contact>(capacity)),
      sorted_(large_array<Contact>(capacity)),
      bucket_ends_(large_array<std::uint32_t>(capacity / 2 + 2)) {
  KIRKWOOD_ASSERT(capacity > 0);
}

bool ContactList::fill(FunctionRef<std::size_t(Part, std::span<Contact>)> find) {
  in_parts(jobs_, [&](Part part) { counts_[part.index] = find(part, part.of(scratch())); });
  size_ = 0;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    const std::span<Contact> own = Part{i, counts_.size()}.of(scratch());
    if (counts_[i] > own.size()) return false;
    if (i > 0) std::memmove(found_.data() + size_, own.data(), counts_[i] * sizeof(Contact));
    size_ += counts_[i];
  }
  return true;
}

bool ContactList::fill_alone(FunctionRef<std::size_t(std::span<Contact>)> find) {
  size_ = find(found_);
  return size_ <= found_.size();
}

std::span<const Contact> ContactList::sorted(Slot extent) {
  std::span contacts = scratch().first(size_);
  if (size_ <= kFewContacts) {
    std::sort(contacts.begin(), contacts.end());
  } else {
    contacts = sort_by_buckets(extent);
  }
  return {contacts.begin(), std::unique(contacts.begin(), contacts.end())};
}

// A counting sort by the lower slot's high bits leaves only a contact or two in each bucket.
std::span<Contact> ContactList::sort_by_buckets(Slot extent) {
  const std::span<const Contact> contacts = scratch().first(size_);
  unsigned shift = 0;
  while ((extent >> shift) >= std::min(2 * size_, bucket_ends_.size() - 1)) ++shift;
  const auto ends = std::span(bucket_ends_).first((extent >> shift) + 2);
  std::fill(ends.begin(), ends.end(), 0);
  for (const Contact contact : contacts) ++ends[(contact.low() >> shift) + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  for (const Contact contact : contacts) sorted_[ends[contact.low() >> shift]++] = contact;

  Contact* const first = sorted_.data();
  for (std::size_t i = 1; i < size_; ++i) {
    if (!(first[i] < first[i - 1])) continue;
    const Slot bucket = first[i].low() >> shift;
    i = ends[bucket];
    std::sort(first + (bucket > 0 ? ends[bucket - 1] : 0), first + i);
  }
  return {first, size_};
}

}  // namespace kirkwood::sim
