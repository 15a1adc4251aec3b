// Draws glyphs with the msdfgen library, as an atlas builder would.
//
// Usage: driver FONT SIZE RANGE, with a line "GLYPH LEFT TOP WIDTH HEIGHT" on
// standard input for each glyph. It prints how many texels are inside them.
#include <cstdio>
#include <cstdlib>
#include <vector>

#include <msdfgen/msdfgen.h>
#include <msdfgen/msdfgen-ext.h>

using namespace msdfgen;

int main(int argc, char **argv) {
    FreetypeHandle *freetype = initializeFreetype();
    FontHandle *font = argc == 4 && freetype ? loadFont(freetype, argv[1]) : nullptr;
    if (!font) {
        std::fputs("driver: cannot load the font\n", stderr);
        return 1;
    }
    const double size = std::atof(argv[2]), range = std::atof(argv[3]);
    std::vector<byte> atlas;
    long inside = 0;
    for (int glyph, left, top, width, height; std::scanf("%d %d %d %d %d", &glyph, &left, &top, &width, &height) == 5;) {
        Shape shape;
        if (!loadGlyph(shape, font, GlyphIndex(glyph), FONT_SCALING_EM_NORMALIZED)) {
            std::fprintf(stderr, "driver: cannot load glyph %d\n", glyph);
            return 1;
        }
        shape.normalize();
        edgeColoringSimple(shape, 3.0);
        Bitmap<float, 4> field(width, height);
        const Projection projection(size, Vector2(-left, top + height) / size);
        generateMTSDF(field, shape, SDFTransformation(projection, Range(range / size)));
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                const float *texel = field(x, y);
                for (int c = 0; c < 4; c++) atlas.push_back(pixelFloatToByte(texel[c]));
                inside += median(texel[0], texel[1], texel[2]) > 0.5f;
            }
        }
    }
    std::printf("%ld\n", inside);
    return 0;
}
