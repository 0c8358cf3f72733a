/* The I2C bus: nine clock periods a byte, the address included. */
#include "kernel.h"
#include <linux/i2c-dev.h>
#include <linux/i2c.h>

static int i2c_address[MAX_FD];

static int answers(int address) { return address == board->oled_address && !held_in_reset(); }

static int transmit(int address, const unsigned char *bytes, int length) {
    if (length > MAX_MESSAGE) return fail(EINVAL);
    if (!answers(address)) return board->unanswered++, fail(EREMOTEIO);
    spend_on_wire((length + 1) * 9, board->i2c_hz);
    if (!answers(address)) return fail(EREMOTEIO);
    deliver("i2c", bytes, length);
    return 0;
}

static int smbus(int address, struct i2c_smbus_ioctl_data *call) {
    unsigned char bytes[I2C_SMBUS_BLOCK_MAX + 1] = {call->command};
    if (call->read_write == I2C_SMBUS_READ || call->size == I2C_SMBUS_QUICK) return transmit(address, bytes, 0);
    if (call->size == I2C_SMBUS_BYTE) return transmit(address, bytes, 1);
    if (call->size == I2C_SMBUS_BYTE_DATA) return bytes[1] = call->data->byte, transmit(address, bytes, 2);
    if (call->size != I2C_SMBUS_I2C_BLOCK_DATA || call->data->block[0] > I2C_SMBUS_BLOCK_MAX) return fail(EINVAL);
    memcpy(bytes + 1, call->data->block + 1, call->data->block[0]);
    return transmit(address, bytes, call->data->block[0] + 1);
}

int i2c(int fd, unsigned code, void *argument) {
    struct i2c_rdwr_ioctl_data *batch = argument;
    switch (code) {
    case I2C_FUNCS: *(unsigned long *)argument = I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL; return 0;
    case I2C_SLAVE:
        if ((long)argument == board->bound_address) return fail(EBUSY);
        /* fall through */
    case I2C_SLAVE_FORCE: i2c_address[fd % MAX_FD] = (long)argument; return 0;
    case I2C_SMBUS: return smbus(i2c_address[fd % MAX_FD], argument);
    case I2C_RDWR:
        for (struct i2c_msg *m = batch->msgs; m < batch->msgs + batch->nmsgs; m++)
            if (transmit(m->addr, m->buf, m->flags & I2C_M_RD ? 0 : m->len)) return -1;
        return batch->nmsgs;
    }
    return fail(EINVAL);
}
