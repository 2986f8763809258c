#include "server/room/players.hpp"

#include "server/names.hpp"

namespace kirkwood::server {

void Players::restore(std::vector<PlayerRecord> records) {
  for (PlayerRecord& each : records) {
    if (by_id_.contains(each.id)) continue;
    const PlayerRecord& record = add(std::move(each));
    for (const PlayerRecord::UsedName& name : record.names) {
      Holder& holder = holders_[name_hash(name.given)];
      if (name.used >= holder.used) holder = {record.id, name.used};
    }
  }
}

PlayerRecord& Players::add(PlayerRecord record) {
  if (records_.size() == kMaxKnownPlayers) forget(PlayerId(records_.front().id));
  // Both allocations come before either container changes.
  std::list<PlayerRecord> added;
  added.push_back(std::move(record));
  by_id_.emplace(added.front().id, added.begin());
  records_.splice(records_.end(), added);
  return records_.back();
}

const PlayerRecord* Players::find(const Person& person) const {
  for (const PlayerId& id : {person.id, Person::id_of(person.token)}) {
    if (const auto found = by_id_.find(id); found != by_id_.end()) return &*found->second;
  }
  return nullptr;
}

std::optional<WallTime> Players::known_since(const Person& person) const {
  const PlayerRecord* record = find(person);
  return record != nullptr ? std::optional(record->first_seen) : std::nullopt;
}

sim::Name Players::name_for(const Person& person, const PlayerRecord& record,
                            const std::string& asked, InUse in_use, WallTime now) const {
  const auto is_taken = [&](std::size_t hash) {
    const auto found = holders_.find(hash);
    return in_use(hash) || (found != holders_.end() && !person.is(found->second.id) &&
                            now - found->second.used < kNameHold);
  };
  // Whoever got a number before gets the same one again.
  if (is_taken(name_hash(asked))) {
    for (const PlayerRecord::UsedName& name : record.names) {
      if (name.asked == asked && !is_taken(name_hash(name.given)))
        return sim::Name::from(name.given);
    }
  }
  return distinct_name(sim::Name::from(asked), is_taken);
}

void Players::release(const PlayerId& id, const PlayerRecord::UsedName& name) {
  const auto found = holders_.find(name_hash(name.given));
  if (found != holders_.end() && found->second.id == id) holders_.erase(found);
}

void Players::note_name(PlayerRecord& record, PlayerRecord::UsedName name) {
  const std::size_t hash = name_hash(name.given);
  const Holder holder{record.id, name.used};
  std::erase_if(record.names, [&](const auto& each) { return name_hash(each.given) == hash; });
  if (record.names.size() >= kMaxNamesOfAPlayer) {
    release(record.id, record.names.back());
    record.names.pop_back();
  }
  record.names.insert(record.names.begin(), std::move(name));
  holders_[hash] = holder;
}

std::vector<sim::Name> Players::arrive(const Person& person, std::span<const std::string> asked,
                                       InUse in_use, WallTime now) {
  const auto known = by_id_.find(person.id);
  if (known != by_id_.end()) records_.splice(records_.end(), records_, known->second);
  PlayerRecord& record =
      known != by_id_.end()
          ? records_.back()
          : add({.id = person.id, .first_seen = known_since(person).value_or(now)});
  record.last_seen = now;

  std::vector<sim::Name> names;
  const auto in_use_now = [&](std::size_t hash) {
    return in_use(hash) || std::ranges::any_of(names, [&](const sim::Name& name) {
             return name_hash(name.view()) == hash;
           });
  };
  for (const std::string& typed : asked) {
    const std::string wanted = name_key(typed).empty() ? "Player" : typed;
    names.push_back(name_for(person, record, wanted, in_use_now, now));
    note_name(record, {wanted, std::string(names.back().view()), now});
  }
  store_.save(record);
  return names;
}

bool Players::forget(const PlayerId& id) {
  const auto found = by_id_.find(id);
  if (found == by_id_.end()) return false;
  for (const PlayerRecord::UsedName& name : found->second->names) release(id, name);
  records_.erase(found->second);
  by_id_.erase(found);
  return true;
}

}  // namespace kirkwood::server
