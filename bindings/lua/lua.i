/* The Lua module `gate`. */
%module gate

%{
#define INTERPRETER L
int script_new_buffer(lua_State *L);
%}

/* A value that was just made is on top of the stack. */
%define %give(VALUE) SWIG_arg++ %enddef

%native(buffer) int script_new_buffer(lua_State *L);

%include "gate.i"
