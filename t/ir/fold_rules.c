/* The folder's rules by example: what folds to what, and what must stay. */
#include "../tap.h"

#include "ir/chain.h"
#include "ir/make.h"
#include "text/parse.h"

#include <fenv.h>
#include <string.h>

/* The statements, parted by `|`, define %x of this type. Built with the folder on, it must be the
 * gate that `folded` is without. That is an operand or a statement; NULL means no change. */
struct example {
    const char *type;
    const char *statements;
    const char *folded;
};

static const char parameters[] = "ptr %p, i32 %a, i32 %b, i8 %n, i1 %c, f64 %f, f64 %g, "
                                 "<4 x i32> %v, <4 x i32> %w, {i32, f64} %s";

static const struct example examples[] = {
    {"i32", "%x = add i32 0, %a", "%a"},
    {"i32", "%x = add nsw i32 5, %a", "add nsw i32 %a, 5"},
    {"i32", "%x = add nsw i32 0x7fffffff, 1", "0x80000000"},
    {"i32", "%t = add nsw i32 %a, 2 | %x = add nsw i32 %t, 3", "add nsw i32 %a, 5"},
    {"i32", "%t = add i32 %a, 2 | %x = add nsw i32 %t, 3", "add i32 %a, 5"},
    {"i32", "%t = add nsw i32 %a, 0x7fffffff | %x = add nsw i32 %t, 1", "add i32 %a, 0x80000000"},
    {"i32", "%x = sub nuw i32 %a, 1", "add i32 %a, -1"},
    {"i32", "%x = sub i32 %a, %a", "0"},
    {"i32", "%t = add i32 %a, %b | %x = sub i32 %t, %a", "%b"},
    {"i32", "%x = mul nsw i32 %a, 8", "shl nsw i32 %a, 3"},
    {"i32", "%x = mul i32 %a, 0", "0"},
    {"i32", "%x = xor i32 %a, -1", "not i32 %a"},
    {"i32", "%t = zext i8 %n to i32 | %x = and i32 %t, 255", "zext i8 %n to i32"},
    {"i32", "%x = shl i32 %a, 33", "shl i32 %a, 1"},
    {"i32", "%t = and i32 %b, 31 | %x = shl unchecked i32 %a, %t", "shl i32 %a, %b"},
    {"i32", "%t = lshr i32 %a, 20 | %x = lshr i32 %t, 20", "0"},
    {"i32", "%x = fshl i32 %a, %a, %b", "rotl i32 %a, %b"},
    {"i32", "%t = bswap i32 %a | %x = bswap i32 %t", "%a"},
    {"i32", "%t = sadd_overflow i32 %a, 0 | %x = extract {i32, i1} %t, 0", "%a"},

    {"i32", "%x = udiv exact i32 %a, 16", "lshr exact i32 %a, 4"},
    {"i32", "%x = urem i32 %a, 16", "and i32 %a, 15"},
    {"i32", "%x = srem i32 %a, -1", "0"},
    {"i32", "%x = udiv i32 1, 0", NULL},
    {"i32", "%x = udiv i32 0, %a", NULL},
    {"i32", "%x = udiv i32 %a, %a", NULL},
    {"i32", "%x = sdiv i32 %a, -1", NULL},
    {"i32", "%x = sdiv i32 0x80000000, -1", NULL},
    {"i1", "%x = sdiv i1 %c, 1", NULL},
    {"<4 x i32>", "%x = urem <4 x i32> 7, <1, 2, 0, 4>", NULL},

    {"f64", "%t = fneg f64 %f | %x = fneg f64 %t", "%f"},
    {"f64", "%x = fdiv f64 %f, 4", "fmul f64 %f, 0.25"},
    {"f64", "%x = fdiv f64 1, 3", "0x1.5555555555555p-2"},
    {"f64", "%x = fdiv f64 %f, 3", NULL},
    {"f64", "%x = fmul f64 %f, 1", NULL},
    {"f64", "%x = fadd f64 %f, 0", NULL},
    {"f64", "%x = fsub f64 %f, %f", NULL},

    {"i1", "%x = sle i32 %a, %a", "1"},
    {"i1", "%x = feq f64 %f, %f", NULL},
    {"i1", "%x = slt i32 3, %a", "sgt i32 %a, 3"},
    {"i1", "%x = ult i32 %a, 0", "0"},
    {"i1", "%x = ult i32 %a, -1", "ne i32 %a, -1"},
    {"i1", "%x = ugt i32 %a, -2", "eq i32 %a, -1"},
    {"i1", "%x = ugt i32 %a, -3", NULL},
    {"i1", "%t = fabs f64 %f | %x = flt f64 %t, 0", "0"},
    {"i1", "%t = fabs f64 %f | %x = fuge f64 %t, 0", "1"},
    {"i1", "%t = fabs f64 %f | %x = fge f64 %t, 0", NULL},
    {"i1", "%t = flt f64 %f, %g | %x = not i1 %t", "fuge f64 %f, %g"},
    {"i1", "%t = zext i1 %c to i32 | %x = ne i32 %t, 0", "%c"},
    {"i1", "%t = zext i8 %n to i32 | %x = slt i32 %t, 200", "ult i8 %n, 200"},
    {"i1", "%x = eq ptr @defined, 0", "0"},
    {"i1", "%x = eq ptr @optional, 0", NULL},

    {"i32", "%x = select i32 0, %a, %b", "%b"},
    {"i32", "%x = select i32 %c, %a, %a", "%a"},
    {"i32", "%t = not i1 %c | %x = select i32 %t, %a, %b", "select i32 %c, %b, %a"},
    {"i32", "%x = select i32 %c, -1, 0", "sext i1 %c to i32"},

    {"i64", "%t = zext i8 %n to i32 | %x = sext i32 %t to i64", "zext i8 %n to i64"},
    {"i8", "%t = sext i8 %n to i64 | %x = trunc i64 %t to i8", "%n"},
    {"f64", "%t = bitcast f64 %f to i64 | %x = bitcast i64 %t to f64", "%f"},
    {"f64", "%t = fdemote f64 %f to f32 | %x = fpromote f32 %t to f64", NULL},

    {"ptr", "%x = offset %p, 0", "%p"},
    {"ptr", "%t = offset inbounds %p, 8 | %x = offset inbounds %t, 4", "offset inbounds %p, 12"},
    {"ptr", "%t = offset %p, 8 | %x = offset inbounds %t, 4", "offset %p, 12"},
    {"ptr", "%x = element {i32, [4 x i16]} %p, 2, 1, 3", "offset %p, 34"},
    {"ptr", "%x = element i8 %p, %a", "offset %p, %a"},

    {"i32", "%t = insert {i32, f64} %s, %a, 0 | %x = extract {i32, f64} %t, 0", "%a"},
    {"f64", "%t = insert {i32, f64} %s, %a, 0 | %x = extract {i32, f64} %t, 1",
     "extract {i32, f64} %s, 1"},
    {"{i32, f64}", "%t = extract {i32, f64} %s, 1 | %x = insert {i32, f64} %s, %t, 1", "%s"},
    {"i32", "%t = insert <4 x i32> %v, %a, 1 | %x = extract <4 x i32> %t, 5", "%a"},
    {"i32", "%t = insert <4 x i32> %v, %a, %b | %x = extract <4 x i32> %t, %b", "%a"},
    {"i32", "%t = insert <4 x i32> %v, %a, %b | %x = extract <4 x i32> %t, 0", NULL},
    {"i32", "%t = insert <4 x i32> %v, %a, 0 | %x = extract <4 x i32> %t, %b", NULL},
    {"<4 x i32>", "%t = insert <4 x i32> %v, %a, 2 | %x = insert <4 x i32> %t, %b, 2",
     "insert <4 x i32> %v, %b, 2"},
    {"i32", "%t = splat i32 %a to <4 x i32> | %x = extract <4 x i32> %t, %b", "%a"},
    {"i32", "%t = shuffle <4 x i32> %v, %w lanes(0, 6) | %x = extract <2 x i32> %t, 1",
     "extract <4 x i32> %w, 2"},
    {"<4 x i32>", "%x = shuffle <4 x i32> %v, %w lanes(4, 5, 6, 7)", "%w"},
    {"<4 x i32>", "%x = shuffle <4 x i32> %v, %w lanes(4, 5, 6, 3)", NULL},
    {"<4 x i32>", "%x = mul <4 x i32> %v, 1", "%v"},
    {"<4 x i32>", "%x = mul <4 x i32> %v, <1, 1, 1, 2>", NULL},
};

static const struct example with_wide_pointers[] = {
    {"ptr", "%x = element {i8, ptr} %p, 1, 1", "offset %p, 24"},
    {"ptr", "%t = ptrtoint ptr %p to i32 | %x = inttoptr i32 %t to ptr", NULL},
    {"ptr", "%x = offset 0xffffffff, 2", "0x100000001"},
};

static const struct example with_narrow_pointers[] = {
    {"ptr", "%x = element {i8, ptr} %p, 1, 1", "offset %p, 12"},
    {"ptr", "%t = ptrtoint ptr %p to i32 | %x = inttoptr i32 %t to ptr", "%p"},
    {"ptr", "%x = offset 0xffffffff, 2", "1"},
};

/* A circuit that stores %x and then what it should fold to. */
static struct graph *parse_example(struct module *m, const struct example *example)
{
    const char *folded = example->folded ? example->folded : "%x";
    bool is_statement = strchr(folded, ' ');
    char *text = arena_format(m->arena,
                              "global @defined i8 | weak import global @optional i8 |"
                              "fast func @f(%s) { | %s | %s%s | store %s %%p, %%x |"
                              "store %s %%p, %s | return | }",
                              parameters, example->statements, is_statement ? "%y = " : "",
                              is_statement ? folded : "", example->type, example->type,
                              is_statement ? "%y" : folded);
    for (char *at = text; (at = strchr(at, '|'));)
        *at = '\n';
    if (!parse_module(m, &(struct parse_input){"example", text, strlen(text), false}))
        return NULL;
    return symbol_at(m, symbol_find(m, "f"))->graph;
}

/* A division that stays is a new effect, so the old one stands for it. */
static gate_id build_again(struct graph *g, gate_id id)
{
    id_vec inputs = {0};
    struct spec spec = graph_spec(g, id, g->arena, &inputs);
    uint32_t first = graph_first_value(g, id);
    for (uint32_t i = first; i < spec.count; i++)
        inputs.items[i] = build_again(g, inputs.items[i]);
    if (!first)
        return make_gate(g, &spec);
    spec.inputs += first;
    spec.count -= first;
    gate_id made = make_effect(g, &(gate_id){ENTRY_START}, &spec);
    return graph_op(g, made) == spec.op ? id : made;
}

static void check(const char *target, const struct example *example)
{
    struct arena *arena = arena_new_root();
    struct module *m = module_new(arena, "example");
    module_set_target(m, target);
    struct graph *g = parse_example(m, example);
    bool passed = false;
    if (g) {
        gate_id second = chain_previous(g, chain_end(g, ENTRY_START));
        gate_id x = graph_value(g, chain_previous(g, second), 1);
        g->folds = false;
        passed = build_again(g, x) == x;
        /* The host's rounding mode must play no part. */
        g->folds = true;
        fesetround(FE_UPWARD);
        passed &= build_again(g, x) == graph_value(g, second, 1) && fegetround() == FE_UPWARD;
        fesetround(FE_TONEAREST);
    }
    if (!tap_ok(passed, "%s: %s is %s", target, example->statements,
                example->folded ? example->folded : "kept") &&
        module_failed(m))
        tap_note("%s", error_message(&m->error));
    arena_free(arena);
}

#define CHECK_ALL(target, table)                                                                   \
    for (size_t i = 0; i < sizeof(table) / sizeof *(table); i++)                                   \
    check(target, &(table)[i])

int main(void)
{
    CHECK_ALL("x86_64-linux-gnu", examples);
    CHECK_ALL("aarch64-linux-gnu", with_wide_pointers);
    CHECK_ALL("armv7-linux-gnueabihf", with_narrow_pointers);
    return tap_done();
}
