/* Whether enough of the signers in signers.txt have signed an image. */
#ifndef APPROVAL_H
#define APPROVAL_H

#include <zephyr/storage/flash_map.h>

/* As it lies in flash. The numbers are big-endian. */
struct approval {
    uint8_t image_size[4];
    uint8_t signers[4];    /* bit n is set if the signer on line n, from 0, has signed */
    uint8_t signature[96]; /* the aggregate of theirs */
};

/* Returns NULL if the image at `offset` in `slot` is approved, or else why it is not. */
const char *approval_check(const struct approval *approval, const struct flash_area *slot,
                           size_t offset);

#endif
