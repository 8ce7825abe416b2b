/* Loads YAML documents with LibYAML, and writes them out again. */
#include "samples.h"
#include <yaml.h>

static void appendMapping(Text *To, int Indent) {
  static const char *const Values[] = {
      "%s", "%s %s", "%s", "42", "\"%s\\t%s\\u00e9\"", "'%s''s'", "[%s, 1.5, {at: %s}]",
      "!!str %s  # %s", "*base", "true"};
  for (int Left = 2 + randomBelow(5); Left; --Left) {
    append(To, "%*s%s:", Indent, "", randomWord());
    int Kind = randomBelow(Indent < pick(8, 4) ? 10 : 7);
    if (Kind < 6) {
      append(To, " ");
      append(To, ONE_OF(Values), randomWord(), randomWord());
      append(To, "\n");
    } else if (Kind == 6) {
      append(To, " %c\n", randomBelow(2) ? '|' : '>');
      for (int Line = 0; Line < 3; ++Line) {
        append(To, "%*s", Indent + 2, "");
        appendWords(To, 9);
        append(To, "\n");
      }
    } else {
      append(To, Kind == 7 ? "\n%*s- first\n%*s-\n" : "\n", Indent, "", Indent, "");
      appendMapping(To, Indent + 2);
    }
  }
}

static int consume(void *Unused, unsigned char *Data, size_t Size) {
  addBytes(Data, Size);
  return 1;
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  Text Source = {0};
  int Documents = pick(250, 400);
  for (int I = 0; I < Documents; ++I) {
    append(&Source, "---\nbase: &base {size: %d}\n", I);
    appendMapping(&Source, 0);
  }
  for (int Round = 0; Round < 14; ++Round) {
    yaml_parser_t Parser;
    yaml_emitter_t Emitter;
    yaml_parser_initialize(&Parser);
    yaml_parser_set_input_string(&Parser, (unsigned char *)Source.Data, Source.Size);
    yaml_emitter_initialize(&Emitter);
    yaml_emitter_set_output(&Emitter, consume, NULL);
    yaml_emitter_set_canonical(&Emitter, Round == 0);
    yaml_emitter_set_unicode(&Emitter, Round % 2);
    for (int I = 0; I < Documents; ++I) {
      yaml_document_t Document;
      require(yaml_parser_load(&Parser, &Document), "load");
      require(yaml_emitter_dump(&Emitter, &Document), "dump");
    }
    yaml_emitter_close(&Emitter);
    yaml_emitter_delete(&Emitter);
    yaml_parser_delete(&Parser);
  }
  return printChecksum();
}
