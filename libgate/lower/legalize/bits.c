/* Rules for the operations on bits that only some processors have an instruction for. Each uses the
 * instruction of the next width up, if there is one, and otherwise no branch and no table. */
#include "ir/evaluate.h"
#include "lower/legalize/rules.h"

enum {
    MOST_STAGES = 7 /* the log2 of the widest integer */
};

static gate_id make_and(struct graph *g, gate_id a, gate_id b)
{
    return make_binary(g, GATE_OP_AND, a, b);
}

static gate_id make_xor(struct graph *g, gate_id a, gate_id b)
{
    return make_binary(g, GATE_OP_XOR, a, b);
}

/* Each bit becomes the parity of itself and all below it. */
static gate_id make_prefix_parity(struct graph *g, gate_id value, uint32_t bits)
{
    for (uint32_t run = 1; run < bits; run *= 2)
        value = make_xor(g, value, make_with(g, GATE_OP_SHL, value, run));
    return value;
}

/* The bits that `which` picks go right by a distance, into places that are empty. */
static gate_id move_down(struct graph *g, gate_id value, gate_id which, uint32_t distance)
{
    gate_id moving = make_and(g, value, which);
    return make_xor(g, make_xor(g, value, moving), make_with(g, GATE_OP_LSHR, moving, distance));
}

/* A bit under the mask goes down by the number of zeros below it. Stage i moves those for which
 * that number has bit i set, and `movers` gets where they stand before it. Returns how many. */
static uint32_t plan_stages(const struct rewrite *r, gate_id movers[MOST_STAGES])
{
    struct graph *g = r->g;
    gate_id mask = r->b;
    gate_id zeros = make_with(g, GATE_OP_SHL, make_unary(g, GATE_OP_NOT, mask), 1);
    uint32_t count = 0;
    for (; 1U << count < r->bits; count++) {
        gate_id is_odd = make_prefix_parity(g, zeros, r->bits);
        movers[count] = make_and(g, is_odd, mask);
        mask = move_down(g, mask, movers[count], 1U << count);
        zeros = make_and(g, zeros, make_unary(g, GATE_OP_NOT, is_odd));
    }
    return count;
}

/*                                      %x.wide = zext i16 %x to i32
 *     %r = pext i16 %x, %mask    =>    %mask.wide = zext i16 %mask to i32
 *                                      %wide = pext i32 %x.wide, %mask.wide
 *                                      %r = trunc i32 %wide to i16
 *
 * Without an instruction, it takes one stage for each bit of a distance. A deposit runs the stages
 * backwards. Those for a constant mask are worked out by the folder. */
gate_id expand_bit_move(const struct rewrite *r)
{
    struct graph *g = r->g;
    uint32_t word = r->bits <= 32 ? 32 : 64;
    if (r->bits <= word && has_instruction(r, r->op, word, 0))
        return r->bits == word
                   ? 0
                   : make_narrow(r, make_binary(g, r->op, make_width(g, r->a, word, false),
                                                make_width(g, r->b, word, false)));
    gate_id movers[MOST_STAGES];
    g->folds = graph_op(g, r->b) == GATE_OP_CONST;
    uint32_t count = plan_stages(r, movers);
    g->folds = false;
    gate_id value = r->op == GATE_OP_PEXT ? make_and(g, r->a, r->b) : r->a;
    for (uint32_t i = 0; r->op == GATE_OP_PEXT && i < count; i++)
        value = move_down(g, value, movers[i], 1U << i);
    for (uint32_t i = count; r->op == GATE_OP_PDEP && i--;) {
        gate_id changes = make_xor(g, value, make_with(g, GATE_OP_SHL, value, 1U << i));
        value = make_xor(g, value, make_and(g, changes, movers[i]));
    }
    return r->op == GATE_OP_PEXT ? value : make_and(g, value, r->b);
}

/* With three zeros between any two bits of the factors, the carries of an ordinary product stay
 * clear of the bits that count. A column has sixteen terms only where its carry is lost anyway. */
static gate_id multiply_with_holes(const struct rewrite *r)
{
    enum {
        SPACING = 4
    };
    const uint64_t every_fourth = UINT64_MAX / 15;
    struct graph *g = r->g;
    uint128 all = bits_mask(r->bits);
    gate_id product = 0;
    for (uint32_t column = 0; column < SPACING; column++) {
        gate_id sum = 0;
        for (uint32_t i = 0; i < SPACING; i++) {
            gate_id left = make_with(g, GATE_OP_AND, r->a, every_fourth << i & all);
            gate_id right =
                make_with(g, GATE_OP_AND, r->b, every_fourth << (column - i) % SPACING & all);
            gate_id term = make_binary(g, GATE_OP_MUL, left, right);
            sum = i ? make_xor(g, sum, term) : term;
        }
        sum = make_with(g, GATE_OP_AND, sum, every_fourth << column & all);
        product = column ? make_xor(g, product, sum) : sum;
    }
    return product;
}

static gate_id multiply_halves(const struct rewrite *r)
{
    struct graph *g = r->g;
    gate_id x0 = make_width(g, r->a, 64, false);
    gate_id x1 = make_width(g, make_with(g, GATE_OP_LSHR, r->a, 64), 64, false);
    gate_id y0 = make_width(g, r->b, 64, false);
    gate_id y1 = make_width(g, make_with(g, GATE_OP_LSHR, r->b, 64), 64, false);
    gate_id high = make_binary(g, GATE_OP_CLMULH, x0, y0);
    high = make_xor(g, high, make_binary(g, GATE_OP_CLMUL, x0, y1));
    high = make_xor(g, high, make_binary(g, GATE_OP_CLMUL, x1, y0));
    high = make_with(g, GATE_OP_SHL, make_narrow(r, high), 64);
    return make_xor(g, high, make_narrow(r, make_binary(g, GATE_OP_CLMUL, x0, y0)));
}

/*                                      %x.back = bitrev i64 %x
 *                                      %y.back = bitrev i64 %y
 *     %r = clmulh i64 %x, %y     =>    %low = clmul i64 %x.back, %y.back
 *                                      %twice = bitrev i64 %low
 *                                      %r = lshr i64 %twice, 1 */
gate_id expand_carryless_product(const struct rewrite *r)
{
    struct graph *g = r->g;
    bool is_high = r->op == GATE_OP_CLMULH;
    if (r->bits <= 64 && has_instruction(r, r->op, 64, 0)) {
        if (r->bits == 64)
            return 0;
        gate_id left = is_high ? make_top_aligned(r, r->a) : make_wide(r, r->a, false);
        return make_narrow(r, make_binary(g, r->op, left, make_wide(r, r->b, false)));
    }
    if (!is_high)
        return r->bits <= 64 ? multiply_with_holes(r) : multiply_halves(r);
    if (r->bits == 1)
        return make_zero(g, r->type);
    gate_id left = make_unary(g, GATE_OP_BITREV, r->a);
    gate_id low = make_binary(g, GATE_OP_CLMUL, left, make_unary(g, GATE_OP_BITREV, r->b));
    return make_with(g, GATE_OP_LSHR, make_unary(g, GATE_OP_BITREV, low), 1);
}

/* Barrett's reduction of up to 32 bits: a product with the polynomial's inverse gives the quotient,
 * and the quotient's with the polynomial has the remainder as its high half. */
static gate_id reduce_by_polynomial(struct graph *g, gate_id data, gate_id crc, uint32_t bits)
{
    const uint32_t inverse = 0xdea713f1; /* modulo x^32 */
    gate_id dividend = make_xor(g, make_width(g, data, 32, false), crc);
    dividend = make_width(g, make_with(g, GATE_OP_SHL, dividend, 32 - bits), 64, false);
    gate_id quotient = make_with(g, GATE_OP_CLMUL, dividend, inverse);
    gate_id product = make_with(g, GATE_OP_CLMUL, make_with(g, GATE_OP_AND, quotient, UINT32_MAX),
                                (uint64_t)CRC32C_POLYNOMIAL << 1 | 1);
    gate_id remainder = make_width(g, make_with(g, GATE_OP_LSHR, product, 32), 32, false);
    return bits == 32 ? remainder : make_xor(g, remainder, make_with(g, GATE_OP_LSHR, crc, bits));
}

gate_id expand_crc(const struct rewrite *r)
{
    struct graph *g = r->g;
    if (has_instruction(r, r->op, r->bits, 0))
        return 0;
    if (r->bits <= 32)
        return reduce_by_polynomial(g, r->a, r->b, r->bits);
    gate_id halfway = reduce_by_polynomial(g, r->a, r->b, 32);
    return reduce_by_polynomial(g, make_with(g, GATE_OP_LSHR, r->a, 32), halfway, 32);
}
