/* Reads rows, has them run, and writes what became of them. */
#include "rows.h"

#include <stdio.h>

int rows_run(row_runner *run, void *context)
{
    static _Alignas(64) uint8_t buffer[4096];
    struct {
        uint32_t rows;
        uint32_t size;
    } header;
    for (uint32_t kernel = 0; fread(&header, sizeof header, 1, stdin); kernel++) {
        for (uint32_t row = 0; row < header.rows; row++) {
            if (header.size > sizeof buffer || fread(buffer, 1, header.size, stdin) != header.size)
                return 1;
            uint32_t code = run(context, kernel, buffer);
            fwrite(&code, sizeof code, 1, stdout);
            fwrite(buffer, 1, header.size, stdout);
        }
    }
    return fflush(stdout) != 0;
}
