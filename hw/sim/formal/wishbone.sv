// Every Wishbone transfer acts once and ends in its second cycle, with the right answer.
// The master may pause, or give a transfer up, at any time.
module wishbone (
    input clk, reset,
    input wb_cyc_i, wb_stb_i, wb_we_i,
    input [9:0] wb_adr_i,
    input [3:0] wb_sel_i,
    input [31:0] wb_dat_i
);
  wire wb_ack_o, wb_err_o, irq, started;
  wire [31:0] wb_dat_o;
  SexticWishbone dut (.*);
  power_on power_on (.*);

  logic waits, after_write;
  wire asks = wb_cyc_i && wb_stb_i, ends = wb_ack_o || wb_err_o;
  wire acts = asks && !waits;
  answer_t answer, owed;
  register_map map (
      .*, .write(wb_we_i), .whole(!wb_we_i || &wb_sel_i), .address({wb_adr_i, 2'b0}), .data(wb_dat_i)
  );

  always_ff @(posedge clk) begin
    waits <= asks && !ends && !reset;
    if (acts) {owed, after_write} <= {answer, wb_we_i};
  end

  always_comb
    if (started && !reset) begin
      acts_once : assert (dut.accelerator.io_bus_request_valid == acts);
      keeps_the_token : assert (dut.accelerator.token == map.token);
      keeps_the_mode : assert (dut.accelerator.checks.enabled == map.checked);
      answers_only_when_asked : assert (!ends || asks && waits);
      if (asks && waits) begin
        right_response : assert (wb_ack_o == !owed.error && wb_err_o == owed.error);
        right_data : assert (!owed.known || wb_dat_o == owed.data);
        reads_token : cover (owed.known && wb_dat_o == 32'h12345678);
        refuses_a_write : cover (wb_err_o && after_write);
      end
      gives_up : cover (waits && !asks);
    end
endmodule
