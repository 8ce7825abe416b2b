/* Searches for short gzip and zlib encodings with Zopfli. */
#include "samples.h"
#include <zopfli.h>

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  ZopfliOptions Options;
  ZopfliInitOptions(&Options);
  Options.numiterations = pick(3, 4);
  for (size_t Size = 500; Size < pick(70000, 30000); Size *= pick(11, 6)) {
    unsigned char *Packed = NULL;
    size_t PackedSize = 0;
    ZopfliCompress(&Options, Size < 9000 ? ZOPFLI_FORMAT_ZLIB : ZOPFLI_FORMAT_GZIP,
                   mixedData(Size), Size, &Packed, &PackedSize);
    addBytes(Packed, PackedSize);
    free(Packed);
  }
  return printChecksum();
}
