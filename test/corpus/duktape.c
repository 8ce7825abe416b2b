/* Runs a JavaScript workload in the Duktape interpreter. */
#include "driver.h"
#include <duktape.h>

static const char Script[] = {
#embed "duktape.js"
    , 0};
static const char TrainingScript[] = {
#embed "training.js"
    , 0};

static duk_ret_t report(duk_context *Context) {
  duk_size_t Size;
  const char *Text = duk_to_lstring(Context, 0, &Size);
  addBytes(Text, Size);
  return 0;
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  duk_context *Context = duk_create_heap_default();
  duk_push_c_function(Context, report, 1);
  duk_put_global_string(Context, "report");
  for (int Round = 0; Round < 4; ++Round) {
    int Failed = duk_peval_string(Context, Training ? TrainingScript : Script);
    require(!Failed, duk_safe_to_string(Context, -1));
  }
  duk_destroy_heap(Context);
  return printChecksum();
}
