/* Names, and finding a module's exports by them. */
#include "module.h"

#include <stdlib.h>
#include <string.h>

struct bytes bytes_of(const char *text)
{
    return (struct bytes){(const uint8_t *)text, strlen(text)};
}

int bytes_compare(struct bytes a, struct bytes b)
{
    if (a.count != b.count)
        return a.count < b.count ? -1 : 1;
    return memcmp(a.items, b.items, a.count);
}

struct printable printable(struct bytes name)
{
    struct printable shown = {{0}};
    uint32_t count = name.count < sizeof shown.text ? name.count : sizeof shown.text - 1;
    while (count < name.count && (name.items[count] & 0xc0) == 0x80)
        count--; /* to the start of a character */
    for (uint32_t i = 0; i < count; i++) {
        uint8_t byte = name.items[i];
        if (byte == 0xc2 && name.items[i + 1] < 0xa0) /* the controls from U+0080 to U+009F */
            memcpy(&shown.text[i++], "??", 2);
        else
            shown.text[i] = byte < ' ' || byte == 0x7f ? '?' : byte;
    }
    return shown;
}

int link_compare(const void *a, const void *b)
{
    return bytes_compare(((const struct link *)a)->name, ((const struct link *)b)->name);
}

const struct link *module_export(const struct module *module, struct bytes name)
{
    if (!module->exports.count)
        return NULL;
    struct link key = {.name = name};
    return bsearch(&key, module->exports.items, module->exports.count, sizeof key, link_compare);
}
