/* Finds primes, runs RSA and computes with large integers in LibTomMath. */
#include "driver.h"
#include <tommath.h>

#define CHECK(Call) require((Call) == MP_OKAY, #Call)

static mp_int P, Q, Modulus, Public, Secret, A, B, C;

static void randomize(mp_int *Number, int Bytes) {
  static unsigned char Digits[1 << 15];
  for (int I = 0; I < Bytes; ++I)
    Digits[I] = nextRandom() | (I == 0);
  CHECK(mp_from_ubin(Number, Digits, Bytes));
}

static void addDecimal(const mp_int *Number) {
  static char Digits[1 << 14];
  CHECK(mp_to_radix(Number, Digits, sizeof Digits, NULL, 10));
  addBytes(Digits, strlen(Digits));
  CHECK(mp_read_radix(&C, Digits, 10));
}

static void findPrime(mp_int *Prime, int Bytes) {
  randomize(Prime, Bytes);
  CHECK(mp_prime_next_prime(Prime, 8, MP_NO));
}

static void runRsa(int Bytes) {
  findPrime(&P, Bytes);
  findPrime(&Q, Bytes);
  CHECK(mp_mul(&P, &Q, &Modulus));
  CHECK(mp_decr(&P));
  CHECK(mp_decr(&Q));
  CHECK(mp_lcm(&P, &Q, &A));
  mp_set(&Public, 65537);
  CHECK(mp_invmod(&Public, &A, &Secret));
  randomize(&A, Bytes);
  CHECK(mp_exptmod(&A, &Public, &Modulus, &B));
  addDecimal(&B);
  CHECK(mp_exptmod(&B, &Secret, &Modulus, &B));
  require(mp_cmp(&A, &B) == MP_EQ, "decryption");
}

static void multiplyAndDivide(int Bytes) {
  randomize(&A, Bytes);
  randomize(&B, Bytes * 2 / 3);
  CHECK(mp_mul(&A, &B, &P));
  CHECK(mp_div(&P, &B, &Q, NULL));
  require(mp_cmp(&A, &Q) == MP_EQ, "division");
  CHECK(mp_sqr(&B, &P));
  CHECK(mp_sqrt(&P, &Q));
  require(mp_cmp(&B, &Q) == MP_EQ, "square root");
  if (Bytes < 2500) {
    CHECK(mp_gcd(&A, &B, &Q));
    addDecimal(&Q);
    addDecimal(&A);
  }
}

/* Keeps the primality tests the same in every run. */
static mp_err fillRandom(void *Out, size_t Size) {
  while (Size--)
    ((unsigned char *)Out)[Size] = nextRandom();
  return MP_OKAY;
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  mp_rand_source(fillRandom);
  CHECK(mp_init_multi(&P, &Q, &Modulus, &Public, &Secret, &A, &B, &C, NULL));
  for (int Bytes = 16; Bytes <= pick(96, 80); Bytes += pick(8, 7))
    runRsa(Bytes);
  for (int Bytes = 30; Bytes < pick(7000, 5000); Bytes += Bytes / 4)
    multiplyAndDivide(Bytes);
  return printChecksum();
}
