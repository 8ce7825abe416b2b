/* Compresses and restores data with bzip2, at several block sizes. */
#include "samples.h"
#include <bzlib.h>

static void roundTrip(char *Data, unsigned Size, int BlockSize, int SaveMemory) {
  unsigned PackedSize = 2 * Size + 600, RestoredSize = Size;
  char *Packed = malloc(PackedSize), *Restored = malloc(Size);
  require(!BZ2_bzBuffToBuffCompress(Packed, &PackedSize, Data, Size, BlockSize, 0, 0),
          "compress");
  addBytes(Packed, PackedSize);
  require(!BZ2_bzBuffToBuffDecompress(Restored, &RestoredSize, Packed,
                                      PackedSize, SaveMemory, 0),
          "decompress");
  require(RestoredSize == Size && !memcmp(Data, Restored, Size), "round trip");
  free(Packed);
  free(Restored);
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  unsigned Size = pick(700000, 400000);
  char *Data = (char *)mixedData(Size);
  roundTrip(Data, Size, pick(9, 3), 0);
  roundTrip(Data, Size / 2, 1, 1);
  for (int Part = 0; Part < 20; ++Part)
    roundTrip(Data + Part * 9000, 500 + randomBelow(8000), 1, 0);
  return printChecksum();
}
