/* Runs a script in the Jim Tcl interpreter, whose one-file form has no header. */
#define JIM_BOOTSTRAP_LIB_ONLY
#include <autosetup/jimsh0.c>

#include "driver.h"

static const char Script[] = {
#embed "jimtcl.tcl"
    , 0};

static int report(Jim_Interp *Interpreter, int Count, Jim_Obj *const *Words) {
  addBytes(Jim_String(Words[1]), Jim_Length(Words[1]));
  return JIM_OK;
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  for (int Round = 0; Round < 4; ++Round) {
    Jim_Interp *Interpreter = Jim_CreateInterp();
    Jim_RegisterCoreCommands(Interpreter);
    Jim_InitStaticExtensions(Interpreter);
    Jim_CreateCommand(Interpreter, "report", report, NULL, NULL);
    Jim_SetVariableStr(Interpreter, "seed", Jim_NewIntObj(Interpreter, 1 + randomBelow(999)));
    Jim_SetVariableStr(Interpreter, "training", Jim_NewIntObj(Interpreter, Training));
    int Status = Jim_Eval(Interpreter, Script);
    require(Status == JIM_OK, Jim_String(Jim_GetResult(Interpreter)));
    Jim_FreeInterp(Interpreter);
  }
  return printChecksum();
}
