/* Bytes and unpredictable branches: the QOI image codec. */
#define QOI_IMPLEMENTATION
#define QOI_NO_STDIO
#include "checksum.h"

#include <qoi.h>

enum {
    SIDE = 512,
    CHANNELS = 4
};

static unsigned char picture[SIDE][SIDE][CHANNELS];

int main(void)
{
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            for (int channel = 0; channel < CHANNELS; channel++)
                picture[y][x][channel] = channel == 3
                                             ? 255 - (x > y)
                                             : ((x * x + y * y) >> (7 + channel)) + (x & y & 32);

    for (int round = 0; round < 48; round++) {
        qoi_desc description = {SIDE, SIDE, CHANNELS - round % 2, QOI_SRGB};
        int size;
        void *file = qoi_encode(picture, &description, &size);
        void *pixels = qoi_decode(file, size, &description, CHANNELS);
        if (round < 2)
            print_checksum("pixels", pixels, sizeof picture);
        free(pixels);
        free(file);
    }
    return 0;
}
