// Encodes and decodes the samples on the standard input.
#include <speex/speex.h>
#include <stdio.h>

int main(void) {
  void *Encoder = speex_encoder_init(&speex_wb_mode);
  void *Decoder = speex_decoder_init(&speex_wb_mode);
  int Varies = 1;
  speex_encoder_ctl(Encoder, SPEEX_SET_VBR, &Varies);
  SpeexBits Bits;
  speex_bits_init(&Bits);
  short Frame[320];
  long Sum = 0;
  while (fread(Frame, sizeof Frame, 1, stdin)) {
    speex_bits_reset(&Bits);
    speex_encode_int(Encoder, Frame, &Bits);
    speex_bits_rewind(&Bits);
    speex_decode_int(Decoder, &Bits, Frame);
    Sum += Frame[0];
  }
  printf("%ld\n", Sum);
  return 0;
}
