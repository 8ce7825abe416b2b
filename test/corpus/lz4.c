/* Compresses and restores blocks and streams with LZ4, fast and thorough. */
#include "samples.h"
#include <lz4.h>
#include <lz4hc.h>

enum { Capacity = 1 << 21 };
static char Packed[Capacity], Restored[Capacity];

static void restore(const char *Data, int Size, int PackedSize) {
  addNumber(PackedSize);
  require(LZ4_decompress_safe(Packed, Restored, PackedSize, Size) == Size &&
              !memcmp(Data, Restored, Size),
          "round trip");
  addNumber(LZ4_decompress_safe_partial(Packed, Restored, PackedSize, Size / 3, Size));
}

static void stream(const char *Data, int Size, int Step) {
  LZ4_stream_t *Coder = LZ4_createStream();
  LZ4_streamDecode_t *Decoder = LZ4_createStreamDecode();
  for (int At = 0; At + Step <= Size; At += Step) {
    int PackedSize = LZ4_compress_fast_continue(Coder, Data + At, Packed, Step, Capacity, 1);
    addBytes(Packed, PackedSize);
    require(LZ4_decompress_safe_continue(Decoder, Packed, Restored + At, PackedSize, Step) == Step,
            "stream");
  }
  LZ4_freeStream(Coder);
  LZ4_freeStreamDecode(Decoder);
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  int Size = pick(1000000, 600000);
  const char *Data = (const char *)mixedData(Size);
  for (int Round = 1; Round <= 15; ++Round) {
    restore(Data, Size, LZ4_compress_fast(Data, Packed, Size, Capacity, 1 + Round % 4));
    for (int At = 0, Step = 3000 * Round; At + Step <= Size; At += Step)
      restore(Data + At, Step, LZ4_compress_default(Data + At, Packed, Step, Capacity));
    stream(Data, Size, pick(2000, 900) * Round);
  }
  for (int Level = 3; Level <= 12; Level += pick(3, 4))
    restore(Data, Size / 2, LZ4_compress_HC(Data, Packed, Size / 2, Capacity, Level));
  return printChecksum();
}
