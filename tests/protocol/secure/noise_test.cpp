#include "protocol/secure/noise.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "tests/support/temp_folder.hpp"

namespace kirkwood::protocol {
namespace {

using Buffer = std::vector<std::uint8_t>;

Buffer from_hex(const std::string& digits) {
  Buffer bytes;
  for (std::size_t i = 0; i < digits.size(); i += 2) {
    bytes.push_back(std::stoi(digits.substr(i, 2), nullptr, 16));
  }
  return bytes;
}

KeyPair pair_from_hex(const std::string& digits) {
  const std::optional<Key> secret = parse_key(digits);
  EXPECT_TRUE(secret);
  return KeyPair::from_secret(secret.value_or(Key{}));
}

/// The messages after the handshake take turns, the client's first.
void expect_transport(const nlohmann::json& messages, const NoiseOutcome& keys) {
  ASSERT_GE(messages.size(), 6U);
  for (std::size_t i = 2; i < messages.size(); ++i) {
    const Key& key = i % 2 == 0 ? keys.client_to_server : keys.server_to_client;
    const Buffer payload = from_hex(messages[i].at("payload"));
    const Buffer expected = from_hex(messages[i].at("ciphertext"));
    Buffer sealed(payload.size() + kTagBytes);
    encrypt(key, i / 2 - 1, {}, payload, sealed.data());
    EXPECT_EQ(sealed, expected) << "message " << i;
    Buffer opened(expected.size() - kTagBytes);
    EXPECT_TRUE(decrypt(key, i / 2 - 1, {}, expected, opened.data()));
    EXPECT_EQ(opened, payload) << "message " << i;
  }
}

TEST(Noise, BothRolesMatchThePublishedVector) {
  const char* path = std::getenv("KIRKWOOD_NOISE_VECTOR");
  if (path == nullptr || !std::filesystem::exists(path)) {
    GTEST_SKIP() << "KIRKWOOD_NOISE_VECTOR names no file with the published test vector";
  }
  const nlohmann::json vector = nlohmann::json::parse(tests::read_file(path)).at("vectors").at(0);
  ASSERT_EQ(vector.at("protocol_name").get<std::string>(), "Noise_NX_25519_ChaChaPoly_SHA256");
  const nlohmann::json& messages = vector.at("messages");
  const KeyPair client = pair_from_hex(vector.at("init_ephemeral"));
  const KeyPair server = pair_from_hex(vector.at("resp_static"));
  const Buffer prologue = from_hex(vector.at("init_prologue"));
  const Buffer greeting = from_hex(messages.at(0).at("payload"));
  const Buffer answer = from_hex(messages.at(1).at("payload"));
  const Buffer reply = from_hex(messages.at(1).at("ciphertext"));
  EXPECT_EQ(from_hex(key_text(client.public_key) + messages[0].at("payload").get<std::string>()),
            from_hex(messages[0].at("ciphertext")));

  const NoiseOpening opening{prologue, client.public_key, greeting};
  const NoiseOutcome responder =
      noise_respond(opening, server, pair_from_hex(vector.at("resp_ephemeral")), answer)
          .value_or(NoiseOutcome{});
  const NoiseOutcome initiator = noise_finish(opening, client, reply).value_or(NoiseOutcome{});
  EXPECT_EQ(responder.bytes, reply);
  EXPECT_EQ(initiator.bytes, answer);
  EXPECT_EQ(initiator.server_key, server.public_key);
  for (const NoiseOutcome* role : {&responder, &initiator}) {
    EXPECT_EQ(key_text(role->handshake_hash), vector.at("handshake_hash").get<std::string>());
    expect_transport(messages, *role);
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
