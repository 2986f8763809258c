#!/usr/bin/python3
"""Prints a Noise conversation, as JSON, between two ends that share no code
with Kirkwood. Both are dissononce's.

Usage: noise_transcript.py PROLOGUE_BYTES GREETING_BYTES ANSWER_BYTES

The sizes are those of the prologue and of the two handshake payloads. They
also seed the keys and the contents, so a failure can be repeated.
"""

import json
import random
import sys

from dissononce.cipher.chachapoly import ChaChaPolyCipher
from dissononce.dh.x25519.private import PrivateKey
from dissononce.dh.x25519.x25519 import X25519DH
from dissononce.extras.dh.dangerous.dh_nogen import NoGenDH
from dissononce.hash.sha256 import SHA256Hash
from dissononce.processing.handshakepatterns.interactive.NX import (
    NXHandshakePattern,
)
from dissononce.processing.impl.cipherstate import CipherState
from dissononce.processing.impl.handshakestate import HandshakeState
from dissononce.processing.impl.symmetricstate import SymmetricState

# The nonce, the associated data's size and the payload's size of each
# transport message. The large nonces show the order of a nonce's bytes.
TRANSPORT = [(0, 0, 0), (1, 0, 1), (2, 9, 64), (0x0102030405060708, 13, 1200)]


def new_end(ephemeral_secret: bytes) -> HandshakeState:
    state = SymmetricState(CipherState(ChaChaPolyCipher()), SHA256Hash())
    keys = NoGenDH(X25519DH(), PrivateKey(ephemeral_secret))
    return HandshakeState(state, keys)


def transport(
    sender: CipherState, source: random.Random
) -> list[dict[str, object]]:
    messages: list[dict[str, object]] = []
    for nonce, associated_bytes, payload_bytes in TRANSPORT:
        associated = source.randbytes(associated_bytes)
        payload = source.randbytes(payload_bytes)
        sender.set_nonce(nonce)
        messages.append({
            "nonce": nonce,
            "associated": associated,
            "payload": payload,
            "sealed": sender.encrypt_with_ad(associated, payload),
        })
    return messages


def converse(sizes: list[int]) -> dict[str, object]:
    source = random.Random(str(sizes))
    prologue, greeting, answer = map(source.randbytes, sizes)
    client_ephemeral = source.randbytes(32)
    server_ephemeral = source.randbytes(32)
    server_static = source.randbytes(32)

    client = new_end(client_ephemeral)
    client.initialize(NXHandshakePattern(), True, prologue)
    server = new_end(server_ephemeral)
    server_keys = X25519DH().generate_keypair(PrivateKey(server_static))
    server.initialize(NXHandshakePattern(), False, prologue, s=server_keys)

    opening, reply = bytearray(), bytearray()
    client.write_message(greeting, opening)
    server.read_message(bytes(opening), bytearray())
    _, from_server = server.write_message(answer, reply)
    from_client, _ = client.read_message(bytes(reply), bytearray())
    return {
        "protocol_name": client.protocol_name,
        "client_ephemeral": client_ephemeral,
        "server_ephemeral": server_ephemeral,
        "server_static": server_static,
        "server_key": client.rs.data,
        "prologue": prologue,
        "greeting": greeting,
        "answer": answer,
        "opening": opening,
        "reply": reply,
        "handshake_hash": client.symmetricstate.get_handshake_hash(),
        "from_client": transport(from_client, source),
        "from_server": transport(from_server, source),
    }


if __name__ == "__main__":
    # Bytes are printed as arrays of numbers.
    print(json.dumps(converse(list(map(int, sys.argv[1:]))), default=list))
