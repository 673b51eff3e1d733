// Whatever the bus does to `large`: each misuse sets its own error bit and no other, an error stops
// all writing, and CONTROL.RESET leaves it empty and idle. Only the arithmetic is cut out.
// TICKET is new after each checked reset and each check, and zero once any check has failed.
module misuse
  import spec::*;
(
    input clk, reset,
    input PSEL, PENABLE, PWRITE,
    input [11:0] PADDR,
    input [31:0] PWDATA
);
  localparam REGISTERS = 128, PROGRAM = 4096, DEPTH = 512, MAX_WORDS = 5, MAX_TERMS = 3;

  wire started;
  wire [31:0] PRDATA;
  power_on power_on (.*);
  SexticApb3 dut (.*, .PREADY(), .PSLVERR(), .irq());

  `define DUT dut.accelerator
  `define CORE dut.accelerator.core
  `define SEQUENCER dut.accelerator.core.sequencer
  `define DECODER dut.accelerator.core.decoder
  `define ADDER dut.accelerator.core.datapath.adder

  wire [11:0] address = PADDR;
  wire [31:0] data = PWDATA;
  wire write = PSEL && !PENABLE && PWRITE;
  wire read = PSEL && !PENABLE && !PWRITE;
  wire restarts = write && address == REG_CONTROL && data[0];
  wire running = !`DUT.coreReset;

  // The words that reach the sequencer and the decoder.
  wire [31:0] queued = `SEQUENCER.scripts_command_payload;
  wire [31:0] command = `SEQUENCER.routines_command_payload, word = `DECODER.io_words_payload_word;
  wire runs = running && `SEQUENCER.scripts_command_valid && queued[31:27] == OP_RUN;
  wire calls = running && `SEQUENCER.routines_command_valid && command[31:27] == OP_CALL;
  wire decodes = running && `DECODER.io_words_valid;
  wire [4:0] op = word[31:27];
  wire [3:0][8:0] bases = {`DECODER.bases_2, `DECODER.bases_1, `DECODER.bases_0, 9'd0};

  function automatic outside(input [8:0] operand);
    return bases[operand[8:7]] + operand[6:0] >= REGISTERS;
  endfunction

  function automatic breaks_sum(input [1:0] terms, input [4:0] op);
    return op == OP_MAC ? terms >= MAX_TERMS - 1 : terms != 0 && !for_multiplier(op);
  endfunction

  function automatic [1:0] terms_after(input [1:0] terms, input happens, input [4:0] op);
    return !happens ? terms : op == OP_MAC ? terms + 1 : 0;
  endfunction

  wire illegal = !assigned(op) || op == OP_CALL || op == OP_RUN ||
      op == OP_BIND && `DECODER.io_words_payload_fromProgram;
  wire configures =
      write && (address == REG_WORDS || address == REG_MODULUS || address == REG_INVERSE);

  logic checked;
  logic [31:0] sum;
  wire claims = write && address == REG_CHECK;
  wire [31:0] stepped = sum << 1 ^ {{SUM_SHIFT{sum[31]}}, sum[31:SUM_SHIFT]};
  wire [31:0] claim = sum ^ `DUT.token ^ `DUT.datapath ^ `DUT.memory ^ `DUT.timing;
  always_ff @(posedge clk) begin
    if (write && summed(address) && writable(address)) sum <= stepped ^ data ^ address;
    if (read && address == REG_OUTPUT) sum <= stepped ^ `CORE.io_output_payload;
    if (reset || restarts || claims) sum <= 0;
    if (reset || restarts) checked <= !reset && data[1];
  end

  logic [31:0] causes;
  always_comb begin
    causes = 0;
    causes[ILLEGAL_INSTRUCTION] = decodes && illegal;
    causes[REGISTER_RANGE] = decodes &&
        (has_d(op) && outside(word[26:18]) || has_a(op) && outside(word[17:9]) ||
            has_b(op) && outside(word[8:0]));
    causes[PROGRAM_RANGE] = calls && command[26:15] + command[14:6] >= PROGRAM ||
        runs && queued[26:15] + queued[14:6] >= PROGRAM ||
        write && address == REG_PROGRAM_ADDRESS && data >= PROGRAM ||
        write && address == REG_PROGRAM_DATA && `DUT.program_address >= PROGRAM;
    causes[BAD_SUM] = decodes && !illegal && breaks_sum(`DECODER.openTerms, op);
    causes[QUEUE_OVERFLOW] = running && write && address == REG_COMMAND && `CORE.io_queueFree == 0;
    causes[INPUT_OVERFLOW] = running && write && address == REG_INPUT && `CORE.io_inputFree == 0;
    causes[OUTPUT_UNDERFLOW] = read && address == REG_OUTPUT && !(running && `CORE.io_output_valid);
    causes[CONFIG_WHILE_BUSY] = configures && `DUT.busy;
    causes[BAD_LENGTH] = configures && !`DUT.busy &&
        (address == REG_WORDS ? data < 2 || data > MAX_WORDS :
         address == REG_MODULUS ? `DUT.field_modulus.full : `DUT.field_inverse.full);
    causes[UNMAPPED_ACCESS] = write && !writable(address) || read && !readable(address);
    causes[BAD_CHECK] = claims && (!checked || `DUT.busy || data != claim);
    causes[BAD_PARITY] = running && checked && `DUT.damaged;
  end

  logic halted, was_stopped, was_reset, was_restarted, was_busy, ever_halted;
  logic [31:0] errors;
  logic [1:0] issued_terms;
  wire offered = `DECODER.io_instructions_valid;
  wire [4:0] next_op = `DECODER.io_instructions_payload_op_code;
  always_ff @(posedge clk) begin
    errors <= errors & ~(write && address == REG_ERRORS ? data : 0) | causes;
    halted <= halted || causes != 0;
    if (reset || restarts) {errors, halted} <= 0;
    was_stopped <= started && !running;
    was_reset <= reset;
    was_restarted <= restarts;
    ever_halted <= !reset && (ever_halted || halted);
    was_busy <= (reset || restarts) && `DUT.busy && started && !was_reset;
    issued_terms <= running ?
        terms_after(issued_terms, offered && `DECODER.io_instructions_ready, next_op) : 0;
  end

  wire [31:0] ticket = `DUT.checks.io_ticket;
  logic [31:0] last_ticket;
  logic [1:0] renewals;
  logic was_begun, refuses_ticket, has_run = 0;
  always_ff @(posedge clk) begin
    last_ticket <= ticket;
    renewals <= {renewals[0], claims || restarts && data[1]};
    was_begun <= `DUT.checks.serial_begun;
    refuses_ticket <= read && address == REG_TICKET && (halted || !checked);
    has_run <= started;
  end

  // An instruction that has passed the decoder, and waits in its skid buffer.
  wire skidded = !`DECODER.decoded_rValidN;
  wire [4:0] skidded_op = `DECODER.decoded_rData_op_code;
  wire [1:0] terms_at_skid = terms_after(issued_terms, offered, next_op);
  wire [1:0] stores_in_adder = 2'(`ADDER.selecting_valid && `ADDER.selecting_payload_stores) +
      2'(`ADDER.adding_valid && `ADDER.adding_payload_stores) +
      2'(`CORE.datapath.io_output_valid);

  always_comb
    if (started) begin
      names_the_cause : assert ((`DUT.errors & ~(1 << INTERRUPTED)) == errors);
      reports_a_reset : assert (!was_busy || `DUT.errors[INTERRUPTED]);
      assert (`DUT.interruption_everReset);
      halts : assert (`DUT.halted == halted && (!halted || !running && !`DUT.busy));
      recovers : assert (halted || running || was_reset || was_restarted);
      sums_the_traffic : assert (`DUT.checks.sum == sum && `DUT.checks.enabled == checked);
      assert (`DUT.checks.serial_steps == renewals[0]);
      if (has_run) begin
        vouches_for_no_error : assert (!refuses_ticket || PRDATA == 0);
        renews_the_ticket :
        assert (renewals[1] ? ticket == last_ticket + TICKET_STEP :
            !was_begun || ticket == last_ticket);
      end
      if (was_stopped) begin
        stops_writing :
        assert (!`CORE.datapath.adder_io_write_valid && !`CORE.datapath.multiplier_io_write_valid);
        is_empty :
        assert (!`CORE.io_busy && `CORE.io_queueFree == DEPTH && `CORE.io_inputFree == DEPTH &&
            `CORE.io_outputCount == 0);
      end
      if (running) begin
        issues_no_bad_sum : assert (!offered || !breaks_sum(issued_terms, next_op));
        output_has_room : assert (!`CORE.output_1.io_push_valid || `CORE.output_1.io_push_ready);
        assert (12'(`CORE.room) + `CORE.io_outputCount + stores_in_adder == DEPTH);
        assert (`CORE.output_1.logic_ptr_pop ==
            10'(`CORE.output_1.logic_ptr_popOnIo + `CORE.io_output_valid));
        assert (!`CORE.io_output_valid || `CORE.io_outputCount != 0);
        assert (!`SEQUENCER.scripts_command_valid || `SEQUENCER.scripts_expands == runs);
        assert (!`SEQUENCER.routines_command_valid || `SEQUENCER.routines_expands == calls);
        assert (!`ADDER.read_holding ||
            `ADDER.read_heldStores == (`ADDER.read_held_op_code == OP_STORE) &&
            `ADDER.read_heldLoads == (`ADDER.read_held_op_code == OP_LOAD));
        assert (!skidded || offered && !breaks_sum(terms_at_skid, skidded_op));
        assert (`DECODER.openTerms == terms_after(terms_at_skid, skidded, skidded_op) &&
            issued_terms < MAX_TERMS);
        assert (!`DECODER.wipeEnded || decodes && op == OP_WIPE && `DECODER.openTerms == 0);
      end

      illegal_instruction : cover (errors[ILLEGAL_INSTRUCTION]);
      register_out_of_range : cover (errors[REGISTER_RANGE]);
      call_out_of_range : cover (calls && causes[PROGRAM_RANGE]);
      script_out_of_range : cover (runs && causes[PROGRAM_RANGE]);
      bad_sum : cover (errors[BAD_SUM]);
      access_while_busy : cover (errors[CONFIG_WHILE_BUSY]);
      wrong_check : cover (errors[BAD_CHECK] && checked);
      right_check : cover (claims && sum != 0 && causes == 0);
      reset_while_busy : cover (was_busy);
      runs_again : cover (ever_halted && `DUT.busy);
    end
endmodule
