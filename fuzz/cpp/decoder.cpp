#include "decoder.h"

#include <array>

namespace {

constexpr std::uint32_t MAGIC = 0x4752554C;  // LURG
constexpr std::uint32_t PASS_NAMES = 3, VIEW_SCALE = 4, SCENE_DATA = 5;
constexpr std::uint32_t GLSL_ES = 3, TARGETS = 5, ROLES = 8, TECHNIQUES = 4;

struct Refused {};

void require(bool holds) {
    if (!holds) throw Refused{};
}

class Reader {
public:
    Reader(const std::uint8_t* data, std::size_t size) : data_(data), left_(size) {}

    bool at_end() const { return left_ == 0; }

    const std::uint8_t* take(std::size_t length) {
        require(length <= left_);
        left_ -= length;
        return (data_ += length) - length;
    }

    std::uint32_t word() {
        const std::uint8_t* bytes = take(4);
        return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | std::uint32_t{bytes[3]} << 24;
    }

    std::uint32_t word(std::uint32_t least, std::uint32_t most) {
        const std::uint32_t value = word();
        require(least <= value && value <= most);
        return value;
    }

    const std::uint8_t* padded(std::size_t length) {
        const std::uint8_t* bytes = take(length);
        for (; length % 4 != 0; ++length) require(*take(1) == 0);
        return bytes;
    }

private:
    const std::uint8_t* data_;
    std::size_t left_;
};

struct Stage {
    bool present = false;
    // The planted bug: an entry name may have 63 bytes.
    std::array<char, 48> entry{};
};

struct StageRecord {
    std::uint32_t role, target, entry_length;
    const std::uint8_t* entry;
};

StageRecord read_stage(Reader& reader) {
    StageRecord stage{};
    stage.role = reader.word(0, ROLES - 1);
    stage.target = reader.word(0, TARGETS - 1);
    const bool is_vertex = stage.role % 2 == 0;
    const std::uint32_t inputs = reader.word(is_vertex ? 1 : 0, is_vertex ? 8 : 0);
    stage.entry_length = reader.word(1, 63);
    const std::uint32_t artifact_length = reader.word(1, 2 << 20);
    const std::uint32_t blocks = reader.word(0, stage.target == GLSL_ES ? 8 : 0);
    for (std::uint32_t input = 0; input < inputs; ++input) {
        reader.word(input, input);
        reader.word();
    }
    for (std::uint32_t block = 0; block < blocks; ++block) {
        reader.word(0, 7);
        reader.padded(reader.word(1, 63));
    }
    stage.entry = reader.padded(stage.entry_length);
    reader.padded(artifact_length);
    return stage;
}

void read_package(Reader& reader) {
    reader.word(MAGIC, MAGIC);
    const std::uint32_t version = reader.word(2, NEWEST_VERSION);
    const std::uint32_t resources = reader.word(0, 32), passes = reader.word(0, 16), cameras = reader.word(0, 8);
    reader.word(0, 64);
    const std::uint32_t bindings = reader.word(0, 16), blocks = reader.word(0, 80), fields = reader.word(0, 256);
    const std::uint32_t stage_count = reader.word(0, ROLES * TARGETS);
    reader.take(2 * 32);

    reader.take(4 * resources * (version >= VIEW_SCALE ? 8 : 6) + 4 * cameras);
    for (std::uint32_t pass = 0; pass < passes; ++pass) {
        reader.word(0, TECHNIQUES - 1);
        reader.take(4 * (version >= SCENE_DATA ? 9 : 8));
    }
    reader.take(4 * (5 * bindings + 3 * blocks + 5 * fields));
    std::array<StageRecord, ROLES * TARGETS> records{};
    for (std::uint32_t stage = 0; stage < stage_count; ++stage) records[stage] = read_stage(reader);
    for (std::uint32_t pass = 0; version >= PASS_NAMES && pass < passes; ++pass) reader.padded(reader.word(1, 127));
    require(reader.at_end());

    // The whole file has been read, so what it holds can be kept.
    std::array<std::array<Stage, TARGETS>, ROLES> stages{};
    for (std::uint32_t index = 0; index < stage_count; ++index) {
        const StageRecord& record = records[index];
        Stage& stage = stages[record.role][record.target];
        require(!stage.present);
        stage.present = true;
        for (std::uint32_t byte = 0; byte < record.entry_length; ++byte) stage.entry[byte] = char(record.entry[byte]);
    }
    for (std::uint32_t role = 0; role < ROLES; role += 2) {
        for (std::uint32_t target = 0; target < TARGETS; ++target) {
            require(stages[role][target].present == stages[role + 1][target].present);
        }
    }
}

}  // namespace

bool decode(const std::uint8_t* data, std::size_t size) {
    Reader reader(data, size);
    try {
        read_package(reader);
        return true;
    } catch (const Refused&) {
        return false;
    }
}
