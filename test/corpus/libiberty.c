/* Demangles generated C++ names with libiberty, and files them in its containers. */
#include "samples.h"
#include <demangle.h>
#include <fibheap.h>
#include <hashtab.h>
#include <md5.h>
#include <sha1.h>
#include <splay-tree.h>
#include <xregex.h>

static void appendName(Text *To) {
  const char *Word = randomWord();
  append(To, "%zu%s", strlen(Word), Word);
}

static void appendType(Text *To, int Depth) {
  static const char *const Plain[] = {"i", "m", "b", "d", "PKc", "Pv", "Ss", "S_", "A4_j"};
  static const char *const Around[][2] = {{"RK", ""}, {"P", ""}, {"St6vectorI", "SaIiEE"},
                                          {"PFv", "iE"}, {"St5arrayI", "Lm3EE"},
                                          {"St5tupleIJ", "cEE"}, {"N4util3BoxI", "E4IterE"}};
  if (Depth) {
    const char *const *Parts = ONE_OF(Around);
    append(To, "%s", Parts[0]);
    appendType(To, randomBelow(Depth));
    append(To, "%s", Parts[1]);
  } else if (randomBelow(4))
    append(To, "%s", ONE_OF(Plain));
  else
    appendName(To);
}

static char *demangleRandomName(void) {
  static const char *const Endings[] = {"3getE", "4sizeE", "C2E", "D1E", "ixE", "plE", "3mapIiEET_"};
  static Text Name;
  Name.Size = 0;
  append(&Name, randomBelow(3) ? "_ZN" : "_ZNK");
  for (int Left = 1 + randomBelow(3); Left; --Left)
    appendName(&Name);
  append(&Name, "%s", ONE_OF(Endings));
  for (int Left = 1 + randomBelow(4); Left; --Left)
    appendType(&Name, randomBelow(pick(5, 3)));
  char *Readable = cplus_demangle(Name.Data, DMGL_PARAMS | DMGL_ANSI | DMGL_AUTO);
  require(Readable != NULL, Name.Data);
  return Readable;
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  htab_t Seen = htab_create(16, htab_hash_string, htab_eq_string, NULL);
  splay_tree ByHash = splay_tree_new(splay_tree_compare_ints, NULL, NULL);
  fibheap_t ByLength = fibheap_new();
  regex_t Pattern;
  require(!regcomp(&Pattern, "(vector|array)<[a-z ]+[*&]?,.*\\) const$", REG_EXTENDED), "pattern");
  for (int I = 0; I < pick(50000, 35000); ++I) {
    char *Name = demangleRandomName();
    *htab_find_slot(Seen, Name, INSERT) = Name;
    splay_tree_insert(ByHash, htab_hash_string(Name) % 4000, I);
    fibheap_insert(ByLength, strlen(Name), Name);
    addNumber(regexec(&Pattern, Name, 0, NULL, 0));
    if (I % 2) {
      uint32_t Digest[5];
      char *Shortest = fibheap_extract_min(ByLength);
      (I % 4 == 1 ? md5_buffer : sha1_buffer)(Shortest, strlen(Shortest), Digest);
      addNumber(*Digest);
    }
  }
  addNumber(htab_elements(Seen) + splay_tree_max(ByHash)->value);
  return printChecksum();
}
