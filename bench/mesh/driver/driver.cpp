// The meshoptimizer side of the mesh benchmark. It works in the current folder.
//
//   driver STEP    runs weld, order, fifo or simplify, prints its best CPU time in
//                  seconds, and writes its result to "result"
//   driver acmr    prints the vertices shaded per triangle of "result", with a cache
//                  of 16 and then as a GPU that shades in batches of 32 would
//
// It reads "vertices" (position, normal and texture coordinates as 8 floats) and "indices".
#include <meshoptimizer.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

struct Vertex {
    float values[8];
};

template <class T> static std::vector<T> load(const char* name) {
    std::vector<T> items(std::filesystem::file_size(name) / sizeof(T));
    std::ifstream(name, std::ios::binary).read(reinterpret_cast<char*>(items.data()), items.size() * sizeof(T));
    return items;
}

static double now() {
    timespec t;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &t);
    return t.tv_sec + t.tv_nsec * 1e-9;
}

int main(int argc, char** argv) {
    const std::string step = argc == 2 ? argv[1] : "";
    const auto vertices = load<Vertex>("vertices");
    const auto indices = load<unsigned>("indices");
    if (step == "acmr") {
        const auto result = load<unsigned>("result");
        printf("%f %f\n", meshopt_analyzeVertexCache(result.data(), result.size(), vertices.size(), 16, 0, 0).acmr,
               meshopt_analyzeVertexCache(result.data(), result.size(), vertices.size(), 32, 32, 32).acmr);
        return 0;
    }

    std::vector<Vertex> corners;
    for (unsigned v : indices) {
        corners.push_back(vertices[v]);
    }
    const size_t n = indices.size();
    std::vector<unsigned> result(n);
    size_t size = n;
    double best = 1e9;
    for (int run = 0; run < 9; run++) {
        const double start = now();
        if (step == "weld") {
            meshopt_generateVertexRemap(result.data(), nullptr, n, corners.data(), n, sizeof(Vertex));
        } else if (step == "order") {
            meshopt_optimizeVertexCache(result.data(), indices.data(), n, vertices.size());
        } else if (step == "fifo") {
            meshopt_optimizeVertexCacheFifo(result.data(), indices.data(), n, vertices.size(), 16);
        } else if (step == "simplify") {
            size = meshopt_simplify(result.data(), indices.data(), n, vertices[0].values, vertices.size(), sizeof(Vertex),
                                    n / 12 * 3, 1, 0, nullptr);
        } else {
            fprintf(stderr, "there is no step \"%s\"\n", step.c_str());
            return 2;
        }
        best = std::min(best, now() - start);
    }
    printf("%.9f\n", best);
    std::ofstream out("result", std::ios::binary);
    out.write(reinterpret_cast<const char*>(result.data()), size * sizeof(unsigned));
    return out.flush() ? 0 : 1;
}
