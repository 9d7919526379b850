/* Integer codecs: stb's PNG and JPEG writers and readers, and its resampler. */
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_NO_SIMD
#define STBI_NO_THREAD_LOCALS
#include "checksum.h"

#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>
#include <stb/stb_image_write.h>

enum {
    SIDE = 640,
    HALF = SIDE / 2,
    CHANNELS = 3
};

static unsigned char picture[SIDE][SIDE][CHANNELS];
static unsigned char smaller[HALF][HALF][CHANNELS];
static unsigned char file[2 * sizeof picture];
static int file_size;

static void append(void *user, void *bytes, int size)
{
    (void)user;
    memcpy(file + file_size, bytes, size);
    file_size += size;
}

static void read_back(const char *name)
{
    int width, height, channels;
    unsigned char *pixels = stbi_load_from_memory(file, file_size, &width, &height, &channels, 0);
    print_checksum(name, pixels, (size_t)width * height * channels);
    stbi_image_free(pixels);
    file_size = 0;
}

int main(void)
{
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            for (int channel = 0; channel < CHANNELS; channel++)
                picture[y][x][channel] = ((x * x + y * y) >> (8 + channel)) + ((x ^ y) & 16);

    stbi_write_png_to_func(append, NULL, SIDE, SIDE, CHANNELS, picture, 0);
    read_back("png");
    for (int quality = 60; quality <= 95; quality += 35) {
        stbi_write_jpg_to_func(append, NULL, SIDE, SIDE, CHANNELS, picture, quality);
        read_back("jpeg");
    }
    stbir_resize_uint8((void *)picture, SIDE, SIDE, 0, (void *)smaller, HALF, HALF, 0, CHANNELS);
    print_checksum("resize", smaller, sizeof smaller);
    return 0;
}
