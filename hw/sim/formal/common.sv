// What the proofs share. prover.py writes the package `spec` from sextic/accel.

// `data` is predicted only where `known`: for ID, for TOKEN and for a refused read.
typedef struct packed {
  logic error;
  logic known;
  logic [31:0] data;
} answer_t;

// A value that the solver picks once.
module any_constant #(
    parameter BITS = 1
) (
    input clk,
    output logic [BITS-1:0] value
);
  always_ff @(posedge clk) value <= value;
endmodule

// Registers start with any value, so a trace starts with a reset. More may come at any time.
module power_on (
    input clk,
    input reset,
    output logic started = 0
);
  always_ff @(posedge clk) started <= 1;
  always_comb if (!started) assume (reset);
endmodule

// The answer that a transfer must get on any bus, as of the cycle in which it acts.
module register_map
  import spec::*;
(
    input clk,
    input reset,
    input acts,
    input write,
    input whole,
    input [11:0] address,
    input [31:0] data,
    output answer_t answer
);
  logic [31:0] token;
  logic checked;

  wire refused = !whole || !(write ? writable(address) : readable(address));
  assign answer.error = refused && !checked;
  assign answer.known = !write && (refused || address == REG_ID || address == REG_TOKEN);
  assign answer.data  = refused ? 0 : address == REG_ID ? ID_VALUE : token;

  wire writes = acts && write && whole;
  always_ff @(posedge clk)
    if (reset) {token, checked} <= 0;
    else if (writes && address == REG_CONTROL && data[0]) {token, checked} <= {32'd0, data[1]};
    else if (writes && address == REG_TOKEN) token <= data;
endmodule
