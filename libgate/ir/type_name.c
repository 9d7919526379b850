/* The spelling of types, which text and messages share. */
#include "ir/module.h"

/* Shared members can make a spelling exponentially longer than the type's record. */
enum {
    LONGEST_IN_MESSAGE = 200
};

const char *const convention_names[] = {"c", "fast", "handler", "tail"};
const char *const signature_flag_names[] = {"...", "collects", "throws", "returns_twice"};
const char *const param_flag_names[] = {"sext", "zext", "byval", "sret", "noalias", "direct"};

struct speller {
    const struct module *module;
    struct buffer *out;
    size_t limit; /* no member is begun once the buffer is this long */
    const uint32_t *numbers;
    type_id defined; /* spelled out, though it has a number */
};

static void spell(const struct speller *s, type_id id);

static void spell_attributes(const struct speller *s, const struct member *member)
{
    for (uint32_t bit = 0; bit < COUNT_OF(param_flag_names); bit++) {
        uint32_t flag = member->flags & 1U << bit;
        if (flag)
            buffer_format(s->out, " %s", param_flag_names[bit]);
        if ((flag & (GATE_PARAM_BYVAL | GATE_PARAM_SRET)) && member->pointee) {
            buffer_add_char(s->out, '(');
            spell(s, member->pointee);
            buffer_add_char(s->out, ')');
        }
    }
    if (member->alignment)
        buffer_format(s->out, " align(%u)", member->alignment);
}

static void spell_members(const struct speller *s, const struct member *members, uint32_t count)
{
    for (uint32_t i = 0; i < count && s->out->size < s->limit; i++) {
        buffer_add_text(s->out, i ? ", " : "");
        spell(s, members[i].type);
        spell_attributes(s, &members[i]);
    }
}

static void spell_signature(const struct speller *s, const struct type *type)
{
    if (type->convention != GATE_CONVENTION_C)
        buffer_format(s->out, "%s ", convention_names[type->convention]);
    buffer_add_text(s->out, "func(");
    spell_members(s, type->members, type->fixed);
    if (type->flags & GATE_SIGNATURE_VARIADIC)
        buffer_add_text(s->out, type->fixed ? ", ..." : "...");
    buffer_add_text(s->out, type->fixed < type->count ? ", " : "");
    spell_members(s, type->members + type->fixed, type->count - type->fixed);
    buffer_add_text(s->out, ") -> ");
    spell_members(s, &type->result, 1);
    for (uint32_t bit = 1; bit < COUNT_OF(signature_flag_names); bit++)
        if (type->flags >> bit & 1)
            buffer_format(s->out, " %s", signature_flag_names[bit]);
}

static void spell(const struct speller *s, type_id id)
{
    const struct type *type = type_at(s->module, id);
    if (s->numbers && s->numbers[id] && id != s->defined) {
        buffer_format(s->out, "$%u", s->numbers[id]);
        return;
    }
    switch (type->kind) {
    case GATE_TYPE_INVALID:
    case GATE_TYPE_VOID:
        buffer_add_text(s->out, "void");
        break;
    case GATE_TYPE_INT:
    case GATE_TYPE_FLOAT:
        buffer_format(s->out, "%c%u", type->kind == GATE_TYPE_INT ? 'i' : 'f', type->bits);
        break;
    case GATE_TYPE_PTR:
        buffer_add_text(s->out, "ptr");
        break;
    case GATE_TYPE_TAGGED:
        buffer_add_text(s->out, "tagged");
        break;
    case GATE_TYPE_VECTOR:
    case GATE_TYPE_ARRAY:
        buffer_format(s->out, "%c%u x ", type->kind == GATE_TYPE_ARRAY ? '[' : '<', type->count);
        spell(s, type->element);
        buffer_add_char(s->out, type->kind == GATE_TYPE_ARRAY ? ']' : '>');
        break;
    case GATE_TYPE_STRUCT:
        buffer_add_text(s->out, type->packed ? "packed {" : "{");
        spell_members(s, type->members, type->count);
        buffer_add_char(s->out, '}');
        break;
    case GATE_TYPE_FUNCTION:
        spell_signature(s, type);
        break;
    }
}

void type_write_numbered(const struct module *m, type_id type, const uint32_t *numbers, bool define,
                         struct buffer *out)
{
    spell(&(struct speller){m, out, SIZE_MAX, numbers, define ? type : 0}, type);
}

void type_write_attributes(const struct module *m, const struct member *member,
                           const uint32_t *numbers, struct buffer *out)
{
    spell_attributes(&(struct speller){m, out, SIZE_MAX, numbers, 0}, member);
}

const char *type_name(struct module *m, type_id type)
{
    struct buffer text = {.arena = arena_new(m->arena)};
    spell(&(struct speller){m, &text, .limit = LONGEST_IN_MESSAGE}, type);
    if (text.size > LONGEST_IN_MESSAGE) {
        buffer_truncate(&text, LONGEST_IN_MESSAGE);
        buffer_add_text(&text, "...");
    }
    name_id name = name_intern(m, text.bytes);
    arena_free(text.arena);
    return name_text(m, name);
}
