"""Real hardware, on a serial port or behind a UIO device."""
