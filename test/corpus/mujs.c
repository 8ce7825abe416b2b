/* Runs a JavaScript workload in the MuJS interpreter. */
#include "driver.h"
#include <mujs.h>

static const char Script[] = {
#embed "mujs.js"
    , 0};
static const char TrainingScript[] = {
#embed "training.js"
    , 0};

static void report(js_State *State) {
  const char *Text = js_tostring(State, 1);
  addBytes(Text, strlen(Text));
  js_pushundefined(State);
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  for (int Round = 0; Round < pick(10, 5); ++Round) {
    js_State *State = js_newstate(NULL, NULL, 0);
    js_newcfunction(State, report, "report", 1);
    js_setglobal(State, "report");
    require(!js_dostring(State, Training ? TrainingScript : Script), "script");
    js_freestate(State);
  }
  return printChecksum();
}
