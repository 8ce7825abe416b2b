/* Ciphers, hashes and curves in portable C, each for about as long. */
#include "../corpus/driver.h"

#include <bearssl.h>

static unsigned char Data[8192], Key[32];

static void encrypt(const br_block_cbcenc_class *Cipher, int Times) {
  union {
    br_aes_gen_cbcenc_keys Aes;
    br_des_gen_cbcenc_keys Des;
  } Keys;
  unsigned char Chain[16] = {0};
  Cipher->init(&Keys.Aes.vtable, Key, 24);
  while (Times--)
    Cipher->run(&Keys.Aes.vtable, Chain, Data, sizeof Data);
}

static void hash(const br_hash_class *Hash, int Times) {
  br_hash_compat_context Context;
  while (Times--) {
    Hash->init(&Context.vtable);
    Hash->update(&Context.vtable, Data, pick(sizeof Data, 5000));
    Hash->out(&Context.vtable, Data);
  }
}

static void multiply(const br_ec_impl *Code, int Curve, int Times) {
  while (Times--)
    require(Code->mulgen(Data, Data + 1, 31, Curve) > 0, "a point");
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  for (size_t I = 0; I < sizeof Data; ++I)
    Data[I] = Key[I % sizeof Key] = nextRandom();
  encrypt(&br_aes_big_cbcenc_vtable, 4000);
  encrypt(&br_aes_ct64_cbcenc_vtable, 500);
  encrypt(&br_des_tab_cbcenc_vtable, 500);
  hash(&br_md5_vtable, 8000);
  hash(&br_sha1_vtable, 8000);
  for (int Turn = 0; Turn < 8000; ++Turn)
    br_ghash_ctmul64(Key, Data, Data, sizeof Data);
  addBytes(Key, sizeof Key);
  hash(&br_sha256_vtable, 4000);
  hash(&br_sha512_vtable, 5000);
  for (int Turn = 0; Turn < 6000; ++Turn)
    br_poly1305_ctmulq_run(Key, Key, Data, sizeof Data, Key, 0, Key, br_chacha20_ct_run, 1);
  multiply(&br_ec_c25519_m31, BR_EC_curve25519, 600);
  multiply(&br_ec_p256_m31, BR_EC_secp256r1, 600);
  multiply(&br_ec_prime_i31, BR_EC_secp384r1, 80);
  addBytes(Data, sizeof Data);
  return printChecksum();
}
