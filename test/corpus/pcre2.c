/* Compiles regular expressions with PCRE2, then searches and rewrites a text. */
#include "samples.h"
#include <pcre2.h>

static const char *const Patterns[] = {
    "\\b(\\d{1,3})(?:\\.\\d{1,3}){3}\\b", "(?<user>[\\w.]+)@(\\w+)\\.(?:example|test)",
    "(?i)\"(post|put) ([^ ?]*+)\\?", "\\b(\\w+) \\1\\b", "(?m)^(.*?) 404 .*$",
    "(?<=id=)(\\d+?)0(?!\\d)", "(*UTF)(\\p{Ll}{9,})\\P{L}", "(\\[(?:[^][]|(?1))*\\])",
    "(?x) ( qu | ch | st ) [aeiou]+ (?> ng | ly )? \\s  # endings", "(re)?(?(1)to|mi)\\w*\\."};

static void search(const pcre2_code *Code, const Text *In, int WithAutomaton) {
  static int Workspace[2000];
  pcre2_match_data *Match = pcre2_match_data_create(20, NULL);
  PCRE2_SIZE *Ends = pcre2_get_ovector_pointer(Match), Size = In->Size / (WithAutomaton ? 8 : 1);
  PCRE2_SPTR Subject = (PCRE2_SPTR)In->Data;
  for (PCRE2_SIZE At = 0;
       (WithAutomaton
            ? pcre2_dfa_match(Code, Subject, Size, At, PCRE2_NO_UTF_CHECK, Match, NULL, Workspace, 2000)
            : pcre2_match(Code, Subject, Size, At, PCRE2_NO_UTF_CHECK, Match, NULL)) >= 0;
       At = Ends[1])
    addNumber(Ends[0]);
  pcre2_match_data_free(Match);
}

static pcre2_code *compile(const char *Pattern) {
  int Error;
  PCRE2_SIZE Offset;
  pcre2_code *Code = pcre2_compile((PCRE2_SPTR)Pattern, PCRE2_ZERO_TERMINATED, 0, &Error, &Offset, NULL);
  require(Code != NULL, Pattern);
  return Code;
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  static PCRE2_UCHAR Rewritten[1 << 20];
  Text Subject = {0};
  while (Subject.Size < pick(900000, 500000)) {
    appendLogLine(&Subject);
    appendWords(&Subject, randomBelow(pick(20, 8)));
    append(&Subject, ".\n");
  }
  for (size_t I = 0; I < sizeof Patterns / sizeof *Patterns; ++I) {
    for (int Round = 0; Round < 1500; ++Round)
      pcre2_code_free(compile(Patterns[I]));
    pcre2_code *Code = compile(Patterns[I]);
    search(Code, &Subject, 0);
    search(Code, &Subject, 1);
    PCRE2_SIZE Size = sizeof Rewritten;
    require(pcre2_substitute(Code, (PCRE2_SPTR)Subject.Data, Subject.Size / 4, 0,
                             PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_UNSET_EMPTY, NULL, NULL,
                             (PCRE2_SPTR) "<$1>", 4, Rewritten, &Size) >= 0, "substitute");
    addBytes(Rewritten, Size);
    pcre2_code_free(Code);
  }
  return printChecksum();
}
