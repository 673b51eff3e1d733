// The queue gives out each word once, in order, and its counts are exact.
// It follows one word of the solver's choice, which stands for all.
module queue #(
    parameter DEPTH = 512,
    parameter WIDTH = 34  // with the parity
) (
    input clk, reset,
    input io_push_valid, io_pop_ready, follow,
    input [WIDTH-1:0] io_push_payload
);
  localparam BITS = $clog2(DEPTH);

  wire io_push_ready, io_pop_valid, started;
  wire [WIDTH-1:0] io_pop_payload;
  wire [BITS:0] io_occupancy, io_availability;
  SexticStreamFifo dut (.*, .io_flush(1'b0), .coreReset(reset));
  power_on power_on (.*);

  wire pushes = io_push_valid && io_push_ready, pops = io_pop_valid && io_pop_ready;
  logic following, overdue, waited;
  logic [BITS:0] count, ahead;
  logic [WIDTH-1:0] word;

  always_ff @(posedge clk) begin
    count <= count + pushes - pops;
    overdue <= count > pops;
    if (following) begin
      ahead <= ahead - pops;
      following <= !(pops && ahead == 0);
    end else begin
      {following, word} <= {pushes && follow, io_push_payload};
      ahead  <= count - pops;
      waited <= count > 2;
    end
    if (reset) {count, following, overdue} <= 0;
  end

  wire [BITS:0] oldest = dut.logic_ptr_popOnIo;
  always_comb
    if (started) begin
      counts : assert (count <= DEPTH && io_occupancy == count && io_availability == DEPTH - count);
      takes_unless_full : assert (io_push_ready == (count < DEPTH));
      invents_nothing : assert (!io_pop_valid || count > 0);
      offers_after_a_cycle : assert (io_pop_valid || !overdue);
      in_order : assert (!(following && ahead == 0 && io_pop_valid) || io_pop_payload == word);

      // These make it inductive.
      prefetches_one : assert (dut.logic_ptr_pop == (BITS + 1)'(oldest + io_pop_valid));
      stored : assert (!following || ahead < count && dut.logic_ram[BITS'(oldest + ahead)] == word);

      delivers : cover (following && waited && ahead == 0 && pops && pushes);
    end
endmodule
