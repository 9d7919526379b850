/* The exports of <gate/base.h> and <gate/module.h>. */
#include "analysis/verify.h"
#include "api/boundary.h"

#include <gate/module.h>

const char *gate_version(void)
{
    return PACKAGE_VERSION;
}

static bool describe(gate_module *m, const char *name, const char *target)
{
    ENTER_MODULE(m, false);
    m->call = "gate_module_new";
    m->lacks_target = target && !module_set_target(m->ir, target);
    if (name && boundary_check_name(m, name))
        m->ir->name = name_intern(m->ir, name);
    return true;
}

gate_module *gate_module_new(const char *name, const char *target)
{
    gate_module *m = boundary_new_module(NULL);
    describe(m, name, target);
    return m;
}

void gate_module_free(gate_module *m)
{
    if (m)
        arena_free(m->arena);
}

const char *gate_module_error(gate_module *m)
{
    return m ? error_message(&m->ir->error) : "out of memory: the module is NULL";
}

gate_error_code gate_module_error_code(gate_module *m)
{
    return m ? m->ir->error.code : GATE_ERROR_MEMORY;
}

const char *gate_module_warnings(gate_module *m)
{
    return m ? error_message(&m->ir->warnings) : NULL;
}

void gate_module_clear_error(gate_module *m)
{
    if (gate_module_error_code(m) != GATE_ERROR_MEMORY && !m->lacks_target)
        error_clear(&m->ir->error);
}

const char *gate_module_name(gate_module *m)
{
    ENTER_MODULE(m, NULL);
    return name_text(m->ir, m->ir->name);
}

const char *gate_module_target(gate_module *m)
{
    ENTER_MODULE(m, NULL);
    return m->lacks_target ? NULL : m->ir->target->triple;
}

bool gate_module_set_folding(gate_module *m, bool enabled)
{
    ENTER_MODULE(m, false);
    m->folding = enabled;
    return true;
}

bool gate_module_set_trap_handler(gate_module *m, gate_symbol handler)
{
    ENTER_MODULE(m, false);
    return module_set_trap_handler(m->ir, symbol_of(m, handler));
}

bool gate_module_verify(gate_module *m)
{
    ENTER_MODULE(m, false);
    return boundary_complete(m) && verify_module(m->ir);
}
