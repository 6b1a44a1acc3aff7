// The second way in: a program for `lurgrt fuzz`. With a file it answers by its exit code, and with none it is
// persistent.
#include <cstdio>
#include <fstream>
#include <iterator>
#include <vector>

#include "decoder.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace {

int serve() {
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
#endif
    for (std::uint8_t length[4]; std::fread(length, 1, 4, stdin) == 4;) {
        // A new buffer of the exact size lets a sanitizer see a read past its end.
        std::vector<std::uint8_t> package(length[0] | length[1] << 8 | length[2] << 16 | std::size_t{length[3]} << 24);
        if (!package.empty() && std::fread(package.data(), 1, package.size(), stdin) != package.size()) return 2;
        std::puts(decode(package.data(), package.size()) ? "accept" : "reject");
        std::fflush(stdout);
    }
    return 0;
}

}  // namespace

int main(int count, char** arguments) {
    if (count < 2) return serve();
    std::ifstream file(arguments[1], std::ios::binary);
    if (!file) return 2;
    const std::vector<std::uint8_t> package(std::istreambuf_iterator<char>(file), {});
    return decode(package.data(), package.size()) ? 0 : 1;
}
