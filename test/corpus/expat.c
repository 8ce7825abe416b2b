/* Parses XML with Expat, in pieces of several sizes, with and without namespaces. */
#include "documents.h"
#include <expat.h>

static void start(void *Unused, const char *Name, const char **Attributes) {
  addNumber(strlen(Name));
  for (; *Attributes; Attributes += 2)
    addNumber(*Attributes[1]);
}

static void note(void *Unused, const char *Name) { addNumber(*Name); }
static void characters(void *Unused, const char *Data, int Size) { addNumber(Size + *Data); }

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  Text Document = xmlDocument(pick(600000, 350000));
  for (int Round = 0; Round < 40; ++Round) {
    XML_Parser Parser = Round % 2 ? XML_ParserCreateNS(NULL, '|') : XML_ParserCreate(NULL);
    XML_SetHashSalt(Parser, 1);
    XML_SetElementHandler(Parser, start, note);
    XML_SetCommentHandler(Parser, note);
    XML_SetCharacterDataHandler(Parser, characters);
    for (size_t At = 0, Step = 256 << Round % 8; At < Document.Size; At += Step) {
      int IsLast = At + Step >= Document.Size;
      require(XML_Parse(Parser, Document.Data + At, IsLast ? Document.Size - At : Step, IsLast),
              "parse");
    }
    addNumber(XML_GetCurrentLineNumber(Parser));
    XML_ParserFree(Parser);
  }
  return printChecksum();
}
