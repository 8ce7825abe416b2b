/* Generated input: a growing text, words, and a mix of data to compress. */
#ifndef CORPUS_SAMPLES_H
#define CORPUS_SAMPLES_H

#include "driver.h"
#include <stdarg.h>

typedef struct {
  char *Data;
  size_t Size, Capacity;
} Text;

/* Appends at most 1,000 characters, in printf's way. */
static inline void append(Text *To, const char *Format, ...) {
  enum { Most = 1000 };
  if (To->Size + Most >= To->Capacity)
    To->Data = (char *)realloc(To->Data, To->Capacity = 2 * (To->Size + Most));
  va_list Arguments;
  va_start(Arguments, Format);
  int Size = vsnprintf(To->Data + To->Size, Most, Format, Arguments);
  va_end(Arguments);
  require(Size < Most, "a short piece of text");
  To->Size += Size;
}

#define ONE_OF(List) ((List)[randomBelow(sizeof(List) / sizeof *(List))])

/* As in prose, a few words are very common and most are rare. */
static inline const char *randomWord(void) {
  enum { Count = 2048 };
  static char Words[Count][16];
  static const char *const Sounds[] = {"a",  "e",  "in", "to", "re", "st", "ul",
                                       "or", "ch", "mi", "p",  "s",  "ng", "ve",
                                       "d",  "qu", "ba", "ly", "k",  "fo"};
  int Index = randomBelow(2 << randomBelow(11));
  if (!*Words[Index])
    for (int Left = 1 + (Index > 15) + randomBelow(4); Left; --Left)
      strcat(Words[Index], ONE_OF(Sounds));
  return Words[Index];
}

static inline void appendWords(Text *To, int Count) {
  for (int I = 0; I < Count; ++I)
    append(To, I ? " %s" : "%s", randomWord());
}

static inline void appendLogLine(Text *To) {
  static const char *const Verbs[] = {"GET", "GET", "GET", "POST", "PUT"};
  static int Clock;
  Clock += randomBelow(5);
  append(To, "10.%d.%d.%d [%02d:%02d:%02d] \"%s /%s/%s.html?id=%d\" %d %s@%s.example\n",
         randomBelow(3), randomBelow(20), randomBelow(256), Clock / 3600 % 24,
         Clock / 60 % 60, Clock % 60, ONE_OF(Verbs), randomWord(), randomWord(),
         randomBelow(9000), randomBelow(9) ? 200 : 404, randomWord(),
         randomWord());
}

/* Stretches of prose, logs, binary records, runs and noise. */
static inline unsigned char *mixedData(size_t Size) {
  Text Out = {0};
  while (Out.Size < Size) {
    int Kind = randomBelow(pick(12, 9)), Level = randomBelow(200);
    for (size_t End = Out.Size + 500 + randomBelow(9000); Out.Size < End;)
      if (Kind == 0)
        append(&Out, "%c%c%c", nextRandom(), nextRandom(), nextRandom());
      else if (Kind == 1)
        append(&Out, "%*c", 1 + randomBelow(300), Level);
      else if (Kind < 4)
        append(&Out, "%c%c%c%c", Level += randomBelow(3), Level >> 8, 0, Kind);
      else if (Kind < 7)
        appendLogLine(&Out);
      else {
        appendWords(&Out, 3 + randomBelow(12));
        append(&Out, randomBelow(4) ? ". " : ".\n");
      }
  }
  return (unsigned char *)Out.Data;
}

#endif
