/* Accepts the image in the second slot only if enough signers have approved it. */
#include <zephyr/dfu/mcuboot.h>
#include <zephyr/kernel.h>

#include "approval.h"

/* Whatever downloads an update writes the image to the one, and its approval to the other. */
#define IMAGE_PARTITION    FIXED_PARTITION_ID(slot1_partition)
#define APPROVAL_PARTITION FIXED_PARTITION_ID(storage_partition)

/* MCUboot may want an update to start at the slot's second sector. */
#if defined(CONFIG_MCUBOOT_IMG_MANAGER) && defined(CONFIG_MCUBOOT_BOOTLOADER_MODE_SWAP_USING_OFFSET)
#define IMAGE_OFFSET boot_get_image_start_offset(IMAGE_PARTITION)
#else
#define IMAGE_OFFSET 0
#endif

/* Some boards have a default of their own, which wins over the module's. */
BUILD_ASSERT(CONFIG_MAIN_STACK_SIZE >= CONFIG_SEXTIC_STACK_SIZE, "raise CONFIG_MAIN_STACK_SIZE");

/* Returns NULL, or why the update is refused. */
static const char *consider(const struct flash_area *store, const struct flash_area *slot)
{
    static struct approval approval;
    if (flash_area_read(store, 0, &approval, sizeof approval) != 0)
        return "the flash cannot be read";
    const char *refusal = approval_check(&approval, slot, IMAGE_OFFSET);
    if (refusal || !IS_ENABLED(CONFIG_MCUBOOT_IMG_MANAGER))
        return refusal;
    /* An approval serves once, or an image that fails would be tried again after each boot. */
    if (flash_area_erase(store, 0, store->fa_size) != 0)
        return "the approval cannot be erased";
    return boot_request_upgrade(BOOT_UPGRADE_TEST) ? "MCUboot cannot be told to try it" : NULL;
}

int main(void)
{
    const struct flash_area *store, *slot;
    if (flash_area_open(APPROVAL_PARTITION, &store) || flash_area_open(IMAGE_PARTITION, &slot)) {
        printk("The partitions cannot be opened\n");
        return 0;
    }
    const char *refusal = consider(store, slot);
    if (refusal)
        printk("Update refused: %s\n", refusal);
    else
        printk("Update accepted\n");
    flash_area_close(slot);
    flash_area_close(store);
    return 0;
}
