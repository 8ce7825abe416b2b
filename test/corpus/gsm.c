/* Encodes and decodes sound with the GSM 06.10 speech codec. */
#include "sound.h"
#include <gsm.h>

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  enum { FrameSize = 160 };
  int Frames = pick(12000, 7000);
  short *Samples = pluckStrings(Frames * FrameSize);
  gsm Coder = gsm_create(), Decoder = gsm_create();
  for (int I = 0; I < Frames; ++I) {
    gsm_frame Frame;
    gsm_signal Restored[FrameSize];
    gsm_encode(Coder, Samples + I * FrameSize, Frame);
    addBytes(Frame, sizeof Frame);
    require(!gsm_decode(Decoder, Frame, Restored), "decode");
    addBytes(Restored, sizeof Restored);
  }
  return printChecksum();
}
