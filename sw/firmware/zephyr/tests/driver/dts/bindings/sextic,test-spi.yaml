description: An SPI controller with nothing on its wires, which counts its transfers.

compatible: "sextic,test-spi"

include: spi-controller.yaml
