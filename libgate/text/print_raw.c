/* Shows a graph gate by gate, relying on nothing that the verifier checks. */
#include "text/printer.h"

#include <string.h>

static void print_payload(struct printer *p, const struct gate *gate)
{
    enum immediate kind = opcode_table[gate->op].payload;
    if (syntax_leads_with_number(gate->op)) {
        buffer_format(p->out, " %u", gate->payload);
    } else if (kind == IMMEDIATE_CONSTANT && gate->op != GATE_OP_SHUFFLE) {
        print_text(p, " ");
        print_constant(p, gate->payload);
    } else if (kind == IMMEDIATE_SYMBOL) {
        print_text(p, " ");
        print_symbol_name(p, gate->payload);
    } else if (kind == IMMEDIATE_STUB) {
        print_text(p, " ");
        print_name(p, stub_at(p->module, gate->payload)->name);
    } else if (kind == IMMEDIATE_TYPE) {
        print_text(p, syntax_stated_type(gate->op) == STATES_PAYLOAD ? " of " : " by ");
        print_type(p, gate->payload);
    }
}

void print_raw_gate(struct printer *p, const struct graph *g, gate_id id)
{
    const struct gate *gate = graph_gate(g, id);
    name_id name = graph_note(g, id).name;
    if (name) {
        print_text(p, opcode_is_head(gate->op) ? "" : "%");
        print_name(p, name);
        print_text(p, opcode_is_head(gate->op) ? ": " : " = ");
    }
    print_opcode(p, gate);
    if (gate->type != TYPE_VOID) {
        print_text(p, " ");
        print_type(p, gate->type);
    }
    print_payload(p, gate);
    print_gate_properties(p, gate);
}

const char **print_find_faults(struct arena *arena, const struct graph *g)
{
    fault_vec faults = {0};
    if (verify_collect(arena, g, &faults))
        return NULL;
    struct buffer *texts = NEW_ARRAY(arena, struct buffer, graph_bound(g));
    const char **messages = NEW_ARRAY(arena, const char *, graph_bound(g));
    for (uint32_t i = 0; i < faults.count; i++) {
        gate_id id = faults.items[i].gate;
        id = id && graph_op(g, id) != GATE_OP_INVALID ? id : 0;
        texts[id].arena = arena;
        /* Messages hold the user's names, which must not break the line. */
        syntax_add_printable(&texts[id], faults.items[i].message, strlen(faults.items[i].message));
        buffer_add_char(&texts[id], '\n');
        messages[id] = texts[id].bytes;
    }
    return messages;
}

static void print_faults(struct printer *p, const char *messages)
{
    for (const char *end; messages && (end = strchr(messages, '\n')); messages = end + 1)
        buffer_format(p->out, "    ; ^ error: %.*s\n", (int)(end - messages), messages);
}

static void print_inputs(struct printer *p, const struct graph *g, gate_id id)
{
    uint32_t count = graph_input_count(g, id);
    for (uint32_t i = 0; i < count; i++) {
        print_text(p, !i ? " (" : i == graph_first_value(g, id) ? " | " : ", ");
        if (graph_input(g, id, i))
            buffer_format(p->out, "#%u", graph_input(g, id, i));
        else
            print_text(p, "unset");
    }
    print_text(p, count ? ")" : "");
}

void print_raw_body(struct printer *p, const struct graph *g, const char *const *faults)
{
    print_text(p, "    ; Unfinished or faulty, so shown as gates with their inputs.\n");
    print_faults(p, faults[0]);
    FOR_EACH_GATE(g, id) {
        buffer_format(p->out, "    #%u ", id);
        print_raw_gate(p, g, id);
        print_inputs(p, g, id);
        print_notes(p, graph_note(g, id).source, graph_note(g, id).attributes);
        print_text(p, "\n");
        print_faults(p, faults[id]);
    }
}
