// Replays one pairing over Wishbone. See replay.vh.
`timescale 1ns / 1ps

module SexticWishboneBench;
  `include "replay.vh"

  reg asks = 0, we = 0;
  reg [9:0] adr = 0;
  reg [31:0] dat_w = 0;
  wire ack, err;
  wire [31:0] dat_r;

  SexticWishbone dut (
      .clk(clk), .reset(reset), .irq(irq),
      .wb_cyc_i(asks), .wb_stb_i(asks), .wb_we_i(we), .wb_adr_i(adr), .wb_sel_i(4'b1111),
      .wb_dat_i(dat_w), .wb_dat_o(dat_r), .wb_ack_o(ack), .wb_err_o(err)
  );

  task transfer(input write, input [11:0] address, input [31:0] data, output [31:0] result,
                output error);
    begin
      {asks, we, adr, dat_w} = {1'b1, write, address[11:2], data};
      @(negedge clk);
      while ((ack || err) !== 1) @(negedge clk);
      {result, error} = {dat_r, err};
      @(negedge clk) asks = 0;
    end
  endtask
endmodule
