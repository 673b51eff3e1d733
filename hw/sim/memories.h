// The memories of a Verilated design, and single flipped bits in them.
#ifndef MEMORIES_H
#define MEMORIES_H

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "verilated.h"
#include "verilated_syms.h"

struct Memory {
    std::string path;
    uint8_t *bytes; // words are little-endian, as the host is
    uint32_t words, bits, word_bytes;

    void flip(uint32_t word, uint32_t bit) const
    {
        bytes[word * word_bytes + bit / 8] ^= 1 << bit % 8;
    }
};

inline std::vector<Memory> memories_of(VerilatedContext &context)
{
    std::vector<Memory> found;
    for (const auto &[scope, contents] : *context.scopeNameMap()) {
        if (!contents->varsp())
            continue;
        for (const auto &[name, variable] : *contents->varsp()) {
            const uint32_t size = variable.entSize(), bits = variable.entBits();
            if (bits > 1)
                found.push_back({std::string(scope) + "." + name,
                                 static_cast<uint8_t *>(variable.datap()),
                                 static_cast<uint32_t>(variable.totalSize() / size), bits, size});
        }
    }
    return found;
}

// Flips a bit of the next word that changes in a memory, which is then likely to be read.
class Ambush
{
  public:
    void lay(const Memory *memory, uint32_t bit)
    {
        target = memory;
        target_bit = bit;
        if (memory)
            before.assign(memory->bytes, memory->bytes + memory->words * memory->word_bytes);
    }

    void look()
    {
        if (!target || std::equal(before.begin(), before.end(), target->bytes))
            return;
        const auto changed = std::mismatch(before.begin(), before.end(), target->bytes).first;
        target->flip((changed - before.begin()) / target->word_bytes, target_bit);
        target = nullptr;
    }

    bool waits() const
    {
        return target;
    }

  private:
    const Memory *target = nullptr;
    uint32_t target_bit = 0;
    std::vector<uint8_t> before;
};

#endif
