/* Parses Markdown with cmark, and renders it in each output format. */
#include "samples.h"
#include <cmark.h>

static void appendSpans(Text *To) {
  static const char *const Spans[] = {
      "*%s*",       "**%s %s**",    "`%s`",          "[%s](/%s \"title\")",
      "[%s][ref1]", "![%s](%s.png)", "<b>%s</b>",    "%s &amp; &eacute; %s",
      "\"%s\" --",  "\\*%s_",        "<http://%s.example>", "%s\u00e9,"};
  for (int Left = 2 + randomBelow(pick(8, 4)); Left; --Left) {
    appendWords(To, 1 + randomBelow(pick(6, 12)));
    append(To, " ");
    append(To, ONE_OF(Spans), randomWord(), randomWord());
    append(To, " ");
  }
  append(To, "\n");
}

static void appendBlock(Text *To) {
  static const char *const Starts[] = {"",    "",     "",     "## ",   "> ",
                                       "- ",  "1. ",  "    ", "> - ", "* "};
  static const char *const Others[] = {"```c\nint %s = <1>;\n```\n", "---\n",
                                       "<div class=\"%s\">\n</div>\n",
                                       "%s\n=====\n", "[ref1]: /%s 'note'\n"};
  if (randomBelow(6)) {
    const char *Start = ONE_OF(Starts);
    for (int Lines = 1 + randomBelow(4); Lines; --Lines) {
      append(To, "%s%s", *Start && !randomBelow(4) ? "  " : "", Start);
      appendSpans(To);
    }
  } else
    append(To, ONE_OF(Others), randomWord());
  append(To, "\n");
}

static void addRendering(char *Rendered) {
  addBytes(Rendered, strlen(Rendered));
  free(Rendered);
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  Text Source = {0};
  for (int Block = 0; Block < pick(600, 250); ++Block)
    appendBlock(&Source);
  for (int Round = 0; Round < 40; ++Round) {
    int Options = Round % 2 ? CMARK_OPT_SMART | CMARK_OPT_VALIDATE_UTF8
                            : CMARK_OPT_UNSAFE;
    cmark_node *Tree = cmark_parse_document(Source.Data, Source.Size, Options);
    addRendering(cmark_render_html(Tree, Options));
    if (Round % 5 == 0) {
      addRendering(cmark_render_xml(Tree, Options));
      addRendering(cmark_render_commonmark(Tree, Options, 72));
      addRendering(cmark_render_latex(Tree, Options, 0));
      addRendering(cmark_render_man(Tree, Options, 80));
    }
    cmark_node_free(Tree);
  }
  return printChecksum();
}
