/* What a board supplies to main.c. */
#ifndef BOARD_H
#define BOARD_H

#include "app.h"

/* Starts the hardware, and fills in the name, the clock and any transport and link. */
void board_start(struct app_platform *platform);

/* The serial line. Both wait. */
void board_put(char byte);
int board_get(void);

#endif
