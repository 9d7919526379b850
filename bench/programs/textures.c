/* Small loops over blocks of pixels: stb's Perlin noise, and its DXT compressor. */
#define STB_DXT_IMPLEMENTATION
#define STB_PERLIN_IMPLEMENTATION
#include "checksum.h"

#include <string.h>

#include <stb/stb_dxt.h>
#include <stb/stb_perlin.h>

enum {
    BLOCKS = 64, /* along a side */
    PIXELS = 16,
    CHANNELS = 4
};

static unsigned char picture[BLOCKS * BLOCKS][PIXELS][CHANNELS];
static unsigned char packed[BLOCKS * BLOCKS][16];

int main(void)
{
    for (int block = 0; block < BLOCKS * BLOCKS; block++)
        for (int pixel = 0; pixel < PIXELS; pixel++)
            for (int channel = 0; channel < CHANNELS; channel++) {
                int x = block % BLOCKS * 4 + pixel % 4, y = block / BLOCKS * 4 + pixel / 4;
                float noise = stb_perlin_fbm_noise3((float)x / 23, (float)y / 23,
                                                    (float)channel / 3, 2, 0.5f, 5);
                picture[block][pixel][channel] = (unsigned char)(int)(128 + 100 * noise);
            }
    print_checksum("noise", picture, sizeof picture);

    for (int round = 0; round < 60; round++)
        for (int block = 0; block < BLOCKS * BLOCKS; block++)
            stb_compress_dxt_block(packed[block], *picture[block], round % 2,
                                   round % 3 ? STB_DXT_HIGHQUAL : STB_DXT_NORMAL);
    print_checksum("blocks", packed, sizeof packed);
    return 0;
}
