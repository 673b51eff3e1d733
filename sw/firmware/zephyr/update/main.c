/* Accepts the image in the second slot only if enough signers have approved it. */
#include <zephyr/dfu/mcuboot.h>
#include <zephyr/kernel.h>

#include "approval.h"

/* Whatever downloads an update writes the image to the one, and its approval to the other. */
#define IMAGE_PARTITION    FIXED_PARTITION_ID(slot1_partition)
#define APPROVAL_PARTITION FIXED_PARTITION_ID(storage_partition)

static const char *check_update(void)
{
    static struct approval approval;
    const struct flash_area *area;
    if (flash_area_open(APPROVAL_PARTITION, &area) != 0)
        return "the approval's partition cannot be opened";
    const int error = flash_area_read(area, 0, &approval, sizeof approval);
    flash_area_close(area);
    if (error)
        return "the flash cannot be read";

    if (flash_area_open(IMAGE_PARTITION, &area) != 0)
        return "the image's partition cannot be opened";
    const char *refusal = approval_check(&approval, area);
    flash_area_close(area);
    return refusal;
}

int main(void)
{
    const char *refusal = check_update();
#ifdef CONFIG_MCUBOOT_IMG_MANAGER
    if (!refusal && boot_request_upgrade(BOOT_UPGRADE_TEST) != 0)
        refusal = "MCUboot cannot be told to try it";
#endif
    if (refusal)
        printk("Update refused: %s\n", refusal);
    else
        printk("Update accepted\n");
    return 0;
}
