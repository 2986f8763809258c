#include "protocol/secure/noise.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace kirkwood::protocol {
namespace {

using Buffer = std::vector<std::uint8_t>;

void expect_transport(const nlohmann::json& messages, const Key& key) {
  ASSERT_FALSE(messages.empty());
  for (const nlohmann::json& message : messages) {
    const auto nonce = message.at("nonce").get<std::uint64_t>();
    const auto associated = message.at("associated").get<Buffer>();
    const auto payload = message.at("payload").get<Buffer>();
    const auto theirs = message.at("sealed").get<Buffer>();
    Buffer ours(payload.size() + kTagBytes);
    encrypt(key, nonce, associated, payload, ours.data());
    ASSERT_EQ(ours, theirs) << "nonce " << nonce;
    Buffer opened(payload.size());
    EXPECT_TRUE(decrypt(key, nonce, associated, theirs, opened.data())) << "nonce " << nonce;
    EXPECT_EQ(opened, payload) << "nonce " << nonce;
  }
}

/// With the same keys, each of our roles must read what the other end wrote there, and write the
/// same bytes as its counterpart.
void expect_both_roles_match(const nlohmann::json& transcript) {
  const auto bytes = [&](const char* name) { return transcript.at(name).get<Buffer>(); };
  const auto key = [&](const char* name) { return transcript.at(name).get<Key>(); };
  ASSERT_EQ(transcript.at("protocol_name").get<std::string>(), "Noise_NX_25519_ChaChaPoly_SHA256");
  const KeyPair client = KeyPair::from_secret(key("client_ephemeral"));
  const Buffer prologue = bytes("prologue");
  const Buffer greeting = bytes("greeting");
  Buffer first_message(client.public_key.begin(), client.public_key.end());
  std::ranges::copy(greeting, std::back_inserter(first_message));
  EXPECT_EQ(first_message, bytes("opening"));

  const NoiseOpening opening{prologue, client.public_key, greeting};
  const NoiseOutcome responder =
      noise_respond(opening, KeyPair::from_secret(key("server_static")),
                    KeyPair::from_secret(key("server_ephemeral")), bytes("answer"))
          .value_or(NoiseOutcome{});
  const NoiseOutcome initiator =
      noise_finish(opening, client, bytes("reply")).value_or(NoiseOutcome{});
  EXPECT_EQ(responder.bytes, bytes("reply"));
  EXPECT_EQ(initiator.bytes, bytes("answer"));
  EXPECT_EQ(initiator.server_key, key("server_key"));
  for (const NoiseOutcome* role : {&responder, &initiator}) {
    EXPECT_EQ(role->handshake_hash, key("handshake_hash"));
    expect_transport(transcript.at("from_client"), role->client_to_server);
    expect_transport(transcript.at("from_server"), role->server_to_client);
  }
}

TEST(Noise, BothRolesMatchAnIndependentImplementation) {
  for (const auto& [prologue, greeting, answer] :
       {std::array{"0", "0", "0"}, {"12", "0", "6"}, {"100", "33", "500"}}) {
    SCOPED_TRACE(testing::Message() << "sizes " << prologue << ' ' << greeting << ' ' << answer);
    const tests::ProgramResult result =
        tests::run_program({KIRKWOOD_NOISE_TRANSCRIPT, prologue, greeting, answer});
    ASSERT_EQ(result.exit_code, 0) << "this test needs python3-dissononce\n" << result.err;
    expect_both_roles_match(nlohmann::json::parse(result.out));
  }
}

TEST(Noise, AnyChangeToTheReplyOrThePrologueFailsTheHandshake) {
  const KeyPair client = KeyPair::generate();
  const NoiseOpening opening{bytes_of("offer"), client.public_key};
  const Buffer reply =
      noise_respond(opening, KeyPair::generate(), KeyPair::generate(), bytes_of("hi"))
          .value_or(NoiseOutcome{})
          .bytes;
  ASSERT_TRUE(noise_finish(opening, client, reply));
  EXPECT_FALSE(noise_finish({bytes_of("other"), client.public_key}, client, reply));
  for (std::size_t i = 0; i < reply.size(); ++i) {
    Buffer damaged = reply;
    damaged[i] ^= 0x80;
    EXPECT_FALSE(noise_finish(opening, client, damaged)) << i;
    EXPECT_FALSE(noise_finish(opening, client, Bytes(reply).first(i))) << i;
  }
}

TEST(Noise, AWeakKeyIsRefused) {
  for (const Key& weak : {Key{}, Key{1}}) {
    EXPECT_FALSE(noise_respond({{}, weak}, KeyPair::generate(), KeyPair::generate(), {}));
  }
}

}  // namespace
}  // namespace kirkwood::protocol
