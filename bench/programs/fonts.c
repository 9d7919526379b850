/* Parsing and float geometry: stb's TrueType rasteriser, on the font that is named. */
#define STB_TRUETYPE_IMPLEMENTATION
#include "checksum.h"

#include <stb/stb_truetype.h>

enum {
    SIDE = 1024
};

static unsigned char file[1 << 21];
static unsigned char atlas[SIDE * SIDE];

int main(int argc, char **argv)
{
    FILE *stream = argc == 2 ? fopen(argv[1], "rb") : NULL;
    stbtt_fontinfo font;
    if (!stream)
        return 1;
    size_t size = fread(file, 1, sizeof file, stream);
    if (fclose(stream) || !size || !stbtt_InitFont(&font, file, 0))
        return 1;

    for (int height = 12; height <= 24; height += 2) {
        static stbtt_packedchar places[600];
        stbtt_pack_context packer;
        stbtt_PackBegin(&packer, atlas, SIDE, SIDE, 0, 1, NULL);
        stbtt_PackSetOversampling(&packer, 2, 2);
        stbtt_PackFontRange(&packer, file, 0, (float)height, ' ', 600, places);
        stbtt_PackEnd(&packer);
        print_checksum("atlas", atlas, sizeof atlas);
    }

    for (int letter = 'A'; letter <= 'z'; letter++) {
        int width = 0, height = 0;
        unsigned char *field = stbtt_GetCodepointSDF(&font, stbtt_ScaleForPixelHeight(&font, 48),
                                                     letter, 4, 128, 16, &width, &height, 0, 0);
        for (int i = 0; i < width * height; i++)
            atlas[i] += field[i];
        stbtt_FreeSDF(field, NULL);
    }
    print_checksum("distances", atlas, sizeof atlas);
    return 0;
}
