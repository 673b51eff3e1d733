"""From the Scala sources to Verilog, simulators and bitstreams."""
