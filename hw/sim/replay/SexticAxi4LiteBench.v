// Replays one pairing over AXI4-Lite. See replay.vh.
`timescale 1ns / 1ps

module SexticAxi4LiteBench;
  `include "replay.vh"

  reg awvalid = 0, wvalid = 0, arvalid = 0;
  reg [11:0] addr = 0;
  reg [31:0] wdata = 0;
  wire awready, wready, arready, bvalid, rvalid;
  wire [1:0] bresp, rresp;
  wire [31:0] rdata;

  SexticAxi4Lite dut (
      .clk(clk), .reset(reset), .irq(irq),
      .s_axi_awvalid(awvalid), .s_axi_awready(awready), .s_axi_awaddr(addr), .s_axi_awprot(3'd0),
      .s_axi_wvalid(wvalid), .s_axi_wready(wready), .s_axi_wdata(wdata), .s_axi_wstrb(4'b1111),
      .s_axi_bvalid(bvalid), .s_axi_bready(1'b1), .s_axi_bresp(bresp),
      .s_axi_arvalid(arvalid), .s_axi_arready(arready), .s_axi_araddr(addr), .s_axi_arprot(3'd0),
      .s_axi_rvalid(rvalid), .s_axi_rready(1'b1), .s_axi_rdata(rdata), .s_axi_rresp(rresp)
  );

  task transfer(input write, input [11:0] address, input [31:0] data, output [31:0] result,
                output error);
    reg [2:0] left;
    begin
      {awvalid, wvalid, arvalid, addr, wdata} = {write, write, !write, address, data};
      while ({awvalid, wvalid, arvalid} !== 0) begin
        left = {awvalid, wvalid, arvalid} & ~{awready, wready, arready};
        @(negedge clk) {awvalid, wvalid, arvalid} = left;
      end
      while ((write ? bvalid : rvalid) !== 1) @(negedge clk);
      {result, error} = {rdata, |(write ? bresp : rresp)};
    end
  endtask
endmodule
