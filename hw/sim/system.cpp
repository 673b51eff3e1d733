// The system of hw/litex as a program, whose standard input and output are its UART's two wires.
// It takes the cycles in one bit as its argument, and reads the ROM from rom.init.
#include <poll.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

#include "Vtop.h"

namespace
{

constexpr int FRAME_BITS = 10; // a start bit, eight of data, and a stop bit

class Sender
{
  public:
    // The level for the next bit time. The end of the input ends the simulation.
    bool next()
    {
        pollfd input{STDIN_FILENO, POLLIN, 0};
        if (!frame && poll(&input, 1, 0) > 0) {
            uint8_t byte;
            if (read(STDIN_FILENO, &byte, 1) != 1)
                std::exit(EXIT_SUCCESS);
            frame = 1u << (FRAME_BITS - 1) | byte << 1;
        }
        const bool level = !frame || frame & 1;
        frame >>= 1;
        return level;
    }

  private:
    unsigned frame = 0;
};

class Receiver
{
  public:
    explicit Receiver(int bit_cycles) : bit_cycles(bit_cycles)
    {
    }

    // It takes the level in the middle of each bit.
    void cycle(bool level)
    {
        if (!age && level)
            return;
        if (age++ % bit_cycles != bit_cycles / 2)
            return;
        if (age / bit_cycles < FRAME_BITS - 1) {
            byte = byte >> 1 | level << 7;
            return;
        }
        age = 0;
        if (level && write(STDOUT_FILENO, &byte, 1) != 1)
            std::exit(EXIT_FAILURE);
    }

  private:
    const int bit_cycles;
    int age = 0;
    uint8_t byte = 0;
};

} // namespace

int main(int argc, char **argv)
{
    const int bit_cycles = argc == 2 ? std::atoi(argv[1]) : 0;
    if (bit_cycles < 2)
        return EXIT_FAILURE;
    Vtop top;
    Sender sender;
    Receiver receiver(bit_cycles);
    top.button_n = 1;
    for (bool level = true;; level = sender.next()) {
        top.uart_rx = level;
        for (int i = 0; i < bit_cycles; i++) {
            for (const bool edge : {false, true}) {
                top.oscillator = edge;
                top.eval();
            }
            receiver.cycle(top.uart_tx);
        }
    }
}
