/* The SPI controller of app.overlay. */
#ifndef BUS_H
#define BUS_H

struct bus_counts {
    unsigned transfers, wakings;
};

extern struct bus_counts bus_counts;

#endif
