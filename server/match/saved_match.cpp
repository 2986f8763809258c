#include "server/match/saved_match.hpp"

#include <utility>

#include "server/log.hpp"
#include "sim/base/text.hpp"

namespace kirkwood::server {
namespace {

class LoadedMatch final : public SavedMatch {
 public:
  explicit LoadedMatch(Resumption match) : match_(std::move(match)) {}

  const std::string& room() const override { return match_.room; }
  const sim::Rules& rules() const override { return match_.rules; }
  replays::Privacy privacy() const override { return match_.privacy; }
  std::uint64_t room_id() const override { return match_.room_id; }
  sim::Result<Resumption> load() override {
    std::vector<std::uint8_t> state = std::exchange(match_.state, {});  // too large to copy
    Resumption loaded = match_;
    loaded.state = std::move(state);
    return loaded;
  }
  void failed(std::string_view cause) noexcept override {
    log(LogLevel::Error, [&] {
      return "cannot resume room " + sim::in_quotes(match_.room) + ": " + std::string(cause);
    });
  }

 private:
  Resumption match_;
};

}  // namespace

std::shared_ptr<SavedMatch> saved_match_of(Resumption match) {
  return std::make_shared<LoadedMatch>(std::move(match));
}

}  // namespace kirkwood::server
