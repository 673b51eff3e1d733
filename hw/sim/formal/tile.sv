// The digits of a tile add up to the product of its operands, in every cycle.
module tile #(
    parameter W = 4,
    parameter DIGIT = 2,
    parameter LATENCY = 3
) (
    input clk,
    input [W+1:0] io_x, io_y
);
  wire [10:0] io_digits_0, io_digits_1, io_digits_2, io_digits_3;
  SexticTile dut (.*, .reset(1'b0));

  wire signed [19:0] product = $signed(io_digits_0) + ($signed(io_digits_1) <<< DIGIT) +
      ($signed(io_digits_2) <<< 2 * DIGIT) + ($signed(io_digits_3) <<< 3 * DIGIT);

  logic [LATENCY:1] filled = 0;
  logic [LATENCY:1][W+1:0] x, y;
  always_ff @(posedge clk) begin
    filled <= {filled, 1'b1};
    x <= {x, io_x};
    y <= {y, io_y};
  end

  always_comb begin
    assume ($signed(io_x) >= -(1 << W) && $signed(io_y) >= -(1 << W));
    if (filled[LATENCY]) begin
      multiplies : assert (product == $signed(x[LATENCY]) * $signed(y[LATENCY]));
      least_product : cover (product == -(1 << W) * ((2 << W) - 1));
    end
  end
endmodule
