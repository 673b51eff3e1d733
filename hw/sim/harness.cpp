// An APB master around the Verilated accelerator, clocked on the CPU model's time line.
// sextic/machine/verilated.py calls it, and so does tests/support/renode/SexticMapped.cs.
#include <cstdint>
#include <vector>

#include "memories.h"
#include "simulation.h"

struct Transfer {
    uint32_t data;
    uint32_t cycles;
    bool error;
    bool hung;
};

constexpr int RESET_CYCLES = 4;
constexpr int SETTLING_CYCLES = 16; // for the interrupt, and for a queue's head to show
constexpr uint32_t MAX_TRANSFER_CYCLES = 10'000'000;
constexpr uint64_t HALF_PERIOD_PS = 5882; // 85 MHz

class Harness : Simulation
{
  public:
    explicit Harness(const char *trace) : Simulation(trace)
    {
        reset();
    }

    void reset()
    {
        top.PSEL = top.PENABLE = 0;
        top.reset = 1;
        for (int i = 0; i < RESET_CYCLES; i++) {
            drive(0);
            drive(1);
        }
        top.reset = 0;
    }

    Transfer transfer(uint64_t cycle, uint32_t offset, bool write, uint32_t data)
    {
        run_until(cycle);
        top.PADDR = offset;
        top.PWRITE = write;
        top.PWDATA = data;
        top.PSEL = 1;
        tick();
        top.PENABLE = 1;

        Transfer result{0, 1, false, true};
        while (result.hung && result.cycles < MAX_TRANSFER_CYCLES) {
            drive(0);
            result = {top.PRDATA, result.cycles + 1, top.PSLVERR != 0, top.PREADY == 0};
            drive(1);
            now++;
        }
        top.PSEL = top.PENABLE = 0;
        return result;
    }

    bool irq_at(uint64_t cycle)
    {
        run_until(cycle);
        return top.irq;
    }

    // Adds a one-bit signal of watched.vlt to those that are counted, and starts the counts again.
    bool watch(const char *scope, const char *name)
    {
        const uint8_t *signal = find(scope, name);
        if (signal) {
            watched.push_back(signal);
            counts.assign(size_t{1} << watched.size(), 0);
        }
        return signal != nullptr;
    }

    // Cycles so far in each combination of the watched signals, the first as the lowest bit.
    std::vector<uint64_t> counts;

    const std::vector<Memory> memories = memories_of(context);
    Ambush ambush;

  private:
    // An idle accelerator stays as it is, so unless its cycles are recorded they can be skipped.
    void run_until(uint64_t cycle)
    {
        const bool skips = busy && !VM_TRACE && watched.empty();
        for (int idle = 0; now < cycle; idle = skips && !*busy ? idle + 1 : 0) {
            if (idle == SETTLING_CYCLES) {
                now = cycle;
            } else {
                tick();
            }
        }
    }

    void drive(uint8_t clock)
    {
        if (clock && !watched.empty()) {
            size_t combination = 0;
            for (size_t i = 0; i < watched.size(); i++) {
                combination |= size_t{*watched[i]} << i;
            }
            counts[combination]++;
        }
        top.clk = clock;
        settle(edges++ * HALF_PERIOD_PS);
        if (clock)
            ambush.look();
    }

    void tick()
    {
        drive(0);
        drive(1);
        now++;
    }

    const uint8_t *busy = find("TOP.SexticApb3.accelerator", "busy");
    uint64_t now = 0, edges = 0;
    std::vector<const uint8_t *> watched;
};

EXPORT Harness *harness_open(const char *trace)
{
    return new Harness(trace);
}

EXPORT Transfer harness_transfer(Harness *harness, uint64_t cycle, uint32_t offset, int write,
                                 uint32_t data)
{
    return harness->transfer(cycle, offset, write != 0, data);
}

EXPORT int harness_irq(Harness *harness, uint64_t cycle)
{
    return harness->irq_at(cycle);
}

EXPORT bool harness_watch(Harness *harness, const char *scope, const char *name)
{
    return harness->watch(scope, name);
}

EXPORT const uint64_t *harness_counts(Harness *harness)
{
    return harness->counts.data();
}

// The path of a memory, with its words and their bits in `shape`. Null past the last.
EXPORT const char *harness_memory(Harness *harness, uint32_t index, uint32_t shape[2])
{
    if (index >= harness->memories.size())
        return nullptr;
    const Memory &memory = harness->memories[index];
    shape[0] = memory.words;
    shape[1] = memory.bits;
    return memory.path.c_str();
}

EXPORT void harness_flip(Harness *harness, uint32_t index, uint32_t word, uint32_t bit)
{
    harness->memories[index].flip(word, bit);
}

EXPORT void harness_flip_next(Harness *harness, uint32_t index, uint32_t bit)
{
    harness->ambush.lay(&harness->memories[index], bit);
}

// Returns whether that flip was still to come.
EXPORT bool harness_call_off(Harness *harness)
{
    const bool waited = harness->ambush.waits();
    harness->ambush.lay(nullptr, 0);
    return waited;
}

EXPORT void harness_reset(Harness *harness)
{
    harness->reset();
}

EXPORT void harness_close(Harness *harness)
{
    delete harness;
}
