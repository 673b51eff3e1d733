// What makes hazards.sv inductive: where, in the design, each thing that it counts is.
// These are proved with the rest. They alone name the pipeline's registers.

`define ADDER dut.adder
`define UNIT dut.multiplier
`define PASSES dut.multiplier.scheduler

// ---- The adder: its stages from the oldest, and then the instruction that it holds ----

`define STAGE(s) { \
    s``_valid && s``_payload_writes && s``_payload_endsWord, \
    s``_valid && s``_payload_writes && s``_payload_d == r, \
    s``_valid && s``_payload_tests && s``_payload_endsInstruction, \
    s``_payload_endsWord, s``_payload_word}
wire struct packed {
  logic takes_port, writes_r, sets_flag, ends_word;
  logic [2:0] word;
} [2:0] stages =
    {`STAGE(dut.adder.selecting), `STAGE(dut.adder.adding), `STAGE(dut.adder.writing)};

wire [1:0] beat = `ADDER.read_beat;
wire held_writes_r = has_d(held) && `ADDER.read_held_d == r;

logic adder_owes, steps_follow;
logic [2:0] step_word, flags_coming;
always_comb begin
  {adder_owes, steps_follow, step_word} = {held_writes_r, 1'b1, owed_word};
  flags_coming = held == OP_ISZERO;
  for (int k = 0; k < 3; k++) begin
    flags_coming += stages[k].sets_flag;
    if (stages[k].writes_r) begin
      adder_owes = 1;
      steps_follow &= stages[k].word == step_word && step_word <= last;
      step_word += stages[k].ends_word;
    end
  end
  steps_follow &= step_word == (held_writes_r ? adder_word : last + 1);
end

always_comb
  if (!reset) begin
    assert (`ADDER.read_holding ? adder_word <= last : adder_word == 0);
    assert (!`ADDER.read_holding || for_adder(held) && `ADDER.read_held_writes == has_d(held));
    assert (held == OP_LOAD || held == OP_STORE || beat == 0);
    assert (held == 0 ||
        {`ADDER.read_heldLoads, `ADDER.read_heldStores} == {held == OP_LOAD, held == OP_STORE});
    assert (held != OP_STORE || `ADDER.read_stored == `ADDER.read_held_a);
    assert (`ADDER.io_write_valid == stages[0].takes_port);
    assert (!adder_owes || steps_follow);
    assert (zero_tests == flags_coming);
    assert (words_to_load == (held == OP_LOAD ? (last + 1 - adder_word) * BEATS - beat : 0));
    if (adder_held_r) begin
      assert (has_a(held) && age > 0 && overwritten_before >> adder_word == 0 || held == OP_STORE);
      assert (held != OP_STORE || `ADDER.read_held_a == r && !owed && overwritten_before == 0);
      assert (!adder_owes || held_writes_r);
    end
  end

// ---- The multiplier: the words of results from the oldest, and then the passes ----

`define HIGH(s) \
    {s``_valid && !s``_payload_ofProduct, s``_payload_isTop, s``_payload_slot, s``_payload_index}
wire struct packed {
  logic valid, is_top;
  logic [1:0] slot;
  logic [2:0] word;
} [10:0] results = {
  {`UNIT.high_topFollows && `UNIT.reading_payload_pass != PRODUCT,
   1'b1, `UNIT.reading_payload_slot, last},
  `HIGH(dut.multiplier.high_early_stage),
  `HIGH(dut.multiplier.high_early_stage_stage),
  `HIGH(dut.multiplier.high_early_stage_stage_stage),
  `HIGH(dut.multiplier.high_early_stage_stage_stage_stage),
  `HIGH(dut.multiplier.high_early_stage_stage_stage_stage_stage),
  `HIGH(dut.multiplier.high_early_stage_stage_stage_stage_stage_stage),
  `HIGH(dut.multiplier.high_reserving),
  `HIGH(dut.multiplier.high_resolving),
  `HIGH(dut.multiplier.high_present),
  `HIGH(dut.multiplier.high_writing)
};

wire [2:0] running = `PASSES.active << `PASSES.pass_1;
wire [2:0][1:0] next_slot =
    {`PASSES.reduction_nextSlot, `PASSES.quotient_nextSlot, `PASSES.product_nextSlot};
wire [3:0] taken =
    {`UNIT.slots_3_valid, `UNIT.slots_2_valid, `UNIT.slots_1_valid, `UNIT.slots_0_valid};
wire [3:0] slot_owes = taken & {
  `UNIT.slots_3_payload == r, `UNIT.slots_2_payload == r,
  `UNIT.slots_1_payload == r, `UNIT.slots_0_payload == r
};
wire waiting_owes = `UNIT.waiting_closed && `UNIT.waiting_d == r;

// The slot and the word that the multiplier writes next.
logic [1:0] oldest;
logic [2:0] next_word;
always_ff @(posedge clk) begin
  if (`UNIT.io_write_valid)
    {oldest, next_word} <= next_word == last ? {oldest + 2'd1, 3'd0} : {oldest, next_word + 3'd1};
  if (reset) {oldest, next_word} <= 0;
end

logic words_follow, none_too_soon;
logic [2:0] result_word;
logic [3:0] finishing;
always_comb begin
  {words_follow, none_too_soon, result_word, finishing} = {2'b11, next_word, 4'd0};
  for (int k = 0; k < 11; k++)
    if (results[k].valid) begin
      words_follow &= results[k].slot == 2'(oldest + finishing) && results[k].word == result_word;
      words_follow &= results[k].is_top == (result_word == last);
      none_too_soon &= !slot_owes[results[k].slot] || age >= 13 - k;
      finishing += results[k].is_top;
      result_word = results[k].is_top ? 0 : result_word + 1;
    end
  words_follow &= result_word == (running[REDUCTION] && column > last ? column - last - 1 : 0);
end

// The sums that have started each pass and not the next. A pass tells its backlog before it ends.
wire untold = last == 1 ? column < 2 : `PASSES.startsPass;
wire [4:0] in_product =
    (running[PRODUCT] && untold) + $countones(`PASSES.quotients_coming) + `PASSES.quotients_count;
wire [4:0] in_quotient = (running[QUOTIENT] && untold) + $countones(`PASSES.reductions_coming) +
    `PASSES.reductions_count;
wire [4:0] in_reduction = running[REDUCTION] + finishing;
wire [4:0] in_flight = in_product + in_quotient + in_reduction;

function automatic [3:0] oldest_slots(input [4:0] count);
  logic [7:0] unwrapped = 8'(~(4'hf << count) & 4'hf) << oldest;
  return unwrapped[3:0] | unwrapped[7:4];
endfunction

`define TERMS_WITH_R(s) { \
    s``_terms_2_a == r || s``_terms_2_b == r, \
    s``_terms_1_a == r || s``_terms_1_b == r, \
    s``_terms_0_a == r || s``_terms_0_b == r}
wire [1:0] gathered = `UNIT.waiting_closed ? `UNIT.waiting_sum_lastTerm + 1 : open_terms;
wire waiting_reads = |(`TERMS_WITH_R(dut.multiplier.waiting_sum) & ~(3'b111 << gathered));
wire running_reads =
    |(`TERMS_WITH_R(dut.multiplier.scheduler.sum) & ~(3'b110 << `PASSES.sum_lastTerm));

always_comb
  if (!reset) begin
    assert ($countones({adder_owes, waiting_owes, slot_owes}) == owed);
    assert (!owed || adder_owes || owed_word == (slot_owes[oldest] ? next_word : 0));

    assert (open_terms == `UNIT.waiting_nextTerm && open_terms < MAX_TERMS);
    assert (!`UNIT.waiting_closed || open_terms == 0 && `UNIT.waiting_sum_lastTerm < MAX_TERMS);
    assert (unread_sums == `UNIT.waiting_closed + running[PRODUCT]);
    assert (needed_for ==
        (waiting_reads ? running[PRODUCT] + 1 : running[PRODUCT] && running_reads));
    if (owed && needed_for != 0)
      assert (waiting_owes || !waiting_reads && running[PRODUCT] && slot_owes[`PASSES.slot]);

    if (`PASSES.active) begin
      assert (scan_in_range && `PASSES.slot == 2'(next_slot[`PASSES.pass_1] - 1));
      assert (!`UNIT.high_topFollows || column == 0);
    end
    assert (next_slot[REDUCTION] == 2'(oldest + in_reduction));
    assert (next_slot[QUOTIENT] == 2'(next_slot[REDUCTION] + in_quotient));
    assert (next_slot[PRODUCT] == 2'(next_slot[QUOTIENT] + in_product));
    assert (`PASSES.io_reading_valid == running[PRODUCT]);
    assert (in_product >= running[PRODUCT] && in_quotient >= running[QUOTIENT]);
    assert (last != 1 || {`PASSES.quotients_coming[1:0], `PASSES.reductions_coming[1:0]} == 0);
    assert (in_flight <= SLOTS && taken == oldest_slots(in_flight));

    assert (words_follow && next_word <= last);
    assert (`UNIT.io_write_valid == results[0].valid);
    assert (!results[0].valid ||
        (`UNIT.io_write_payload_address_register == r) == slot_owes[oldest]);
    for (int k = 0; k < 3; k++) assert (!(stages[k].takes_port && results[k].valid));

    // A product that overwrites the adder's operand issued later, and has taken time to get on.
    if (adder_held_r)
      assert (none_too_soon && ((slot_owes & oldest_slots(in_reduction)) == 0 || age >= 3));
    if (adder_held_r) assert (slot_owes == 0 || age >= 2);
  end
