/* The whole API for every language. Nothing here is written for one function unless its C form
 * cannot say enough: typemaps go by the shapes of parameters, and do their work in common/.
 *
 * A language's own interface first defines the C macro INTERPRETER, for `struct call`, and the SWIG
 * macro %give(VALUE), which makes a script_value the wrapper's result.
 *
 * A wrapper has one `struct call`, since SWIG merges the typemap locals named _global_*. */

%{
#include "function.h"

#define NEW_CALL {.interpreter = INTERPRETER}
#define VALUE(input) ((script_value)(intptr_t)(input))
%}

#define CALL (struct call _global_call = NEW_CALL)

%define %read(CONVERSION)
    _global_call.name = "$symname";
    _global_call.argument++;
    if (!(CONVERSION)) {
        script_set_error(&_global_call);
        SWIG_fail;
    }
%enddef

%define %make(CONVERSION)
    _global_call.name = "$symname";
    script_value made = CONVERSION;
    if (!call_finish(&_global_call, made))
        SWIG_fail;
    %give(made);
%enddef

/* A value that is made only if the call has left no error. */
%define %make_checked(CONVERSION) %make(owners_check(&_global_call) ? CONVERSION : NULL) %enddef

%exception {
    call_enter(&_global_call);
    $action
    call_leave(&_global_call);
}

/* Names lose their prefix; those that are then keywords in any language gain an underscore. */
%rename("%(regex:/^(gate|GATE)_(.*)/\\2/)s") "";
%rename(and_) gate_and;
%rename(import_) gate_import;
%rename(not_) gate_not;
%rename(or_) gate_or;
%rename(return_) gate_return;

/* Qualified by its module, no other name clashes with a keyword or a built-in. */
#pragma SWIG nowarn=314,321

/* Scalars */

%define %integer(TYPE, SIGN_IN, SIGN_OUT)
%typemap(in) TYPE CALL {
    wide integer;
    %read(read_integer(&_global_call, VALUE($input), 8 * sizeof $1, SIGN_IN, &integer));
    $1 = ($1_ltype)integer;
}
%typemap(out) TYPE CALL {
    %make_checked(make_integer(&_global_call, (wide)$1, 8 * sizeof $1, SIGN_OUT));
}
%enddef

%integer(int64_t, SIGNLESS, SIGNED)
%integer(uint64_t, SIGNLESS, UNSIGNED)
%integer(size_t, UNSIGNED, UNSIGNED)
%integer(int32_t, SIGNED, SIGNED)
%integer(uint32_t, UNSIGNED, UNSIGNED)
%integer(enum SWIGTYPE, SIGNED, SIGNED)

%typemap(in) bool CALL { %read(read_bool(&_global_call, VALUE($input), &$1)); }
%typemap(out) bool CALL { %make_checked(script_bool(&_global_call, $1)); }
%typemap(in) double CALL { %read(read_float(&_global_call, VALUE($input), &$1)); }
%typemap(out) double CALL { %make_checked(script_float(&_global_call, $1)); }
%typemap(out) void CALL { %make_checked(script_nothing(&_global_call)); }

/* Strings, bytes and addresses */

%typemap(in) const char * CALL {
    %read(read_string(&_global_call, VALUE($input), (const char **)&$1));
}
%typemap(freearg) const char * "";
%typemap(out) const char * CALL { %make_checked(make_string(&_global_call, $1)); }

%typemap(in) (const void *bytes, size_t size) CALL, (const uint8_t *items, size_t count) CALL {
    const void *bytes;
    %read(read_bytes(&_global_call, VALUE($input), &bytes, &$2));
    $1 = ($1_ltype)bytes;
}
%typemap(out) const void *gate_object_bytes CALL {
    %make_checked(script_bytes(&_global_call, $1, gate_object_size(arg1)));
}
%typemap(out) const void *gate_literal_bytes CALL {
    %make_checked(script_bytes(&_global_call, $1, gate_literal_size(arg1, arg2)));
}

%typemap(in) void * CALL { %read(read_address(&_global_call, VALUE($input), "an address", &$1)); }
%typemap(out) void * CALL { %make_checked(make_script_address(&_global_call, $1)); }

/* Handles and lists */

%define %handle(TYPE)
%typemap(in) TYPE CALL {
    void *pointer;
    %read(read_handle(&_global_call, VALUE($input), "$1_type", &pointer));
    $1 = pointer;
}
%typemap(out) TYPE CALL { %make(make_handle(&_global_call, "$1_type", $1)); }
%enddef

%define %light_handle(TYPE)
%handle(TYPE)
%typemap(in) (const TYPE *items, size_t count) CALL {
    void *array;
    %read(read_handles(&_global_call, VALUE($input), #TYPE, &array, &$2));
    $1 = array;
}
%enddef

%typemap(in) (const uint32_t *items, size_t count) CALL,
             (const uint64_t *items, size_t count) CALL {
    void *array;
    %read(read_integers(&_global_call, VALUE($input), sizeof *$1, &array, &$2));
    $1 = array;
}

%define %freed_by(FUNCTION)
%exception FUNCTION {
    (void)arg1;
    owner_close(&_global_call);
}
%enddef

%freed_by(gate_module_free)
%freed_by(gate_options_free)
%freed_by(gate_object_free)
%freed_by(gate_jit_free)
%freed_by(gate_function_free)

/* Callbacks */

%define %callback_type(TYPE, NAME)
%typemap(in) (TYPE NAME, void *user, gate_release_fn release) CALL {
    %read(read_callback(&_global_call, VALUE($input), &$2));
    $1 = $2 ? callback_##TYPE : NULL;
    $3 = callback_release;
}
%enddef

%callback_type(gate_host_fn, callback)
%callback_type(gate_progress_fn, progress)
%callback_type(gate_phase_fn, phase)
%callback_type(gate_dump_fn, dump)

/* A gate_function is called as the language calls its own. This form takes and gives bare words. */
%typemap(in) (const uint64_t *items, size_t count, uint64_t *result) CALL {
    void *array;
    size_t room = gate_function_result_words(arg1) * sizeof *$3;
    %read(read_integers(&_global_call, VALUE($input), sizeof *$1, &array, &$2) &&
          ($3 = call_keep(&_global_call, room, NULL)));
    $1 = array;
}
%typemap(out) uint32_t gate_function_call CALL {
    %make(function_check_trap(&_global_call, $1)
              ? script_bytes(&_global_call, arg4, gate_function_result_words(arg1) * sizeof *arg4)
              : NULL);
}

/* Calls that take long let the script's other threads run. */

%define %unlocked(FUNCTION)
%exception FUNCTION {
    call_enter(&_global_call);
    void *state = script_unlock();
    $action
    script_lock(state);
    call_leave(&_global_call);
}
%enddef

%unlocked(gate_compile)
%unlocked(gate_compile_to_file)
%unlocked(gate_function_call)
%unlocked(gate_jit_add)
%unlocked(gate_jit_add_object)
%unlocked(gate_module_import)
%unlocked(gate_module_import_file)
%unlocked(gate_module_optimize)
%unlocked(gate_module_parse)
%unlocked(gate_module_parse_file)

/* Any other shape stops the build, where SWIG would bind it in a way that nobody can call. */
%typemap(in, warning="901:gate.i cannot take $1_type $1_name") SWIGTYPE, SWIGTYPE * "";
%typemap(out, warning="901:gate.i cannot give $1_type") SWIGTYPE, SWIGTYPE * "";

/* The Makefile writes this: a %handle or %light_handle for each such type. */
%include "handles.i"

%include <gate/gate.h>
