/* A structure-aware libFuzzer mutator for decoders of .lurgrt packages. Link with liblurgrt_mutator.a.
 *
 * In one source file of the harness:
 *
 *     #include "lurgrt_mutator.h"
 *     LURGRT_DEFINE_CUSTOM_MUTATOR(LURGRT_NEWEST)
 *
 * Everywhere, `newest` is the newest format version that the decoder knows. Packages have the LURG magic.
 */
#ifndef LURGRT_MUTATOR_H
#define LURGRT_MUTATOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define LURGRT_EXTERN extern "C"
#else
#define LURGRT_EXTERN extern
#endif

/* The newest version that the library knows. Any number that is no version means the same. */
#define LURGRT_NEWEST 0u

/* Replaces the `size` bytes at `data`, where there is room for `max_size`, with a fresh valid package, with the same
 * package taken to an edge of the format, or with the same package and one deliberate fault. Returns the new size.
 * Returns 0, and changes nothing, when it is the turn of a byte-level mutator. The result depends only on the
 * arguments, and any thread may call it. */
LURGRT_EXTERN size_t lurgrt_mutate(uint8_t *data, size_t size, size_t max_size, uint32_t seed, uint32_t newest);

/* Whether the engine's runtime decoder accepts the bytes, for a harness that compares verdicts. */
LURGRT_EXTERN bool lurgrt_decodes(const uint8_t *data, size_t size, uint32_t newest);

/* libFuzzer refers to its hook weakly, and a linker takes nothing out of a static library for a weak reference. A hook
 * inside the library would be left out with no message, so this defines it in the harness. */
#define LURGRT_DEFINE_CUSTOM_MUTATOR(newest)                                                                      \
    LURGRT_EXTERN size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);                           \
    LURGRT_EXTERN size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned int seed) { \
        size_t mutated = lurgrt_mutate(data, size, max_size, seed, (newest));                                     \
        return mutated != 0 ? mutated : LLVMFuzzerMutate(data, size, max_size);                                   \
    }

#endif
