/* Compiles generated C to x86-64 object files with the Tiny C Compiler. */
#include "samples.h"
#include <libtcc.h>
#include <unistd.h>

static int Functions;

static void appendExpression(Text *To, int Depth) {
  static const char *const Leaves[] = {"a", "b", "i", "%d", "p->count", "table[i & 63]",
                                       "p->next->bits", "LIMIT", "Green", "text[%d]",
                                       "(int)(x * %d.5)", "sizeof *p", "'q'"};
  static const char *const Operators[] = {"+", "+", "-", "*", "&", "|", "<",
                                          "==", "&&", "||", "^", ">="};
  if (!Depth) {
    append(To, ONE_OF(Leaves), randomBelow(100));
    return;
  }
  int Kind = randomBelow(10);
  append(To, Kind == 0 ? "MAX(" : Kind == 1 ? "step%d(p, " : "(", randomBelow(Functions));
  appendExpression(To, Depth - 1);
  append(To, Kind < 2 ? ", " : " %s ", ONE_OF(Operators));
  appendExpression(To, randomBelow(Depth));
  append(To, ")");
}

static void appendStatement(Text *To, int Depth) {
  static const char *const Simple[][2] = {
      {"a = ", ";"}, {"b += ", "; /* why */"}, {"p->bits = ", ";"}, {"x = x / 3 + ", ";"},
      {"CHECK(", ");"}, {"table[b % LIMIT] = ", ";"}, {"{ long wide = ", "; a = wide >> 3; }"}};
  static const char *const Compound[][3] = {
      {"if (", ") {", "}"}, {"if (", ") {", "} else b--;"}, {"for (i = 0; i < ", "; ++i) {", "}"},
      {"while (", ") {", "p = p->next; }"},
      {"switch (", ") { case Red: a++; break; case 7: case 9:", "default: goto done; }"}};
  const char *const *Parts = Depth ? ONE_OF(Compound) : ONE_OF(Simple);
  append(To, "  %s", Parts[0]);
  appendExpression(To, randomBelow(pick(4, 3)));
  append(To, "%s\n", Parts[1]);
  if (Depth) {
    for (int Left = 1 + randomBelow(4); Left; --Left)
      appendStatement(To, randomBelow(Depth));
    append(To, "  %s\n", Parts[2]);
  }
}

static Text makeSource(int Count) {
  Text Out = {0};
  append(&Out, "#define LIMIT 64\n#define MAX(a, b) ((a) > (b) ? (a) : (b))\n"
               "#define CHECK(c) do { if (!(c)) fail(#c, __LINE__); } while (0)\n"
               "typedef struct node { struct node *next; int count; unsigned bits : 5; } Node;\n"
               "enum { Red, Green }; extern int table[LIMIT]; void fail(const char *, ...);\n");
  for (Functions = 1; Functions <= Count; ++Functions) {
    append(&Out, "#if LIMIT > %d && !defined(SMALL)\nstatic struct { char *name; short ids[3]; }"
                 " entry%d[] = {{\"%s\", {1, 2}}, {.ids[1] = 5}};\n#endif\n",
           randomBelow(99), Functions, randomWord());
    append(&Out, "int step%d(Node *p, int a, int b) {\n  int i = 0; double x = a;"
                 " const char *text = \"%s\\n\";\n", Functions - 1, randomWord());
    for (int Left = 1 + randomBelow(6); Left; --Left)
      appendStatement(&Out, randomBelow(4));
    append(&Out, "done:\n  return a + b;\n}\n");
  }
  return Out;
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  char Path[] = "/tmp/corpus-tcc-XXXXXX";
  require(!close(mkstemp(Path)), Path);
  Text Source = makeSource(pick(600, 350));
  for (int Round = 0; Round < 10; ++Round) {
    TCCState *Compiler = tcc_new();
    tcc_set_options(Compiler, "-nostdinc -nostdlib -w");
    tcc_set_output_type(Compiler, TCC_OUTPUT_OBJ);
    require(!tcc_compile_string(Compiler, Source.Data), "compile");
    require(!tcc_output_file(Compiler, Path), Path);
    tcc_delete(Compiler);
  }
  int Size;
  unsigned char *Object = readWholeFile(Path, &Size);
  addBytes(Object, Size);
  unlink(Path);
  return printChecksum();
}
