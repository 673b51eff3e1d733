// What harness.cpp and pins.cpp share: the Verilated top level, and a waveform if the build traces.
#ifndef SIMULATION_H
#define SIMULATION_H

#include <cstdint>

#include "Vtop.h"
#include "verilated.h"
#include "verilated_syms.h"

#if VM_TRACE_FST
#include "verilated_fst_c.h"
using Waveform = VerilatedFstC;
#elif VM_TRACE
#include "verilated_vcd_c.h"
using Waveform = VerilatedVcdC;
#endif

#define EXPORT extern "C" __attribute__((visibility("default")))

class Simulation
{
  protected:
    explicit Simulation([[maybe_unused]] const char *trace)
    {
#if VM_TRACE
        top.trace(&waveform, 99);
        waveform.set_time_unit("1ps");
        waveform.set_time_resolution("1ps");
        waveform.open(trace);
#endif
    }

    ~Simulation()
    {
        top.final();
#if VM_TRACE
        waveform.close();
#endif
    }

    // Applies the inputs. The waveform takes the first state of each picosecond.
    void settle([[maybe_unused]] uint64_t picoseconds)
    {
        top.eval();
#if VM_TRACE
        if (picoseconds >= unrecorded) {
            waveform.dump(picoseconds);
            unrecorded = picoseconds + 1;
        }
#endif
    }

    // A signal of watched.vlt, or null.
    const uint8_t *find(const char *scope, const char *name)
    {
        const VerilatedScope *found = context.scopeFind(scope);
        const VerilatedVar *signal = found ? found->varFind(name) : nullptr;
        return signal ? static_cast<const uint8_t *>(signal->datap()) : nullptr;
    }

    struct Context : VerilatedContext {
        Context()
        {
            // State that no reset reaches starts as repeatable noise, so nothing can rely on it.
            randReset(2);
            randSeed(1);
            threads(1);
            traceEverOn(VM_TRACE);
        }
    } context;
    Vtop top{&context};

#if VM_TRACE
  private:
    Waveform waveform;
    uint64_t unrecorded = 0;
#endif
};

#endif
