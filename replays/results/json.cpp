#include "replays/results/json.hpp"

#include "replays/analysis/words.hpp"

namespace kirkwood::replays {
namespace {

Json json_of_key(const std::optional<PublicKey>& key) {
  return key ? Json(protocol::key_text(*key)) : Json();
}

Json json_of_id(const std::optional<protocol::PlayerId>& id) {
  return id ? Json(id->text()) : Json();
}

Json json_of_teams(const Round& round) {
  Json teams = Json::array();
  if (!round.team_scores) return teams;
  for (const sim::Team team : {sim::Team::Blue, sim::Team::Orange}) {
    std::uint64_t kills = 0;
    std::uint64_t deaths = 0;
    for (const RoundPlayer& player : round.players) {
      kills += player.team == team ? player.kills : 0;
      deaths += player.team == team ? player.deaths : 0;
    }
    teams.push_back({{"team", word_for(team)},
                     {"score", (*round.team_scores)[team == sim::Team::Blue ? 0 : 1]},
                     {"kills", kills},
                     {"deaths", deaths}});
  }
  return teams;
}

}  // namespace

Json json_of_moment(const std::optional<Moment>& moment) {
  return moment ? Json(moment_text(*moment)) : Json();
}

Json json_of_provenance(const Provenance& provenance) {
  return {{"stock_rules", provenance.has_stock_rules},
          {"signed_by", json_of_key(provenance.signed_by)},
          {"started", json_of_moment(provenance.started)}};
}

Json json_of_player(const PlayerSummary& player) {
  Json json = {{"seat", player.seat},   {"name", player.name},   {"bot", player.bot},
               {"score", player.score}, {"kills", player.kills}, {"deaths", player.deaths}};
  if (player.left_at_tick) json["left_at_tick"] = *player.left_at_tick;
  json["player_id"] = json_of_id(player.id);
  json["pilot"] = word_for(player.pilot);
  json["guest"] = player.is_guest;
  return json;
}

Json json_of_round(const Round& round) {
  Json players = Json::array();
  for (const RoundPlayer& player : round.players) {
    players.push_back(json_of_player(player));
    players.back().update(
        Json{{"team", word_for(player.team)}, {"shots", player.shots}, {"hits", player.hits}});
  }
  return {{"round", round.number},
          {"level_name", round.level_name},
          {"first_tick", round.first_tick},
          {"last_tick", round.last_tick},
          {"finished", round.outcome.has_value()},
          {"outcome", round.outcome ? Json(word_for(*round.outcome)) : Json()},
          {"winner", round.winner_seat ? Json(round.winner) : Json()},
          {"winner_seat", round.winner_seat ? Json(*round.winner_seat) : Json()},
          {"winning_team", word_for(round.winning_team)},
          {"play_ticks", round.play_ticks},
          {"medal", word_for(round.medal)},
          {"teams", json_of_teams(round)},
          {"players", std::move(players)}};
}

Json json_of_result(const RoundResult& result) {
  Json json = json_of_round(result.round);
  json.update(Json{{"id", result.round.outcome ? Json(hash_text(result.id)) : Json()},
                   {"room", result.room},
                   {"ended", result.round.outcome ? json_of_moment(result.ended) : Json()},
                   {"mode", sim::mode_name(result.mode)},
                   {"difficulty", word_for(result.difficulty)},
                   {"stock_rules", result.has_stock_rules},
                   {"signed_by", json_of_key(result.signed_by)}});
  return json;
}

Json json_of_standing(const Standing& standing) {
  return {{"place", standing.place},
          {"player_id", json_of_id(standing.id)},
          {"name", standing.name},
          {"pilot", word_for(standing.pilot)},
          {"rounds", standing.rounds},
          {"wins", standing.wins},
          {"kills", standing.kills},
          {"deaths", standing.deaths},
          {"rating", standing.rating ? Json(*standing.rating) : Json()}};
}

Json json_of_run(const RoundResult& result, std::size_t place) {
  Json players = Json::array();
  for (const RoundPlayer& player : result.round.players) players.push_back(json_of_player(player));
  return {{"place", place},
          {"level", result.stock_level},
          {"level_name", result.round.level_name},
          {"difficulty", word_for(result.difficulty)},
          {"together", RecordKind::of(result).together},
          {"rules_version", result.rules_version},
          {"cleared", result.is_cleared()},
          {"play_ticks", result.round.play_ticks},
          {"medal", word_for(result.round.medal)},
          {"players", std::move(players)},
          {"id", hash_text(result.id)},
          {"ended", json_of_moment(result.ended)}};
}

}  // namespace kirkwood::replays
