description: |
  The Sextic pairing accelerator in an FPGA, on SPI at up to 8 MHz.

compatible: "sextic,accelerator-spi"

include: spi-device.yaml

properties:
  irq-gpios:
    type: phandle-array
    description: |
      The FPGA's irq pin: a level, active high. Without this pin, or if it
      cannot interrupt, the driver polls.
