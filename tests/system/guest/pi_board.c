// What a PC lacks of a Pi, apart from the GPIO chip: the board's name and revision, and /dev/i2c-1.
//
// Something answers at 0x3C. Each message to it is appended to /sys/kernel/debug/panel, for
// tests/virtual_pi/panel.py to turn into a picture.
#include <linux/debugfs.h>
#include <linux/i2c.h>
#include <linux/module.h>
#include <linux/proc_fs.h>
#include <linux/vmalloc.h>

#define PANEL_ADDRESS 0x3C
#define LOG_BYTES (16 << 20)

static bool i2c;
module_param(i2c, bool, 0);
MODULE_PARM_DESC(i2c, "whether config.txt switches the bus on");

static bool panel;
module_param(panel, bool, 0);
MODULE_PARM_DESC(panel, "whether a panel is plugged in");

struct heading {
    u64 nanoseconds;
    u16 length;
} __packed;

static struct debugfs_blob_wrapper messages;

static int transfer(struct i2c_adapter *adapter, struct i2c_msg *message, int count) {
    for (int left = count; left; left--, message++) {
        struct heading heading = {ktime_get_ns(), message->len};
        void *end = messages.data + messages.size;

        if (!panel || message->addr != PANEL_ADDRESS) return -EREMOTEIO;
        if (message->flags & I2C_M_RD) {
            memset(message->buf, 0, message->len);
            continue;
        }
        if (messages.size + sizeof heading + message->len > LOG_BYTES) return -ENOSPC;
        memcpy(end, &heading, sizeof heading);
        memcpy(end + sizeof heading, message->buf, message->len);
        messages.size += sizeof heading + message->len;
    }
    return count;
}

static u32 functionality(struct i2c_adapter *adapter) { return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL; }

static const struct i2c_algorithm algorithm = {.master_xfer = transfer, .functionality = functionality};
static struct i2c_adapter adapter = {.owner = THIS_MODULE, .algo = &algorithm, .nr = 1, .name = "bcm2835"};

static char model_text[] = "Raspberry Pi Zero 2 W Rev 1.0";
static u8 revision_bytes[] = {0x00, 0x90, 0x21, 0x20};

#define PROPERTY(title, value) \
    {.attr = {.name = title, .mode = 0444}, .read = sysfs_bin_attr_simple_read, .private = value, .size = sizeof value}

static struct bin_attribute model = PROPERTY("model", model_text);
static struct bin_attribute revision = PROPERTY("linux,revision", revision_bytes);

static int __init start(void) {
    struct kobject *base = kobject_create_and_add("base", kobject_create_and_add("devicetree", firmware_kobj));

    messages.data = vmalloc(LOG_BYTES);
    if (!messages.data) return -ENOMEM;
    debugfs_create_blob("panel", 0400, NULL, &messages);
    proc_symlink("device-tree", NULL, "/sys/firmware/devicetree/base");
    return sysfs_create_bin_file(base, &model)
        ?: sysfs_create_bin_file(kobject_create_and_add("system", base), &revision)
        ?: i2c ? i2c_add_numbered_adapter(&adapter) : 0;
}

module_init(start);
MODULE_DESCRIPTION("A stand-in for a Raspberry Pi's device tree and I2C bus");
MODULE_LICENSE("Dual MIT/GPL");
