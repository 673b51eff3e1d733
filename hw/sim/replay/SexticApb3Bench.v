// Replays one pairing over APB3. See replay.vh.
`timescale 1ns / 1ps

module SexticApb3Bench;
  `include "replay.vh"

  reg PSEL = 0, PENABLE = 0, PWRITE = 0;
  reg [11:0] PADDR = 0;
  reg [31:0] PWDATA = 0;
  wire PREADY, PSLVERR;
  wire [31:0] PRDATA;

  SexticApb3 dut (
      .clk(clk), .reset(reset), .irq(irq),
      .PSEL(PSEL), .PENABLE(PENABLE), .PWRITE(PWRITE), .PADDR(PADDR), .PWDATA(PWDATA),
      .PREADY(PREADY), .PSLVERR(PSLVERR), .PRDATA(PRDATA)
  );

  task transfer(input write, input [11:0] address, input [31:0] data, output [31:0] result,
                output error);
    begin
      {PSEL, PWRITE, PADDR, PWDATA} = {1'b1, write, address, data};
      @(negedge clk) PENABLE = 1;
      while (PREADY !== 1) @(negedge clk);
      {result, error} = {PRDATA, PSLVERR};
      @(negedge clk) {PSEL, PENABLE} = 0;
    end
  endtask
endmodule
