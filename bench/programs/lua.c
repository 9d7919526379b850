/* A register machine with a collector: Lua 5.2, and a main that runs the script that is named. */
// NOLINTBEGIN(bugprone-suspicious-include): one file is the whole program
#define LUA_CORE
#define LUA_LIB
#define luai_makeseed() 1 /* so that every run hashes alike */
#define ltable_c          /* these two ask luaconf.h for its arithmetic */
#define lvm_c

#include <lapi.c>
#include <lauxlib.c>
#include <lbaselib.c>
#include <lbitlib.c>
#include <lcode.c>
#include <lctype.c>
#include <ldebug.c>
#include <ldo.c>
#include <ldump.c>
#include <lfunc.c>
#include <lgc.c>
#include <llex.c>
#include <lmathlib.c>
#include <lmem.c>
#include <lobject.c>
#include <lopcodes.c>
#include <lparser.c>
#include <lstate.c>
#include <lstring.c>
#include <lstrlib.c>
#include <ltable.c>
#include <ltablib.c>
#include <ltm.c>
#include <lundump.c>
#include <lvm.c>
#include <lzio.c>
// NOLINTEND(bugprone-suspicious-include)

int main(int argc, char **argv)
{
    static const luaL_Reg libraries[] = {{"_G", luaopen_base},
                                         {"bit32", luaopen_bit32},
                                         {"math", luaopen_math},
                                         {"string", luaopen_string},
                                         {"table", luaopen_table}};
    lua_State *state = luaL_newstate();
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++)
        luaL_requiref(state, libraries[i].name, libraries[i].func, 1);
    int status = argc != 2 || luaL_dofile(state, argv[1]);
    if (status)
        fprintf(stderr, "%s\n", lua_tostring(state, -1));
    lua_close(state);
    return status;
}
