// Every APB3 transfer acts once and ends in its first access cycle, with the right answer.
module apb3 (
    input clk, reset,
    input PSEL, PENABLE, PWRITE,
    input [11:0] PADDR,
    input [31:0] PWDATA
);
  wire PREADY, PSLVERR, irq, started;
  wire [31:0] PRDATA;
  SexticApb3 dut (.*);
  power_on power_on (.*);

  wire setup = PSEL && !PENABLE;
  answer_t answer, owed;
  register_map map (.*, .acts(setup), .write(PWRITE), .whole(1'b1), .address(PADDR), .data(PWDATA));

  logic access;
  always_ff @(posedge clk) begin
    access <= setup && !reset;
    owed   <= answer;
  end

  always_comb
    if (started && !reset) begin
      assume (PENABLE == access && (PSEL || !access));

      acts_once : assert (dut.accelerator.io_bus_request_valid == setup);
      keeps_the_token : assert (dut.accelerator.token == map.token);
      keeps_the_mode : assert (dut.accelerator.checks.enabled == map.checked);
      if (access) begin
        never_waits : assert (PREADY);
        right_response : assert (PSLVERR == owed.error);
        right_data : assert (!owed.known || PRDATA == owed.data);
        reads_token : cover (owed.known && PRDATA == 32'h12345678);
        refuses : cover (PSLVERR);
      end
    end
endmodule
