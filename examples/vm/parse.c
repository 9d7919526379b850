/* From source text to bytecode. Registers are given out as a stack: first the parameters, then
 * variables and intermediate values. A callee's registers start at its first argument. */
#include "vm.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    UNWANTED = -1, /* in place of the register for a result */
    MAX_NESTING = 200,
};

/* A word, or a list. */
struct node {
    const char *word;
    struct node *first, *next;
    int line, count;
};

struct parser {
    struct vm *vm;
    const char *at;
    int line, nesting;
    struct function *function;
    int top;
    const char *variables[MAX_REGISTERS]; /* by register; NULL for an intermediate value */
};

static void need(const struct node *node, bool condition, const char *complaint)
{
    if (!condition)
        vm_fail("line %d: %s", node->line, complaint);
}

static uint32_t intern(struct vm *vm, const char *text, size_t size)
{
    for (uint32_t i = 0; i < vm->name_count; i++)
        if (strlen(vm->names[i]) == size && !memcmp(vm->names[i], text, size))
            return i;
    if (vm->name_count == MAX_NAMES || !(vm->names[vm->name_count] = strndup(text, size)))
        vm_fail("too many names");
    return vm->name_count++;
}

static char peek(struct parser *p)
{
    while (isspace((unsigned char)*p->at) || *p->at == ';') {
        p->line += *p->at == '\n';
        p->at += *p->at == ';' ? strcspn(p->at, "\n") : 1;
    }
    return *p->at;
}

static struct node *read_node(struct parser *p)
{
    struct node *node = calloc(1, sizeof *node);
    if (!node)
        vm_fail("out of memory");
    node->line = p->line;
    if (*p->at != '(') {
        size_t size = strcspn(p->at, "(); \t\r\n");
        need(node, size, "this parenthesis closes nothing");
        node->word = p->vm->names[intern(p->vm, p->at, size)];
        p->at += size;
        return node;
    }
    need(node, ++p->nesting < MAX_NESTING, "lists are nested too deeply");
    p->at++;
    for (struct node **end = &node->first; peek(p) != ')'; end = &(*end)->next, node->count++) {
        need(node, *p->at, "this list never ends");
        *end = read_node(p);
    }
    p->at++;
    p->nesting--;
    return node;
}

static void free_nodes(struct node *node)
{
    for (struct node *next; node; node = next) {
        next = node->next;
        free_nodes(node->first);
        free(node);
    }
}

static struct instruction *emit(struct parser *p, enum opcode op, int a, int b, int c)
{
    if (p->vm->code_count == MAX_CODE)
        vm_fail("the program is too long");
    struct instruction *instruction = &p->vm->code[p->vm->code_count++];
    *instruction = (struct instruction){.op = op, .a = a, .b = b, .c = c};
    return instruction;
}

/* Has a jump go to the next instruction that is emitted. */
static void land(struct parser *p, struct instruction *jump)
{
    jump->k = (int16_t)(&p->vm->code[p->vm->code_count] - jump);
}

static void move(struct parser *p, int to, int from)
{
    if (to != UNWANTED && to != from)
        emit(p, OP_MOVE, to, from, 0);
}

static void constant(struct parser *p, int to, value v)
{
    if (to != UNWANTED)
        emit(p, OP_CONSTANT, to, 0, 0)->data = v;
}

static int new_register(struct parser *p)
{
    if (p->top == MAX_REGISTERS)
        vm_fail("a function needs over %d registers", MAX_REGISTERS);
    p->variables[p->top] = NULL;
    return p->top++;
}

static const char *word_of(const struct node *node)
{
    need(node, node->word, "expected a name");
    return node->word;
}

static int16_t name_of(struct parser *p, const struct node *node)
{
    return (int16_t)intern(p->vm, word_of(node), strlen(word_of(node)));
}

static int find_variable(const struct parser *p, const struct node *node)
{
    for (int r = p->top - 1; node->word && r >= 0; r--)
        if (p->variables[r] == node->word)
            return r;
    return UNWANTED;
}

/* EMPTY for a word that is none. */
static value literal(struct parser *p, const struct node *node)
{
    const char *word = node->word;
    char *end = NULL;
    double number = strtod(word, &end);
    if (isdigit((unsigned char)word[*word == '-']) && !*end) {
        if (!strchr(word, '.') && number >= INT32_MIN && number <= INT32_MAX)
            return BOX(TAG_INTEGER, (uint32_t)(int32_t)number);
        value bits = 0;
        memcpy(&bits, &number, sizeof bits);
        return bits;
    }
    if (*word == '\'')
        return BOX(TAG_NAME, intern(p->vm, word + 1, strlen(word + 1)));
    return EMPTY;
}

/* The first function that has had a name. */
static int16_t global_of(const struct parser *p, const struct node *node)
{
    for (uint32_t i = 0; i < p->vm->function_count; i++)
        if (p->vm->functions[i].name == word_of(node))
            return (int16_t)i;
    vm_fail("line %d: %s is not defined", node->line, node->word);
}

static void expression(struct parser *p, const struct node *node, int to);

static int into_new_register(struct parser *p, const struct node *node)
{
    int r = new_register(p);
    expression(p, node, r);
    return r;
}

static int operand(struct parser *p, const struct node *node)
{
    int variable = find_variable(p, node);
    return variable == UNWANTED ? into_new_register(p, node) : variable;
}

static int result(struct parser *p, int to)
{
    return to == UNWANTED ? new_register(p) : to;
}

/* Each form gets its arguments, and writes the register `to` last of all. */

static bool is_form(const struct node *node, const char *word)
{
    return node->first && node->first->word && !strcmp(node->first->word, word);
}

/* A (var NAME VALUE) lasts until the end of the list. */
static void form_do(struct parser *p, const struct node *arguments, int to)
{
    if (!arguments)
        constant(p, to, NIL);
    for (; arguments; arguments = arguments->next) {
        if (!is_form(arguments, "var")) {
            expression(p, arguments, arguments->next ? UNWANTED : to);
            continue;
        }
        const struct node *name = arguments->first->next;
        need(arguments, arguments->count == 3 && arguments->next,
             "expected a name, a value and a use");
        p->variables[into_new_register(p, name->next)] = word_of(name);
    }
}

static void form_let(struct parser *p, const struct node *arguments, int to)
{
    p->variables[into_new_register(p, arguments->next)] = word_of(arguments);
    form_do(p, arguments->next->next, to);
}

static void form_set(struct parser *p, const struct node *arguments, int to)
{
    int variable = find_variable(p, arguments);
    need(arguments, variable != UNWANTED, "expected a variable");
    expression(p, arguments->next, variable);
    move(p, to, variable);
}

static void form_if(struct parser *p, const struct node *arguments, int to)
{
    struct instruction *test = emit(p, OP_UNLESS, operand(p, arguments), 0, 0);
    expression(p, arguments->next, to);
    struct instruction *skip = emit(p, OP_JUMP, 0, 0, 0);
    land(p, test);
    form_do(p, arguments->next->next, to);
    land(p, skip);
}

static void end_loop(struct parser *p, struct instruction *start, struct instruction *test, int to)
{
    if (p->vm->loop_count == MAX_LOOPS)
        vm_fail("too many loops");
    struct instruction *again = emit(p, OP_LOOP, 0, (int)p->vm->loop_count++, 0);
    again->k = (int16_t)(start - again);
    land(p, test);
    constant(p, to, NIL);
}

static void form_while(struct parser *p, const struct node *arguments, int to)
{
    struct instruction *start = &p->vm->code[p->vm->code_count];
    struct instruction *test = emit(p, OP_UNLESS, operand(p, arguments), 0, 0);
    form_do(p, arguments->next, UNWANTED);
    end_loop(p, start, test, to);
}

/* (for NAME FIRST BOUND BODY...) counts up to just below the bound. */
static void form_for(struct parser *p, const struct node *arguments, int to)
{
    int counter = into_new_register(p, arguments->next);
    int bound = into_new_register(p, arguments->next->next);
    int temporary = new_register(p);
    p->variables[counter] = word_of(arguments);
    struct instruction *start = emit(p, OP_LESS, temporary, counter, bound);
    struct instruction *test = emit(p, OP_UNLESS, temporary, 0, 0);
    form_do(p, arguments->next->next->next, UNWANTED);
    constant(p, temporary, BOX(TAG_INTEGER, 1));
    emit(p, OP_ADD, counter, counter, temporary);
    end_loop(p, start, test, to);
}

static void form_try(struct parser *p, const struct node *arguments, int to)
{
    struct instruction *body = &p->vm->code[p->vm->code_count];
    int r = into_new_register(p, arguments);
    struct instruction *skip = emit(p, OP_JUMP, 0, 0, 0);
    struct instruction *catch = emit(p, OP_CATCH, r, 0, 0);
    for (; body < skip; body++)
        if (!body->catcher)
            body->catcher = (int16_t)(catch - body);
    p->variables[r] = word_of(arguments->next);
    form_do(p, arguments->next->next, r);
    land(p, skip);
    move(p, to, r);
}

static void form_throw(struct parser *p, const struct node *arguments, int to)
{
    (void)to;
    emit(p, OP_THROW, operand(p, arguments), 0, 0);
}

static void form_print(struct parser *p, const struct node *arguments, int to)
{
    int printed = operand(p, arguments);
    emit(p, OP_PRINT, result(p, to), printed, 0);
}

static void form_put(struct parser *p, const struct node *arguments, int to)
{
    int array = operand(p, arguments);
    int index = operand(p, arguments->next);
    int item = operand(p, arguments->next->next);
    emit(p, OP_PUT, item, array, index);
    move(p, to, item);
}

static void form_field(struct parser *p, const struct node *arguments, int to)
{
    int record = operand(p, arguments);
    emit(p, OP_READ, result(p, to), record, 0)->k = name_of(p, arguments->next);
}

static void form_write(struct parser *p, const struct node *arguments, int to)
{
    int record = operand(p, arguments);
    int item = operand(p, arguments->next->next);
    emit(p, OP_WRITE, item, record, 0)->k = name_of(p, arguments->next);
    move(p, to, item);
}

/* Records with the same names in the same order share a shape. None is 0, which a new cache has. */
static uint32_t shape_of(struct parser *p, const struct node *names)
{
    struct vm *vm = p->vm;
    uint16_t *fresh = &vm->fields[vm->field_count];
    for (const struct node *name = names; name; name = name->next->next) {
        need(name, name->next, "a field needs a value");
        need(name, vm->field_count + *fresh + 2 < MAX_NAMES, "too many fields");
        fresh[++*fresh] = name_of(p, name);
    }
    size_t size = (1 + *fresh) * sizeof *fresh;
    const uint16_t *same = vm->fields;
    while (memcmp(same, fresh, size) != 0)
        same += 1 + *same;
    if (same == fresh)
        vm->field_count += 1 + *fresh;
    else
        memset(fresh, 0, size);
    return (uint32_t)(same - vm->fields) + 1;
}

static void form_record(struct parser *p, const struct node *arguments, int to)
{
    uint32_t shape = shape_of(p, arguments);
    int record = new_register(p);
    for (const struct node *name = arguments; name; name = name->next->next)
        into_new_register(p, name->next);
    struct instruction *make = emit(p, OP_RECORD, record, 0, 0);
    make->k = (int16_t)(p->top - record - 1);
    make->data = shape;
    move(p, to, record);
}

static void form_redefine(struct parser *p, const struct node *arguments, int to)
{
    int function = operand(p, arguments->next);
    emit(p, OP_DEFINE, result(p, to), function, 0)->k = global_of(p, arguments);
}

static const struct form {
    const char *word;
    int least, most; /* arguments */
    void (*compile)(struct parser *p, const struct node *arguments, int to);
    enum opcode op; /* where there is no `compile`; more operands go in from the left */
} forms[] = {
    {"do", 0, MAX_CODE, form_do, 0},
    {"let", 2, MAX_CODE, form_let, 0},
    {"set", 2, 2, form_set, 0},
    {"if", 2, 3, form_if, 0},
    {"while", 1, MAX_CODE, form_while, 0},
    {"for", 3, MAX_CODE, form_for, 0},
    {"try", 2, MAX_CODE, form_try, 0},
    {"throw", 1, 1, form_throw, 0},
    {"print", 1, 1, form_print, 0},
    {"put", 3, 3, form_put, 0},
    {".", 2, 2, form_field, 0},
    {"put.", 3, 3, form_write, 0},
    {"record", 0, MAX_NAMES, form_record, 0},
    {"redefine", 2, 2, form_redefine, 0},
    {"+", 2, MAX_CODE, NULL, OP_ADD},
    {"-", 2, MAX_CODE, NULL, OP_SUBTRACT},
    {"*", 2, MAX_CODE, NULL, OP_MULTIPLY},
    {"/", 2, 2, NULL, OP_DIVIDE},
    {"sqrt", 1, 1, NULL, OP_SQRT},
    {"<", 2, 2, NULL, OP_LESS},
    {"same", 2, 2, NULL, OP_SAME},
    {"at", 2, 2, NULL, OP_AT},
    {"array", 2, 2, NULL, OP_ARRAY},
    {"tabulate", 2, 2, NULL, OP_TABULATE},
};

static const struct form *find_form(const struct node *head)
{
    for (size_t i = 0; head->word && i < sizeof forms / sizeof *forms; i++)
        if (!strcmp(head->word, forms[i].word))
            return &forms[i];
    return NULL;
}

static void operation(struct parser *p, enum opcode op, const struct node *arguments, int to)
{
    int left = operand(p, arguments);
    do {
        arguments = arguments->next;
        int right = arguments ? operand(p, arguments) : left;
        int made = result(p, arguments && arguments->next ? UNWANTED : to);
        emit(p, op, made, left, right)->k = (int16_t)p->top;
        left = made;
    } while (arguments && arguments->next);
}

static void list(struct parser *p, const struct node *node, int to)
{
    need(node, node->first, "a list cannot be empty");
    const struct form *form = find_form(node->first);
    const struct node *arguments = node->first->next;
    if (!form) {
        int callee = p->top;
        for (const struct node *item = node->first; item; item = item->next)
            into_new_register(p, item);
        emit(p, OP_CALL, callee, 0, 0)->k = (int16_t)(node->count - 1);
        move(p, to, callee);
        return;
    }
    need(node, node->count > form->least && node->count <= form->most + 1,
         "wrong number of arguments");
    if (form->compile)
        form->compile(p, arguments, to);
    else
        operation(p, form->op, arguments, to);
}

static void expression(struct parser *p, const struct node *node, int to)
{
    int top = p->top;
    if (!node->word)
        list(p, node, to);
    else if (find_variable(p, node) != UNWANTED)
        move(p, to, find_variable(p, node));
    else if (literal(p, node) != EMPTY)
        constant(p, to, literal(p, node));
    else
        emit(p, OP_GLOBAL, result(p, to), 0, 0)->k = global_of(p, node);
    p->top = top;
}

/* (def (NAME PARAMETER...) BODY...), or any expression as a function without a name. */
static void top_level(struct parser *p, const struct node *node)
{
    struct vm *vm = p->vm;
    need(node, vm->function_count < MAX_FUNCTIONS, "too many functions");
    p->function = &vm->functions[vm->function_count];
    p->function->start = vm->code_count;
    p->top = 0;
    vm->function_count++;
    if (node->count > 1 && is_form(node, "def")) {
        const struct node *head = node->first->next;
        need(head, head->first, "expected a list of a name and parameters");
        p->function->name = word_of(head->first);
        p->function->global = (uint32_t)global_of(p, head->first);
        for (const struct node *parameter = head->first->next; parameter;
             parameter = parameter->next)
            p->variables[new_register(p)] = word_of(parameter);
        p->function->arity = p->top;
        node = head->next;
    }
    emit(p, OP_ENTER, 0, 0, 0)->k = (int16_t)(vm->function_count - 1);
    int r = new_register(p);
    form_do(p, node, r);
    emit(p, OP_RETURN, r, 0, 0);
    p->function->length = vm->code_count - p->function->start;
}

void vm_parse(struct vm *vm, const char *source)
{
    static const char *const names[] = {"nil", "true", "type_error", "range_error",
                                        "stack_overflow"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        intern(vm, names[i], strlen(names[i]));
    struct parser p = {.vm = vm, .at = source, .line = 1};
    while (peek(&p)) {
        struct node *node = read_node(&p);
        top_level(&p, node);
        free_nodes(node);
    }
}

char *vm_read_file(const char *path)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = fopen(path, "r");
    if (!file)
        vm_fail("%s: %m", path);
    if (getdelim(&text, &size, 0, file) < 0)
        vm_fail("%s holds no program", path);
    fclose(file);
    return text;
}
