/* Compresses with each of the four match finders, and decompresses. */
#include "../corpus/samples.h"

#include <libdeflate.h>

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  enum { Size = 1 << 21 };
  static unsigned char Packed[2 * Size], Unpacked[Size];
  const unsigned char *Data = mixedData(Size);
  const struct {
    int Level, Times;
  } Runs[] = {{1, 20}, {4, 10}, {7, 6}, {10, 1}};
  struct libdeflate_decompressor *Reader = libdeflate_alloc_decompressor();
  for (int Run = 0; Run < 4; ++Run) {
    struct libdeflate_compressor *Writer = libdeflate_alloc_compressor(Runs[Run].Level);
    size_t Length = 0;
    for (int Turn = 0; Turn < Runs[Run].Times; ++Turn)
      Length = libdeflate_deflate_compress(Writer, Data, Size, Packed, sizeof Packed);
    for (int Turn = 0; Turn < 25; ++Turn)
      require(!libdeflate_deflate_decompress(Reader, Packed, Length, Unpacked, Size, NULL),
              "decompressing");
    require(!memcmp(Data, Unpacked, Size), "the same data");
    addBytes(Packed, Length);
  }
  return printChecksum();
}
