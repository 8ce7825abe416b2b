/* Runs a script in the Lua interpreter. */
#include "driver.h"
#include <lauxlib.h>
#include <lualib.h>

static const char Script[] = {
#embed "lua.lua"
    , 0};

static int report(lua_State *State) {
  size_t Size;
  const char *Text = luaL_tolstring(State, 1, &Size);
  addBytes(Text, Size);
  return 0;
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  for (int Round = 0; Round < 5; ++Round) {
    lua_State *State = luaL_newstate();
    luaL_openlibs(State);
    lua_register(State, "report", report);
    lua_pushboolean(State, Training);
    lua_setglobal(State, "training");
    int Failed = luaL_dostring(State, Script);
    require(!Failed, lua_tostring(State, -1));
    lua_close(State);
  }
  return printChecksum();
}
