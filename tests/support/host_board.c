/* A board for host_board.py: the console on standard input, and perhaps the RTL on its SPI. */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "console.h"

#ifdef WITH_FPGA /* hw/sim/pins.cpp */
void *pins_open(uint32_t core_hz, uint32_t spi_hz, uint32_t baud, const char *trace);
uint64_t pins_run_until(void *pins, uint64_t picoseconds);
void pins_spi_select(void *pins, int selected);
void pins_spi_shift(void *pins, const uint8_t *out, uint8_t *in, size_t count);

static bool transfer(void *pins, const uint8_t *out, uint8_t *in, size_t count)
{
    pins_run_until(pins, pins_run_until(pins, 0) + 20000000);
    pins_spi_select(pins, 1);
    pins_spi_shift(pins, out, in, count);
    pins_spi_select(pins, 0);
    return true;
}
#else
#define pins_open(...) NULL

static bool transfer(void *pins, const uint8_t *out, uint8_t *in, size_t count)
{
    memset(in, 0, count);
    return true;
}
#endif

static void write_text(const char *text)
{
    fputs(text, stdout);
    fflush(stdout);
}

static uint32_t microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint32_t)(now.tv_sec * 1000000 + now.tv_nsec / 1000);
}

int main(void)
{
    static void *workspace[WORKSPACE_SIZE / sizeof(void *)];
    static sx_transport transport;
    static sx_link link;
    static struct app app = {
        .platform = {"the host", write_text, microseconds, 1000000, &transport, &link,
                     .workspace = workspace, .workspace_size = sizeof workspace},
    };
    sx_transport_spi(&transport, &link, transfer, pins_open(60000000, 8000000, 1000000, NULL));
    app_console(&app, getchar);
    return 0;
}
