// Each adder instruction gives the words of x + y + k p, as long addition would, for
// any operands, modulus, length and stalls. tests/arithmetic/test_bounds.py shows that this is in [-p, p).
module adder
  import spec::*;
#(
    parameter W,
    localparam BEATS = W / 32
) (
    input clk, reset,
    input offered, flag, reserved, input_valid, room,
    input [4:0] code,
    input [31:0] input_word,
    // What the memories answer, a cycle after each step.
    input [1:0][W-1:0] a, b,
    input [1:0] a_negative, b_negative,
    input [W-1:0] p
);
  wire [2:0] last;
  any_constant #(3) pick (clk, last);

  wire started, ready, writes, stores, tests, is_zero;
  wire [2:0] a_word, b_word, p_word, d_word;
  wire [1:0][W-1:0] d;
  wire [31:0] output_word;
  power_on power_on (.*);
  SexticAdder dut (
      .clk,
      .coreReset(reset),
      .io_lastWord(last),
      .io_issue_valid(offered),
      .io_issue_ready(ready),
      .io_issue_payload_op_code(code),
      .io_issue_payload_writes(has_d(code)),
      .io_flag(flag),
      .io_writeReserved(reserved),
      .io_a_address_word(a_word), .io_a_data_0(a[0]), .io_a_data_1(a[1]),
      .io_a_negative(a_negative),
      .io_b_address_word(b_word), .io_b_data_0(b[0]), .io_b_data_1(b[1]),
      .io_b_negative(b_negative),
      .io_modulus_index(p_word), .io_modulus_data(p),
      .io_input_valid(input_valid), .io_input_payload(input_word),
      .io_outputRoom_valid(room), .io_output_valid(stores), .io_output_payload(output_word),
      .io_write_valid(writes), .io_write_payload_address_word(d_word),
      .io_write_payload_data_0(d[0]), .io_write_payload_data_1(d[1]),
      .io_isZero_valid(tests), .io_isZero_payload(is_zero)
  );

  // The step that is due, and those of the last three cycles. Opcode 0 stands for none.
  typedef struct packed {
    logic [4:0] op;
    logic flag;
    logic [2:0] word;
    logic [1:0] beat;
  } step_t;

  function automatic ends_word(input step_t step);
    return step.op == OP_LOAD || step.op == OP_STORE ? step.beat == BEATS - 1 : step.op != 0;
  endfunction

  step_t held, adding, carrying, writing;
  wire step_t due = held.op != 0 ? held : {offered ? code : 5'd0, flag, 5'd0};
  wire steps = dut.read_step_valid;
  logic [BEATS-1:0][31:0] loaded;

  always_ff @(posedge clk) begin
    held <= due;
    if (steps && !ends_word(due)) held.beat <= due.beat + 1;
    if (steps && ends_word(due))
      held <= due.word == last ? 0 : {due.op, due.flag, due.word + 3'd1, 2'd0};
    if (steps) loaded[due.beat] <= input_word;
    {adding, carrying, writing} <= {steps ? due : step_t'(0), adding, carrying};
    if (reset) {held, adding, carrying, writing} <= 0;
  end

  // One word of x + y + k p. A negation is the complement, and a 1 into the lowest word.
  typedef struct packed {
    logic [W-1:0] x, y, multiple;
    logic [1:0] ones;
  } sum_t;

  function automatic sum_t copy(input [W-1:0] x);
    return {x, W'(0), W'(0), 2'd0};
  endfunction

  function automatic sum_t least(input lane);
    return {a[lane], W'(0), a_negative[lane] ? p : W'(0), 2'd0};
  endfunction

  // p is added if x and +-y are both below zero, and taken off if neither is.
  function automatic sum_t combine(input [W-1:0] x, input x_below, subtracts, b_lane);
    logic y_below = b_negative[b_lane] ^ subtracts;
    logic [W-1:0] multiple = x_below != y_below ? W'(0) : x_below ? p : ~p;
    logic [W-1:0] y = subtracts ? ~b[b_lane] : b[b_lane];
    return {x, y, multiple, 2'(subtracts) + 2'(!x_below && !y_below)};
  endfunction

  // Where there is one source, b repeats a.
  function automatic sum_t meaning(input step_t step, input lane);
    case (step.op)
      OP_MOV: return copy(a[lane]);
      OP_ADD, OP_SUB: return combine(a[lane], a_negative[lane], step.op == OP_SUB, lane);
      OP_MULXI: return combine(a[lane], a_negative[lane], !lane, !lane);
      OP_NEG: return combine(0, 0, 1, lane);
      OP_CONJ: return lane ? combine(0, 0, 1, 1) : copy(a[0]);
      OP_REAL: return copy(lane ? 0 : a[0]);
      OP_IMAG: return copy(lane ? 0 : b[1]);
      OP_SELECT: return copy(step.flag ? a[lane] : b[lane]);
      OP_ISZERO: return least(lane);
      OP_LOAD: return copy(lane ? 0 : loaded);
      OP_STORE: return lane ? copy(0) : least(0);
      default: return copy(0);
    endcase
  endfunction

  // Column by column, since a solver cannot regroup whole words: the carry out, then the sum.
  function automatic [W+1:0] add(input sum_t sum, input [1:0] carry);
    for (int i = 0; i < W; i++) {carry, add[i]} = 3'(sum.x[i]) + sum.y[i] + sum.multiple[i] + carry;
    add[W+:2] = carry;
  endfunction

  logic [1:0][1:0] carry;
  logic [1:0][W-1:0] added, expected;
  for (genvar lane = 0; lane < 2; lane++) begin : lanes
    wire sum_t sum = meaning(adding, lane);
    wire [W+1:0] total = add(sum, adding.word == 0 ? sum.ones : carry[lane]);
    always_ff @(posedge clk) begin
      if (ends_word(adding)) carry[lane] <= total[W+:2];
      {added[lane], expected[lane]} <= {total[W-1:0], added[lane]};
    end
  end

  wire step_t next_to_write =
      writing.op != 0 ? writing : carrying.op != 0 ? carrying : adding.op != 0 ? adding : due;
  logic zero_so_far, carries_on, compares_on;
  wire zero = (writing.word == 0 || zero_so_far) && expected == 0;
  always_ff @(posedge clk) begin
    if (ends_word(adding)) carries_on <= adding.word != last;
    if (writing.op != 0) {zero_so_far, compares_on} <= {zero, writing.op == OP_ISZERO};
    if (reset) {carries_on, compares_on} <= 0;
  end

  always_comb
    if (!reset) begin
      assume (last > 0 && (!offered || for_adder(code)));

      steps_only_when_due : assert (ready == (held.op == 0) && (!steps || due.op != 0));
      reads_in_order :
      assert (a_word == due.word && b_word == due.word &&
          (adding.op == 0 || p_word == adding.word));
      writes_each_word :
      assert (writes == (has_d(writing.op) && ends_word(writing)) &&
          (!writes || d_word == writing.word));
      right_sum : assert (!ends_word(writing) || d == expected);
      right_output :
      assert (stores == (writing.op == OP_STORE) &&
          (!stores || output_word == 32'(expected[0] >> 32 * writing.beat)));
      right_flag :
      assert (tests == (writing.op == OP_ISZERO && writing.word == last) &&
          (!tests || is_zero == zero));

      // These carry the induction across a stall of any length.
      assert (dut.read_beat == due.beat && due.beat < BEATS && due.word <= last &&
          (due.beat == 0 || due.op == OP_LOAD || due.op == OP_STORE));
      assert (held.op == 0 || for_adder(held.op) && dut.read_held_op_code == held.op &&
          dut.read_heldFlag == held.flag && dut.read_held_writes == has_d(held.op));
      assert (held.op == 0 || dut.read_heldLoads == (held.op == OP_LOAD) &&
          dut.read_heldStores == (held.op == OP_STORE));
      assert (carries_on == ((adding.op != 0 ? adding.word : due.word) != 0));
      assert (!compares_on || dut.zeroBelow == zero_so_far);
      assert (compares_on || next_to_write.op != OP_ISZERO || next_to_write.word == 0);
      if (carries_on && !ends_word(carrying)) begin
        assert (carry[0] == 2'(dut.lanes_0_savedCarry) + dut.lanes_0_carry);
        assert (carry[1] == 2'(dut.lanes_1_savedCarry) + dut.lanes_1_carry);
      end
      for (int k = 0; k < BEATS; k++)
        if (due.op == OP_LOAD && k < due.beat)
          assert (32'(dut.read_loaded >> 32 * (BEATS - due.beat + k)) == loaded[k]);

      carries_two_across_a_stall :
      cover (adding.op == OP_SUB && adding.word == 1 && carrying.op == 0 && carry[1] == 2);
      finds_zero : cover (tests && is_zero);
      loads : cover (writes && writing.op == OP_LOAD && d[0] != 0);
      stores_a_word : cover (stores && output_word != 0);
    end
endmodule
