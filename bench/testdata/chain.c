// The native chain around its BC7 encoder: libpng, a box filter and zstd, each at its quickest.
//
//	chain IN.png IN.bc7 OUT.zst
//
// IN.bc7 stands for the encoder's output. Prints the colour of the last mip.
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <zstd.h>

static void need(int ok, const char *what) {
	if (!ok) {
		fprintf(stderr, "chain: cannot %s\n", what);
		exit(1);
	}
}

// decode takes an 8-bit RGB or RGBA file. libpng aborts on a damaged one.
static unsigned char *decode(const char *name, size_t *width, size_t *height) {
	FILE *file = fopen(name, "rb");
	need(file != NULL, "open the image");
	png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
	png_infop info = png_create_info_struct(png);
	png_init_io(png, file);
	png_read_info(png, info);
	png_set_filler(png, 255, PNG_FILLER_AFTER);
	png_read_update_info(png, info);
	*width = png_get_image_width(png, info);
	*height = png_get_image_height(png, info);
	unsigned char *rgba = malloc(4 * *width * *height);
	need(rgba && png_get_rowbytes(png, info) == 4 * *width, "decode to RGBA8");
	for (size_t y = 0; y < *height; y++)
		png_read_row(png, rgba + 4 * *width * y, NULL);
	return rgba;
}

// halve averages the stored values, which is cheaper than averaging light.
static void halve(unsigned char *restrict dst, const unsigned char *restrict src, size_t width, size_t height) {
	for (size_t y = 0; y < height; y++) {
		const unsigned char *top = src + 16 * width * y, *bottom = top + 8 * width;
		for (size_t x = 0; x < width; x++)
			for (size_t c = 0; c < 4; c++)
				*dst++ = (top[8 * x + c] + top[8 * x + 4 + c] + bottom[8 * x + c] + bottom[8 * x + 4 + c] + 2) / 4;
	}
}

int main(int argc, char **argv) {
	need(argc == 4, "run without IN.png IN.bc7 OUT.zst");
	size_t width, height;
	unsigned char *level = decode(argv[1], &width, &height);
	size_t room = 2 * width * height;
	while ((width /= 2) > 0 && (height /= 2) > 0) {
		unsigned char *next = malloc(4 * width * height);
		need(next != NULL, "allocate a mip");
		halve(next, level, width, height);
		level = next;
	}

	FILE *in = fopen(argv[2], "rb"), *out = fopen(argv[3], "wb");
	char *blocks = malloc(room), *packed = malloc(ZSTD_compressBound(room));
	need(in && out && blocks && packed, "open the blocks and the output");
	size_t size = ZSTD_compress(packed, ZSTD_compressBound(room), blocks, fread(blocks, 1, room, in), 1);
	need(!ZSTD_isError(size) && fwrite(packed, 1, size, out) == size && fclose(out) == 0, "write the output");
	printf("%d %d %d\n", level[0], level[1], level[2]);
	return 0;
}
