// A small decoder of package versions 2 to 5, with one planted bug.
//
// It follows the layout and checks the limits, but only some of the other rules.
#pragma once

#include <cstddef>
#include <cstdint>

constexpr std::uint32_t NEWEST_VERSION = 5;

// Whether the bytes are a package.
bool decode(const std::uint8_t* data, std::size_t size);
