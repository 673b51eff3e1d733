// The pins of the Verilated SexticLinks, driven as an SPI master and as a UART would drive them.
// Time is in picoseconds, and the core's clock is unrelated to either link's.
// sextic/machine/pins.py calls it, and so can any other simulator.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>

#include "simulation.h"

constexpr uint64_t SECOND = 1'000'000'000'000;
constexpr uint64_t DESELECT_TIME = 200'000;
// Longer than a byte on the UART, and than the bridge takes to pass on a frame.
constexpr unsigned SETTLING_EDGES = 2 * 2048;

class Pins : Simulation
{
  public:
    Pins(uint32_t core_hz, uint32_t spi_hz, uint32_t baud, const char *trace)
        : Simulation(trace), core_half(SECOND / 2 / core_hz), spi_half(SECOND / 2 / spi_hz),
          bit_time(SECOND / baud)
    {
        top.clk = top.spi_sck = top.spi_mosi = top.spi_cs_n = 0;
        top.uart_rx = 1;
        settle(now);
        top.spi_cs_n = 1; // Verilator applies an asynchronous reset only at its edge
        reset();
        incoming.clear();
        receiving = false;
    }

    void reset()
    {
        top.reset = 1;
        pass(16 * core_half);
        top.reset = 0;
    }

    // Changes of the input pins take effect first.
    void pass(uint64_t duration)
    {
        const uint64_t end = now + duration;
        if (next_edge > now)
            settle(now);
        for (; next_edge < end; next_edge += core_half) {
            now = next_edge;
            top.clk = !top.clk;
            settle(now);
            listen();
            // A design at rest stays as it is, so unless it is traced whole cycles can be skipped.
            quiet_edges = is_quiet() ? quiet_edges + 1 : 0;
            if (quiet_edges > SETTLING_EDGES)
                next_edge += (end - next_edge - 1) / (2 * core_half) * (2 * core_half);
        }
        now = end;
    }

    void select(bool selected)
    {
        if (!selected)
            pass(spi_half);
        top.spi_cs_n = !selected;
        pass(selected ? spi_half : DESELECT_TIME);
    }

    uint8_t shift(uint8_t out)
    {
        unsigned in = 0;
        for (int bit = 7; bit >= 0; bit--) {
            top.spi_mosi = out >> bit & 1;
            pass(spi_half);
            in = in << 1 | (top.spi_miso_enable ? top.spi_miso : 1); // a pull-up
            top.spi_sck = 1;
            pass(spi_half);
            top.spi_sck = 0;
        }
        return in;
    }

    void send(uint8_t byte)
    {
        for (unsigned bits = 1 << 9 | byte << 1; bits; bits >>= 1) {
            top.uart_rx = bits & 1;
            pass(bit_time);
        }
    }

    size_t receive(uint8_t *bytes, size_t most)
    {
        // A reply has no gaps, so it is over once the line has rested for two bytes.
        do
            pass(20 * bit_time);
        while (incoming.size() < most && now < last_start + 30 * bit_time);
        const size_t count = std::min(most, incoming.size());
        std::copy_n(incoming.begin(), count, bytes);
        incoming.erase(incoming.begin(), incoming.begin() + count);
        return count;
    }

    bool irq() const
    {
        return top.irq;
    }

    uint64_t now = 0;

  private:
    bool is_quiet() const
    {
        return busy && !VM_TRACE && !*busy && !top.reset && top.spi_cs_n && top.uart_rx &&
               top.uart_tx;
    }

    // Samples uart_tx in the middle of each bit.
    void listen()
    {
        if (!receiving && !top.uart_tx) {
            receiving = true;
            last_start = now;
            sampled = 0;
        } else if (receiving && now >= last_start + (2 * sampled + 3) * bit_time / 2) {
            if (++sampled <= 8) {
                assembled = assembled >> 1 | top.uart_tx << 7;
            } else {
                incoming.push_back(assembled);
                receiving = false;
            }
        }
    }

    const uint8_t *busy = find("TOP.SexticLinks.slave.accelerator", "busy");
    const uint64_t core_half, spi_half, bit_time;
    uint64_t next_edge = 1, last_start = 0;
    bool receiving = false;
    unsigned sampled = 0, quiet_edges = 0;
    uint8_t assembled = 0;
    std::deque<uint8_t> incoming;
};

EXPORT Pins *pins_open(uint32_t core_hz, uint32_t spi_hz, uint32_t baud, const char *trace)
{
    return new Pins(core_hz, spi_hz, baud, trace);
}

EXPORT void pins_close(Pins *pins)
{
    delete pins;
}

EXPORT void pins_reset(Pins *pins)
{
    pins->reset();
}

// Runs the core until that time, unless it has passed, and returns the time.
EXPORT uint64_t pins_run_until(Pins *pins, uint64_t time)
{
    if (time > pins->now)
        pins->pass(time - pins->now);
    return pins->now;
}

EXPORT int pins_irq(const Pins *pins)
{
    return pins->irq();
}

EXPORT void pins_spi_select(Pins *pins, int selected)
{
    pins->select(selected != 0);
}

EXPORT void pins_spi_shift(Pins *pins, const uint8_t *out, uint8_t *in, size_t count)
{
    for (size_t i = 0; i < count; i++)
        in[i] = pins->shift(out[i]);
}

EXPORT void pins_uart_send(Pins *pins, const uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        pins->send(bytes[i]);
}

EXPORT size_t pins_uart_receive(Pins *pins, uint8_t *bytes, size_t most)
{
    return pins->receive(bytes, most);
}
