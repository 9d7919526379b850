/* One large function with a switch, and divisions by constants: stb's sprintf. */
#define STB_SPRINTF_IMPLEMENTATION
#include "checksum.h"

#include <stb/stb_sprintf.h>

static char text[1 << 16];

int main(void)
{
    int size = 0;
    for (unsigned i = 0; i < 400000; i++) {
        unsigned number = i * 2654435761u;
        if (size > (int)sizeof text - 256)
            size = 0;
        size += stbsp_snprintf(text + size, 256, "row %6u: %-12s %'lld %#x %.3f %g %e\n", i,
                               &"a name of some length"[i % 16], (long long)number * i, number,
                               number / 1024.0, 1.0 / (i + 1), number * 1e-20);
    }
    print_checksum("text", text, sizeof text);
    return 0;
}
