// Replays one pairing over AHB-Lite. See replay.vh.
`timescale 1ns / 1ps

module SexticAhbLiteBench;
  `include "replay.vh"

  localparam [1:0] IDLE = 0, NONSEQ = 2;

  reg HWRITE = 0;
  reg [1:0] HTRANS = IDLE;
  reg [11:0] HADDR = 0;
  reg [31:0] HWDATA = 0;
  wire HREADY, HRESP;
  wire [31:0] HRDATA;

  // As the only slave, it is always selected, and its HREADYOUT is the bus's HREADY.
  SexticAhbLite dut (
      .clk(clk), .reset(reset), .irq(irq),
      .HSEL(1'b1), .HSIZE(3'd2), .HBURST(3'd0), .HPROT(4'b0011), .HMASTLOCK(1'b0),
      .HTRANS(HTRANS), .HWRITE(HWRITE), .HADDR(HADDR), .HWDATA(HWDATA), .HREADY(HREADY),
      .HREADYOUT(HREADY), .HRESP(HRESP), .HRDATA(HRDATA)
  );

  // It returns within the last cycle of its data phase, which is then the next one's address phase.
  task transfer(input write, input [11:0] address, input [31:0] data, output [31:0] result,
                output error);
    begin
      {HTRANS, HWRITE, HADDR} = {NONSEQ, write, address};
      @(negedge clk) {HTRANS, HWDATA} = {IDLE, data};
      while (HREADY !== 1) @(negedge clk);
      {result, error} = {HRDATA, HRESP};
    end
  endtask
endmodule
