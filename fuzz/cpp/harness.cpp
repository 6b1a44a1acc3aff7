// The first way in: a libFuzzer harness. Define PLAIN to leave lurgrt's mutator out.
#include "decoder.h"

#ifndef PLAIN
#include "lurgrt_mutator.h"
LURGRT_DEFINE_CUSTOM_MUTATOR(NEWEST_VERSION)
#endif

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    decode(data, size);
    return 0;
}
