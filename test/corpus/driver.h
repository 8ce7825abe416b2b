/* What the corpus drivers share: workloads, a checksum and random numbers. */
#ifndef CORPUS_DRIVER_H
#define CORPUS_DRIVER_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t Checksum = 1, RandomState = 1;
static int Training;

static inline void addNumber(uint64_t Number) {
  Checksum = (Checksum ^ Number) * 0x100000001b3;
  Checksum ^= Checksum >> 29;
}

/* Cheap per byte, so that the time goes to the library under test. */
static inline void addBytes(const void *Data, size_t Size) {
  const unsigned char *Bytes = (const unsigned char *)Data;
  uint32_t Sum = 0;
  for (uint32_t I = 0; I < Size; ++I)
    Sum += Bytes[I] * (2 * I + 1);
  addNumber((uint64_t)Size << 32 | Sum);
}

static inline int printChecksum(void) {
  printf("checksum %016llx\n", (unsigned long long)Checksum);
  return 0;
}

static inline uint32_t nextRandom(void) {
  RandomState = RandomState * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(RandomState >> 32);
}

static inline int randomBelow(int Bound) { return (int)(nextRandom() % Bound); }

static inline void require(int Condition, const char *What) {
  if (!Condition) {
    fprintf(stderr, "failed: %s\n", What);
    exit(1);
  }
}

/* The argument "train" selects the second workload, which has other data. */
static inline void chooseWorkload(int Argc, char **Argv) {
  Training = Argc > 1;
  require(!Training || (Argc == 2 && !strcmp(Argv[1], "train")),
          "the only argument is 'train'");
  if (Training)
    RandomState = 0x5eed;
}

/* A parameter that differs between the workloads. */
static inline int pick(int Measured, int ForTraining) {
  return Training ? ForTraining : Measured;
}

static inline unsigned char *readWholeFile(const char *Path, int *Size) {
  FILE *File = fopen(Path, "rb");
  require(File != NULL, Path);
  fseek(File, 0, SEEK_END);
  *Size = (int)ftell(File);
  rewind(File);
  unsigned char *Bytes = (unsigned char *)malloc(*Size);
  require(Bytes && fread(Bytes, *Size, 1, File) == 1, Path);
  fclose(File);
  return Bytes;
}

/* An RGBA picture of gradients, rings and a little noise. */
static inline unsigned char *paintPicture(int Width, int Height) {
  unsigned char *Pixels = (unsigned char *)malloc((size_t)Width * Height * 4);
  unsigned char *Pixel = Pixels;
  for (int Y = 0; Y < Height; ++Y)
    for (int X = 0; X < Width; ++X) {
      *Pixel++ = (unsigned char)(X + nextRandom() % 4);
      *Pixel++ = (unsigned char)((X * X + Y * Y) / 256);
      *Pixel++ = (unsigned char)((X / 16 ^ Y / 16) * 24);
      *Pixel++ = (unsigned char)(255 - Y / 4);
    }
  return Pixels;
}

#endif
