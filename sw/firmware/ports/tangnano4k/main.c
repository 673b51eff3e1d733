/* After each reset: one pairing on the accelerator, timed, checked and reported on UART 0. */
#include "known_answer.h"
#include "sextic/sextic.h"

/* Both are Arm's CMSDK peripherals. The timer counts the processor's cycles, downwards. */
#define REGISTER(address) (*(volatile uint32_t *)(address))
#define TIMER_CTRL        REGISTER(0x40000000u)
#define TIMER_VALUE       REGISTER(0x40000004u)
#define TIMER_RELOAD      REGISTER(0x40000008u)
#define UART_DATA         REGISTER(0x40004000u)
#define UART_STATE        REGISTER(0x40004004u)
#define UART_CTRL         REGISTER(0x40004008u)
#define UART_BAUDDIV      REGISTER(0x40004010u)

enum { TIMER_ENABLE = 1, UART_TX_FULL = 1, UART_TX_ENABLE = 1 };
enum { BAUD = 115200 };

/* From tangnano4k.ld. */
extern uint32_t port_accelerator[];

static sx_transport transport;
static sx_context context;
static sx_g1 p;
static sx_g2 q;
static sx_gt value;
static uint8_t encoded[sizeof known_answer.value];

static void put(char byte)
{
    while (UART_STATE & UART_TX_FULL) {
    }
    UART_DATA = (uint8_t)byte;
}

static void print(const char *text)
{
    while (*text)
        put(*text++);
}

static void print_decimal(uint32_t number)
{
    uint32_t unit = 1;
    while (number / unit >= 10)
        unit *= 10;
    for (; unit; unit /= 10)
        put((char)('0' + number / unit % 10));
}

static sx_status set_up(void)
{
    sx_transport_mmio(&transport, port_accelerator);
    return sx_init(&context, known_answer.curve, &transport, SX_REQUIRE_ACCELERATOR);
}

static sx_status validate(void)
{
    const struct known_answer *known = &known_answer;
    const sx_status status =
        sx_g1_decode(&context, &p, SX_FORMAT_RAW, known->p, sizeof known->p, SX_PUBLIC);
    if (status != SX_OK)
        return status;
    return sx_g2_decode(&context, &q, SX_FORMAT_RAW, known->q, sizeof known->q, SX_PUBLIC);
}

static sx_status pair(void)
{
    return sx_pairing(&context, &value, &(sx_pair){.p = &p, .q = &q}, 1, SX_PUBLIC);
}

static sx_status timed(const char *name, sx_status (*step)(void))
{
    const uint32_t start = TIMER_VALUE;
    const sx_status status = step();
    const uint32_t cycles = start - TIMER_VALUE;
    print(name);
    print(": ");
    print_decimal(cycles);
    print(" cycles\r\n");
    return status;
}

/* Prints a coordinate on each line, and says whether all are as expected. */
static bool show_value(void)
{
    static const char digits[] = "0123456789abcdef";
    bool expected = true;
    for (size_t i = 0; i < sizeof encoded; i++) {
        put(digits[encoded[i] >> 4]);
        put(digits[encoded[i] & 15]);
        if (i % FIELD_BYTES == FIELD_BYTES - 1)
            print("\r\n");
        expected &= encoded[i] == known_answer.value[i];
    }
    return expected;
}

int main(void)
{
    UART_BAUDDIV = PORT_CLOCK_HZ / BAUD; /* the build takes the clock from board.toml */
    UART_CTRL = UART_TX_ENABLE;
    TIMER_RELOAD = UINT32_MAX;
    TIMER_CTRL = TIMER_ENABLE;
    print("Sextic on a Tang Nano 4K: ");
    print(known_answer.name);
    print("\r\n");

    sx_status status = timed("set-up", set_up);
    if (status == SX_OK)
        status = timed("validation", validate);
    if (status == SX_OK)
        status = timed("pairing", pair);
    if (status == SX_OK)
        status = sx_gt_encode(&context, encoded, sizeof encoded, SX_FORMAT_RAW, &value, SX_PUBLIC);

    if (status != SX_OK) {
        print("FAIL: status "); /* its text would cost a kilobyte */
        print_decimal(status);
    } else {
        print(show_value() ? "PASS" : "FAIL: the value is not the expected one");
    }
    print("\r\n");
    return 0;
}
