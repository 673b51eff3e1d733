/* The operations that jobs.h declares. Each loads its inputs, applies formulas, and stores. */
#ifndef SX_OPERATIONS_ALL_H
#define SX_OPERATIONS_ALL_H

#include "operations/checks.h"
#include "operations/groups.h"
#include "operations/maps.h"
#include "operations/multiples.h"
#include "operations/pairings.h"

#endif
