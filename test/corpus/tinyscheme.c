/* Runs a program in the TinyScheme interpreter. */
#include "driver.h"
#include <scheme-private.h>

static const char Prelude[] = {
#embed <init.scm>
    , 0};
static const char Program[] = {
#embed "tinyscheme.scm"
    , 0};

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  static char Output[1 << 16];
  scheme *Interpreter = scheme_init_new();
  scheme_set_input_port_file(Interpreter, stdin);
  scheme_set_output_port_string(Interpreter, Output, Output + sizeof Output - 1);
  scheme_load_string(Interpreter, Prelude);
  scheme_load_string(Interpreter, Program);
  scheme_load_string(Interpreter, Training ? "(run 3 6 900 5 100)"
                                          : "(run 1 7 1000 8 300)");
  require(strstr(Output, "finished") && !strstr(Output, "Error"), Output);
  addBytes(Output, strlen(Output));
  return printChecksum();
}
