/* The application as the shell command `sextic`. One thread has the large stack, and computes. */
#include <zephyr/kernel.h>
#include <zephyr/shell/shell.h>
#include <zephyr/shell/shell_uart.h>
#include <zephyr/timing/timing.h>

#include "app.h"
#include "sextic/zephyr.h"

/* The largest frame of a command is that of `bench`: a context for each engine, and operands. */
#define STACK_SIZE (CONFIG_SEXTIC_STACK_SIZE + 2 * sizeof(sx_context) + 3 * sizeof(sx_gt))

static struct app app;
static void *workspace[CONFIG_APP_WORKSPACE_SIZE / sizeof(void *)];

static struct {
    const struct shell *shell; /* NULL during the boot */
    size_t count;
    char **words;
    bool succeeded;
} request;
static K_MUTEX_DEFINE(turn); /* among the shell's backends */
static K_SEM_DEFINE(asked, 0, 1);
static K_SEM_DEFINE(answered, 0, 1);

static void write_text(const char *text)
{
    if (request.shell)
        shell_fprintf(request.shell, SHELL_NORMAL, "%s", text);
    else
        printk("%s", text);
}

static uint32_t cycles(void)
{
#ifdef CONFIG_APP_DWT
    return (uint32_t)timing_counter_get();
#else
    return k_cycle_get_32();
#endif
}

/* Returns the counter's frequency. */
static uint32_t start_counter(void)
{
#ifdef CONFIG_APP_DWT
    timing_init();
    timing_start();
    return (uint32_t)timing_freq_get();
#else
    return (uint32_t)sys_clock_hw_cycles_per_sec();
#endif
}

static int command(const struct shell *shell, size_t count, char **words)
{
    k_mutex_lock(&turn, K_FOREVER);
    request.shell = shell;
    request.count = count - 1;
    request.words = words + 1;
    k_sem_give(&asked);
    /* The DWT stops while the CPU sleeps, and the waits for the accelerator have to count. */
    while (k_sem_take(&answered, IS_ENABLED(CONFIG_APP_DWT) ? K_NO_WAIT : K_FOREVER) != 0)
        k_yield();
    const bool succeeded = request.succeeded;
    k_mutex_unlock(&turn);
    return succeeded ? 0 : -EIO;
}

SHELL_CMD_REGISTER(sextic, NULL, "Pairings. `sextic help` lists the commands.", command);

static void serve(void *unused1, void *unused2, void *unused3)
{
    app.platform = (struct app_platform){
        .name = CONFIG_BOARD ", Zephyr",
        .write = write_text,
        .cycles = cycles,
        .clock_hz = start_counter(),
        .transport = sx_zephyr_transport(sx_zephyr_device()),
        .link = sx_zephyr_link(sx_zephyr_device()),
        .workspace = workspace,
        .workspace_size = sizeof workspace,
    };
    app_boot(&app);
    shell_start(shell_backend_uart_get_ptr());

    while (k_sem_take(&asked, K_FOREVER) == 0) {
        request.succeeded = app_run(&app, request.count, request.words);
        k_sem_give(&answered);
    }
}

/* Above the shell, whose priority is the lowest. */
K_THREAD_DEFINE(sextic, STACK_SIZE, serve, NULL, NULL, NULL, K_PRIO_PREEMPT(5), 0, 0);
