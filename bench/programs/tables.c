/* Chasing pointers: uthash's hash tables, and its merge sort of a list. */
#include "checksum.h"

#include <uthash.h>

enum {
    ITEMS = 8000
};

struct item {
    uint32_t number;
    char name[16];
    UT_hash_handle by_number, by_name;
};

static struct item items[ITEMS];

static int compare(const struct item *a, const struct item *b)
{
    return (a->number > b->number) - (a->number < b->number);
}

// NOLINTNEXTLINE(readability-function-size): the whole library is macros
static uint32_t fill_and_empty(void)
{
    struct item *numbers = NULL, *names = NULL, *found, *next;
    uint32_t sum = 0;
    for (struct item *item = items; item < items + ITEMS; item++) {
        HASH_ADD(by_number, numbers, number, sizeof item->number, item);
        HASH_ADD(by_name, names, name, sizeof item->name, item);
    }
    for (uint32_t i = 0; i < 4 * ITEMS; i++) {
        uint32_t number = i / 2 * 2654435761u;
        HASH_FIND(by_number, numbers, &number, sizeof number, found);
        sum += found != NULL;
        HASH_FIND(by_name, names, items[number % ITEMS].name, sizeof items->name, found);
        sum += found->number;
    }
    HASH_SRT(by_number, numbers, compare);
    HASH_ITER(by_number, numbers, found, next)
    {
        sum = sum * 31 + found->number;
        HASH_DELETE(by_number, numbers, found);
    }
    HASH_CLEAR(by_name, names);
    return sum;
}

int main(void)
{
    for (uint32_t i = 0; i < ITEMS; i++) {
        items[i].number = i * 2654435761u;
        snprintf(items[i].name, sizeof items->name, "item %x", (unsigned)items[i].number);
    }
    uint32_t sums[40];
    for (size_t round = 0; round < sizeof sums / sizeof *sums; round++)
        sums[round] = fill_and_empty();
    print_checksum("tables", sums, sizeof sums);
    return 0;
}
