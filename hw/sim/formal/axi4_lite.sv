// Every AXI4-Lite transfer acts once and gets one response, which is right and is held until taken.
// Neither direction can starve or block the other.

// One direction, from the master's offer to its taking the response.
module axi_direction #(
    parameter PATIENCE
) (
    input clk, reset, started,
    input offered, accepted,
    input answer_t answer,
    input valid, ready,
    input [1:0] response,
    input [31:0] data
);
  localparam OKAY = 2'b00, SLVERR = 2'b10;

  logic open, stalled;
  logic [2:0] waited;
  logic [31:0] data_before;
  answer_t owed;

  always_ff @(posedge clk) begin
    open <= !reset && (accepted || open && !(valid && ready));
    stalled <= !reset && valid && !ready;
    waited <= !reset && (offered || open) && !valid ? waited + 1 : 0;
    data_before <= data;
    if (accepted) owed <= answer;
  end

  always_comb
    if (started && !reset) begin
      one_at_a_time : assert (!accepted || offered && !open);
      never_hangs : assert (waited <= PATIENCE);
      holds_its_response : assert (!stalled || valid && data == data_before);
      if (valid) begin
        right_response : assert (open && response == (owed.error ? SLVERR : OKAY));
        right_data : assert (!owed.known || data == owed.data);
      end
      waits_longest : cover (waited == PATIENCE);
      refuses_late : cover (stalled && ready && response == SLVERR);
    end
endmodule

module axi4_lite (
    input clk, reset,
    input s_axi_awvalid, s_axi_wvalid, s_axi_bready, s_axi_arvalid, s_axi_rready,
    input [11:0] s_axi_awaddr, s_axi_araddr,
    input [2:0] s_axi_awprot, s_axi_arprot,
    input [31:0] s_axi_wdata,
    input [3:0] s_axi_wstrb
);
  wire s_axi_awready, s_axi_wready, s_axi_bvalid, s_axi_arready, s_axi_rvalid, irq, started;
  wire [1:0] s_axi_bresp, s_axi_rresp;
  wire [31:0] s_axi_rdata;
  SexticAxi4Lite dut (.*);
  power_on power_on (.*);

  wire write = s_axi_awready, read = s_axi_arready;
  answer_t answer;
  register_map map (
      .*,
      .acts(write || read),
      .whole(read || &s_axi_wstrb),
      .address(write ? s_axi_awaddr : s_axi_araddr),
      .data(s_axi_wdata)
  );

  // A write may find a read just starting. A read may also lose a tie with a write.
  axi_direction #(.PATIENCE(5)) writes (
      .*,
      .offered(s_axi_awvalid && s_axi_wvalid),
      .accepted(write),
      .valid(s_axi_bvalid),
      .ready(s_axi_bready),
      .response(s_axi_bresp),
      .data(32'b0)
  );
  axi_direction #(.PATIENCE(6)) reads (
      .*,
      .offered(s_axi_arvalid),
      .accepted(read),
      .valid(s_axi_rvalid),
      .ready(s_axi_rready),
      .response(s_axi_rresp),
      .data(s_axi_rdata)
  );

  // The master holds each offer until it is accepted. Bit 0 is the channel's valid.
  wire [12:0] aw = {s_axi_awaddr, s_axi_awvalid}, ar = {s_axi_araddr, s_axi_arvalid};
  wire [36:0] w = {s_axi_wdata, s_axi_wstrb, s_axi_wvalid};
  logic [12:0] aw_held, ar_held;
  logic [36:0] w_held;
  always_ff @(posedge clk) begin
    aw_held <= reset || s_axi_awready ? 0 : aw;
    w_held  <= reset || s_axi_wready ? 0 : w;
    ar_held <= reset || s_axi_arready ? 0 : ar;
  end

  always_comb
    if (started && !reset) begin
      assume ((!aw_held[0] || aw == aw_held) && (!w_held[0] || w == w_held));
      assume (!ar_held[0] || ar == ar_held);

      takes_address_with_data : assert (s_axi_awready == s_axi_wready && !(write && read));
      acts_once : assert (dut.accelerator.io_bus_request_valid == (write || read));
      keeps_the_token : assert (dut.accelerator.token == map.token);
      keeps_the_mode : assert (dut.accelerator.checks.enabled == map.checked);
      reads_past_a_stalled_write :
      cover (writes.stalled && s_axi_rvalid && s_axi_rdata == 32'h12345678);
    end
endmodule
