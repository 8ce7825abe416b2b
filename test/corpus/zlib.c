/* Deflates and inflates streams with zlib, at each level and strategy. */
#include "samples.h"
#include <zlib.h>

enum { Capacity = 1 << 20 };
static unsigned char Packed[Capacity], Restored[Capacity];

static void roundTrip(unsigned char *Data, unsigned Size, int Level, int Strategy) {
  int Window = Level % 2 ? 15 : 31;
  z_stream In = {.next_in = Data, .next_out = Packed, .avail_out = Capacity};
  deflateInit2(&In, Level, Z_DEFLATED, Window, 8, Strategy);
  while (Size - In.total_in > 20000) {
    In.avail_in = 20000;
    deflate(&In, randomBelow(8) ? Z_NO_FLUSH : Z_SYNC_FLUSH);
  }
  In.avail_in = Size - In.total_in;
  require(deflate(&In, Z_FINISH) == Z_STREAM_END, "deflate");
  addBytes(Packed, In.total_out);
  for (unsigned Step = 300; Step < Size; Step *= 20) {
    z_stream Out = {.next_in = Packed, .avail_in = In.total_out, .next_out = Restored};
    inflateInit2(&Out, Window);
    do
      Out.avail_out = Step;
    while (inflate(&Out, Z_NO_FLUSH) == Z_OK);
    require(Out.total_out == Size && !memcmp(Data, Restored, Size), "round trip");
    inflateEnd(&Out);
  }
  deflateEnd(&In);
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  unsigned Size = pick(500000, 300000);
  unsigned char *Data = mixedData(Size);
  for (int Level = 0; Level <= pick(9, 7); ++Level)
    roundTrip(Data, Size, Level, Z_DEFAULT_STRATEGY);
  for (int Strategy = Z_FILTERED; Strategy <= Z_FIXED; ++Strategy)
    roundTrip(Data, Size / 2, 6, Strategy);
  return printChecksum();
}
