/* Lua's side of common/script.h. Values are indices into the stack of the call's state. */
#include "function.h"

#include <lauxlib.h>
#include <lua.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define HANDLE "gate.handle"
#define BUFFER "gate.buffer"
#define INTERNED "gate.interned"

/* A callback runs on a coroutine of its own, so it need not know which one has called into C. */
struct script_function {
    lua_State *coroutine;
    int coroutine_reference;
    int reference;
    pthread_t thread;
};

const bool script_lacks_unsigned = true;

int script_new_buffer(lua_State *L);

static int index_of(script_value value)
{
    return (int)(intptr_t)value;
}

static script_value value_at(int index)
{
    return (script_value)(intptr_t)index;
}

/* The value that was just pushed. There is then room for the next, and for the work on it. */
static script_value pushed(const struct call *call)
{
    luaL_checkstack(call->interpreter, LUA_MINSTACK, "too many arguments");
    return value_at(lua_gettop(call->interpreter));
}

static int type_of(const struct call *call, script_value value)
{
    return lua_type(call->interpreter, index_of(value));
}

bool script_is_nothing(struct call *call, script_value value)
{
    return lua_isnoneornil(call->interpreter, index_of(value));
}

bool script_get_bool(struct call *call, script_value value, bool *truth)
{
    *truth = lua_toboolean(call->interpreter, index_of(value));
    return type_of(call, value) == LUA_TBOOLEAN;
}

bool script_get_integer(struct call *call, script_value value, int64_t *integer)
{
    int exact = false;
    if (type_of(call, value) == LUA_TNUMBER)
        *integer = lua_tointegerx(call->interpreter, index_of(value), &exact);
    return exact;
}

const char *script_get_digits(struct call *call, script_value value)
{
    size_t size;
    return script_get_text(call, value, &size);
}

bool script_get_float(struct call *call, script_value value, double *real)
{
    *real = lua_tonumber(call->interpreter, index_of(value));
    return type_of(call, value) == LUA_TNUMBER;
}

const char *script_get_text(struct call *call, script_value value, size_t *size)
{
    if (type_of(call, value) != LUA_TSTRING)
        return NULL;
    return lua_tolstring(call->interpreter, index_of(value), size);
}

bool script_get_buffer(struct call *call, script_value value, struct script_buffer *buffer)
{
    void *bytes = luaL_testudata(call->interpreter, index_of(value), BUFFER);
    *buffer = (struct script_buffer){.bytes = bytes, .writable = bytes != NULL};
    if (bytes)
        buffer->size = lua_rawlen(call->interpreter, index_of(value));
    else
        buffer->bytes = (void *)script_get_text(call, value, &buffer->size);
    return buffer->bytes != NULL;
}

const struct handle *script_get_handle(struct call *call, script_value value)
{
    return luaL_testudata(call->interpreter, index_of(value), HANDLE);
}

script_value script_get_list(struct call *call, script_value value, size_t *length)
{
    if (type_of(call, value) != LUA_TTABLE)
        return NULL;
    *length = lua_rawlen(call->interpreter, index_of(value));
    lua_pushnil(call->interpreter); /* the place of each item in turn */
    return value;
}

script_value script_list_item(struct call *call, script_value list, size_t index)
{
    lua_pop(call->interpreter, 1);
    lua_rawgeti(call->interpreter, index_of(list), (lua_Integer)index + 1);
    return pushed(call);
}

const char *script_type_name(struct call *call, script_value value)
{
    return luaL_typename(call->interpreter, index_of(value));
}

script_value script_nothing(struct call *call)
{
    lua_pushnil(call->interpreter);
    return pushed(call);
}

script_value script_bool(struct call *call, bool truth)
{
    lua_pushboolean(call->interpreter, truth);
    return pushed(call);
}

script_value script_signed(struct call *call, int64_t integer)
{
    lua_pushinteger(call->interpreter, integer);
    return pushed(call);
}

script_value script_unsigned(struct call *call, uint64_t integer)
{
    return script_signed(call, (int64_t)integer);
}

script_value script_digits(struct call *call, const char *digits)
{
    return script_text(call, digits);
}

script_value script_float(struct call *call, double real)
{
    lua_pushnumber(call->interpreter, real);
    return pushed(call);
}

script_value script_text(struct call *call, const char *text)
{
    return script_bytes(call, text, strlen(text));
}

script_value script_bytes(struct call *call, const void *bytes, size_t size)
{
    lua_pushlstring(call->interpreter, bytes, size);
    return pushed(call);
}

void *script_unlock(void)
{
    return NULL;
}

void script_lock(void *state)
{
}

void script_guard_owners(void)
{
}

void script_unguard_owners(void)
{
}

struct script_function *script_retain(struct call *call, script_value value)
{
    lua_State *L = call->interpreter;
    struct script_function *function =
        type_of(call, value) == LUA_TFUNCTION ? malloc(sizeof *function) : NULL;
    if (!function)
        return NULL;
    function->coroutine = lua_newthread(L);
    function->coroutine_reference = luaL_ref(L, LUA_REGISTRYINDEX);
    lua_pushvalue(L, index_of(value));
    function->reference = luaL_ref(L, LUA_REGISTRYINDEX);
    function->thread = pthread_self();
    return function;
}

void script_release(struct script_function *function)
{
    luaL_unref(function->coroutine, LUA_REGISTRYINDEX, function->reference);
    luaL_unref(function->coroutine, LUA_REGISTRYINDEX, function->coroutine_reference);
    free(function);
}

struct entry {
    struct call call;
    void (*body)(struct call *call, void *data);
    void *data;
};

static int run_entry(lua_State *L)
{
    struct entry *entry = lua_touserdata(L, 1);
    entry->body(&entry->call, entry->data);
    return 0;
}

bool script_enter(struct script_function *function, struct call *outer,
                  void (*body)(struct call *call, void *data), void *data)
{
    lua_State *L = function->coroutine;
    if (!pthread_equal(function->thread, pthread_self()) || !lua_checkstack(L, LUA_MINSTACK))
        return false;
    struct entry entry = {{.name = "callback", .interpreter = L}, body, data};
    lua_pushcfunction(L, run_entry);
    lua_pushlightuserdata(L, &entry);
    if (lua_pcall(L, 1, 0, 0) != LUA_OK) {
        call_fail(&entry.call, FAULT_SCRIPT, "%s",
                  lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "raised an error");
        if (outer)
            entry.call.exception = value_at(luaL_ref(L, LUA_REGISTRYINDEX));
        else
            lua_pop(L, 1);
    }
    bool failed = entry.call.fault != FAULT_NONE;
    if (failed && !outer)
        lua_warning(L, call_message(&entry.call), false);
    else if (failed)
        call_pass_fault(&entry.call, outer);
    call_end(&entry.call);
    return !failed || !outer;
}

/* An error leaves through script_enter's protected call. */
script_value script_invoke(struct call *call, struct script_function *function,
                           const script_value *arguments, size_t count)
{
    lua_State *L = call->interpreter;
    luaL_checkstack(L, (int)count + 1, "too many arguments");
    lua_rawgeti(L, LUA_REGISTRYINDEX, function->reference);
    for (size_t i = 0; i < count; i++)
        lua_pushvalue(L, index_of(arguments[i]));
    lua_call(L, (int)count, 1);
    return pushed(call);
}

void script_set_error(struct call *call)
{
    lua_State *L = call->interpreter;
    if (call->exception) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, index_of(call->exception));
        luaL_unref(L, LUA_REGISTRYINDEX, index_of(call->exception));
    } else {
        luaL_where(L, 1);
        lua_pushstring(L, call_message(call));
        lua_concat(L, 2);
    }
    call_end(call);
}

static int handle_collect(lua_State *L)
{
    handle_release(luaL_checkudata(L, 1, HANDLE));
    return 0;
}

static int handle_to_string(lua_State *L)
{
    char text[HANDLE_TEXT_SIZE];
    lua_pushstring(L, handle_text(luaL_checkudata(L, 1, HANDLE), text));
    return 1;
}

static int handle_call(lua_State *L)
{
    const struct handle *handle = luaL_checkudata(L, 1, HANDLE);
    struct call call = {.name = "call", .interpreter = L};
    int count = lua_gettop(L) - 1;
    script_value *arguments = call_keep(&call, count * sizeof *arguments, NULL);
    for (int i = 0; arguments && i < count; i++)
        arguments[i] = value_at(i + 2);
    script_value result = arguments ? function_invoke(&call, handle, arguments, count) : NULL;
    return call_finish(&call, result) ? 1 : lua_error(L);
}

static void set_metatable(lua_State *L, const char *name, const luaL_Reg *methods)
{
    if (luaL_newmetatable(L, name))
        luaL_setfuncs(L, methods, 0);
    lua_setmetatable(L, -2);
}

static void push_interned_handles(lua_State *L)
{
    if (luaL_getsubtable(L, LUA_REGISTRYINDEX, INTERNED))
        return;
    lua_newtable(L);
    lua_pushliteral(L, "v");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

/* Tables tell keys apart by identity alone, so equal handles must be one object. */
script_value script_handle(struct call *call, const struct handle *handle)
{
    static const luaL_Reg methods[] = {
        {"__gc", handle_collect}, {"__tostring", handle_to_string}, {"__call", handle_call}, {0}};
    lua_State *L = call->interpreter;
    char key[HANDLE_TEXT_SIZE];
    push_interned_handles(L);
    if (lua_getfield(L, -1, handle_text(handle, key)) == LUA_TNIL) {
        lua_pop(L, 1);
        handle_copy(lua_newuserdatauv(L, sizeof *handle, 0), handle);
        set_metatable(L, HANDLE, methods);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, key);
    }
    lua_remove(L, -2);
    return pushed(call);
}

static int buffer_to_string(lua_State *L)
{
    const char *bytes = luaL_checkudata(L, 1, BUFFER);
    lua_pushlstring(L, bytes, lua_rawlen(L, 1));
    return 1;
}

/* gate.buffer(string): a copy that compiled code may write to, and that tostring reads back. */
int script_new_buffer(lua_State *L)
{
    static const luaL_Reg methods[] = {{"__tostring", buffer_to_string}, {0}};
    size_t size;
    luaL_checktype(L, 1, LUA_TSTRING);
    const char *bytes = lua_tolstring(L, 1, &size);
    memcpy(lua_newuserdatauv(L, size, 0), bytes, size);
    set_metatable(L, BUFFER, methods);
    return 1;
}
