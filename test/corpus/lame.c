/* Encodes sound as MP3 with LAME, at constant, average and variable bit rates. */
#include "sound.h"
#include <lame.h>

static void encode(short *Left, short *Right, int Count, vbr_mode Mode, int Rate) {
  static unsigned char Packed[1 << 16];
  lame_t Coder = lame_init();
  lame_set_in_samplerate(Coder, 44100);
  lame_set_out_samplerate(Coder, Rate);
  lame_set_VBR(Coder, Mode);
  lame_set_brate(Coder, pick(128, 192));
  lame_set_VBR_q(Coder, pick(4, 2));
  lame_set_findReplayGain(Coder, Mode == vbr_off);
  id3tag_set_title(Coder, "Plucked strings");
  require(lame_init_params(Coder) >= 0, "settings");
  for (int At = 0; At + 2000 <= Count; At += 2000) {
    int Size = lame_encode_buffer(Coder, Left + At, Right + At, 2000, Packed, sizeof Packed);
    require(Size >= 0, "encode");
    addBytes(Packed, Size);
  }
  addBytes(Packed, lame_encode_flush(Coder, Packed, sizeof Packed));
  lame_close(Coder);
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  int Count = pick(300000, 180000);
  short *Left = pluckStrings(Count), *Right = pluckStrings(Count);
  for (int I = 0; I < Count / 2; ++I)
    Right[I] = Left[I] + Right[I] / 16;
  encode(Left, Right, Count, vbr_off, 44100);
  encode(Left, Right, Count, vbr_mtrh, 44100);
  encode(Left, Right, Count / 2, vbr_abr, 32000);
  encode(Left, Right, Count / 6, vbr_rh, 44100);
  return printChecksum();
}
