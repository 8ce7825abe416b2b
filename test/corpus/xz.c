/* Compresses and restores data with liblzma, with several presets and filters. */
#include "samples.h"
#include <lzma.h>

enum { Capacity = 1 << 20 };
static uint8_t Packed[Capacity], Restored[Capacity];

static void roundTrip(const uint8_t *Data, size_t Size, int Preset, lzma_check Check) {
  lzma_options_lzma Options;
  lzma_lzma_preset(&Options, Preset);
  Options.dict_size = 1 << 19;
  lzma_options_delta Delta = {.dist = 4};
  lzma_filter Filters[] = {{LZMA_FILTER_DELTA, &Delta}, {LZMA_FILTER_X86},
                           {LZMA_FILTER_LZMA2, &Options}, {LZMA_VLI_UNKNOWN}};
  size_t PackedSize = 0;
  require(!lzma_stream_buffer_encode(Filters + (Preset == 2 ? 0 : 2), Check, NULL, Data,
                                     Size, Packed, &PackedSize, Capacity),
          "encode");
  addBytes(Packed, PackedSize);
  for (size_t Step = 1000; Step < Size; Step *= 8) {
    lzma_stream Stream = {.next_in = Packed, .avail_in = PackedSize, .next_out = Restored};
    require(!lzma_stream_decoder(&Stream, UINT64_MAX, 0), "decoder");
    do
      Stream.avail_out = Step;
    while (lzma_code(&Stream, LZMA_RUN) == LZMA_OK);
    require(Stream.total_out == Size && !memcmp(Data, Restored, Size), "round trip");
    lzma_end(&Stream);
  }
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  size_t Size = pick(350000, 250000);
  uint8_t *Data = mixedData(Size);
  roundTrip(Data, Size, 0, LZMA_CHECK_CRC32);
  roundTrip(Data, Size, 2, LZMA_CHECK_SHA256);
  roundTrip(Data, Size, pick(6, 4), LZMA_CHECK_CRC64);
  return printChecksum();
}
