/* Generated input for the audio codecs. */
#ifndef CORPUS_SOUND_H
#define CORPUS_SOUND_H

#include "driver.h"

/* Plucked strings of random pitch and length, with rests and a little noise. */
static inline short *pluckStrings(int Count) {
  short *Samples = (short *)malloc(Count * sizeof *Samples);
  for (int At = 0; At < Count;) {
    int Period = 20 + randomBelow(pick(200, 90)), String[220];
    int Loudness = randomBelow(6) ? 2000 + randomBelow(20000) : 8;
    for (int I = 0; I < Period; ++I)
      String[I] = randomBelow(Loudness) - Loudness / 2;
    for (int I = 0, Length = 1500 + randomBelow(12000); I < Length && At < Count; ++I) {
      int *Now = &String[I % Period];
      *Now = (*Now + String[(I + 1) % Period]) / 2;
      Samples[At++] = (short)(*Now + randomBelow(9) - 4);
    }
  }
  return Samples;
}

#endif
