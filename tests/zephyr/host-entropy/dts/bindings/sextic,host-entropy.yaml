description: The /dev/urandom of the machine that runs native_sim.

compatible: "sextic,host-entropy"

include: base.yaml
