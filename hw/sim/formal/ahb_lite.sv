// Every AHB-Lite transfer acts once and ends within three cycles, with the right answer.
// The master is unconstrained, and other slaves may hold HREADY low for ever.
module ahb_lite (
    input clk, reset,
    input HSEL, HREADY, HWRITE, HMASTLOCK,
    input [11:0] HADDR,
    input [2:0] HSIZE, HBURST,
    input [3:0] HPROT,
    input [1:0] HTRANS,
    input [31:0] HWDATA
);
  wire HREADYOUT, HRESP, irq, started;
  wire [31:0] HRDATA;
  SexticAhbLite dut (.*);
  power_on power_on (.*);

  // The data phase, if it is this slave's.
  logic selected, write, whole, error_began, after_write;
  logic [11:0] address;
  logic [1:0] waited;
  wire acts = selected && waited == 0;
  answer_t answer, owed;
  register_map map (.*, .data(HWDATA));

  always_ff @(posedge clk) begin
    waited <= waited + 1;
    error_began <= HRESP && !HREADYOUT && !reset;
    if (acts) owed <= answer;
    if (HREADY || reset) begin
      selected <= HSEL && HTRANS[1] && !reset;
      {write, whole, address} <= {HWRITE, HSIZE == 3'd2, HADDR};
      waited <= 0;
      after_write <= selected && write;
    end
  end

  always_comb
    if (started && !reset) begin
      if (selected) assume (HREADY == HREADYOUT);

      acts_once : assert (dut.accelerator.io_bus_request_valid == acts);
      keeps_the_token : assert (dut.accelerator.token == map.token);
      keeps_the_mode : assert (dut.accelerator.checks.enabled == map.checked);
      idle_is_okay : assert (selected || HREADYOUT && !HRESP);
      error_takes_two_cycles : assert (error_began == (HRESP && HREADYOUT));
      never_hangs : assert (!selected || HREADYOUT || waited < 2);
      if (selected && HREADYOUT) begin
        right_response : assert (!acts && HRESP == owed.error);
        right_data : assert (!owed.known || HRESP || HRDATA == owed.data);
        reads_what_was_just_written : cover (after_write && owed.known && HRDATA == 32'h12345678);
        refuses_a_byte : cover (HRESP && address == spec::REG_TOKEN);
      end
    end
endmodule
