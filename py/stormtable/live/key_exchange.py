"""Diffie-Hellman, by which a newcomer and the table agree on a key that no other guest can learn.

Everyone who has the invitation can read what is sealed with its key, so a seat's key cannot travel
under that one. The browser's own key exchange is missing on a page at `http://`.
"""

import re
from functools import lru_cache
from hashlib import sha256

from stormtable.rules.errors import Malformed

PRIME = int(
    "ffffffffffffffffc90fdaa22168c234c4c6628b80dc1cd129024e088a67cc74"
    "020bbea63b139b22514a08798e3404ddef9519b3cd3a431b302b0a6df25f1437"
    "4fe1356d6d51c245e485b576625e7ec6f44c42e9a637ed6b0bff5cb6f406b7ed"
    "ee386bfb5a899fa5ae9f24117c4b1fe649286651ece45b3dc2007cb8a163bf05"
    "98da48361c55d39a69163fa8fd24cf5f83655d23dca3ad961c62f356208552bb"
    "9ed529077096966d670c354e4abc9804f1746c08ca18217c32905e462e36ce3b"
    "e39e772c180e86039b2783a2ec07a28fb5c55df06f4c52c9de2bcbf695581718"
    "3995497cea956ae515d2261898fa051015728e5a8aacaa68ffffffffffffffff",
    16,
)
"""Group 14 of RFC 3526. It is a safe prime, so only 1 and -1 are weak public keys."""
_GENERATOR = 2


@lru_cache(maxsize=4)
def public_key(secret: str) -> str:
    """`secret` is 32 random bytes. All keys are in hexadecimal."""
    return f"{pow(_GENERATOR, int(secret, 16), PRIME):0512x}"


@lru_cache(maxsize=64)
def shared_key(secret: str, their_public_key: str) -> str:
    is_a_number = re.fullmatch(r"[0-9a-f]{512}", their_public_key)
    if not (is_a_number and 1 < int(their_public_key, 16) < PRIME - 1):
        raise Malformed("That is no public key.")
    shared = pow(int(their_public_key, 16), int(secret, 16), PRIME)
    return sha256(b"stormtable newcomer" + shared.to_bytes(256)).hexdigest()


def fingerprint(public: str) -> str:
    return sha256(public.encode()).hexdigest()
