/* Ten primitives, each for about as long. */
#include "../corpus/driver.h"

#include <sodium.h>

static unsigned char Message[16384], Out[sizeof Message + 64], Key[64], Nonce[32];

#define REPEAT(Times, Call)                                                    \
  for (int Turn = 0; Turn < (Times); ++Turn) {                                 \
    require((Call) == 0, #Call);                                               \
    addBytes(Out, 32);                                                         \
    memcpy(Message, Out, 32);                                                  \
  }

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  /* Without sodium_init, each primitive keeps its portable version. */
  size_t Size = pick(sizeof Message, 9000);
  for (size_t I = 0; I < Size; ++I)
    Message[I] = Key[I % 32] = Nonce[I % 31] = nextRandom();
  unsigned char Public[32], Secret[64];
  crypto_sign_seed_keypair(Public, Secret, Key);

  REPEAT(4000, crypto_stream_chacha20_xor(Out, Message, Size, Nonce, Key))
  REPEAT(4000, crypto_stream_salsa20_xor(Out, Message, Size, Nonce, Key))
  REPEAT(15000, crypto_onetimeauth(Out, Message, Size, Key))
  REPEAT(3000, crypto_hash_sha256(Out, Message, Size))
  REPEAT(4000, crypto_hash_sha512(Out, Message, Size))
  REPEAT(7000, crypto_generichash(Out, 32, Message, Size, Key, 32))
  REPEAT(15000, crypto_shorthash_siphashx24(Out, Message, Size, Key))
  REPEAT(3000, crypto_scalarmult(Out, Message, Public))
  REPEAT(1500, crypto_sign_detached(Out, NULL, Message, 64, Secret) ||
                   crypto_sign_verify_detached(Out, Message, 64, Public))
  REPEAT(20, crypto_pwhash(Out, 32, (char *)Message, 32, Nonce, 3, 4 << 20,
                           crypto_pwhash_ALG_ARGON2ID13))
  return printChecksum();
}
