// What the benches share: the clock, the reset, and the replay of pairing.txt. It prints PASS, or
// stops with $fatal. Each bench adds a task `transfer`, which starts and ends on a falling edge.
//
// A step is a letter, a register's offset and a word:
//   w  write the word
//   r  read, and expect the word
//   s  poll STATUS until the accelerator has come at least as far as the word says
//   t  read TICKET, and expect it to have grown by the word since the first such step
//   e  the end
`include "sextic_registers.vh"

localparam PATIENCE = 1000000;  // cycles for one step

reg clk = 0, reset = 1;
wire irq;
always #5 clk = !clk;

integer file, step = 0, cycles = 0, step_began = 0;
reg [7:0] kind = 0;
reg [8*120-1:0] comment;
reg [11:0] offset;
reg [31:0] word, answer, first_ticket = 0;
reg refused;

always @(posedge clk) begin
  cycles <= cycles + 1;
  if (cycles - step_began > PATIENCE) $fatal(1, "FAIL: step %0d does not end", step);
end

task read_step;
  begin
    kind = "#";
    while (kind == "#") begin
      if ($fscanf(file, " %c", kind) != 1) $fatal(1, "FAIL: pairing.txt ends too soon");
      if (kind == "#") if ($fgets(comment, file) == 0) kind = 0;
    end
    step = step + 1;
    step_began = cycles;
    if ($fscanf(file, "%h %h", offset, word) != 2) $fatal(1, "FAIL: step %0d is malformed", step);
  end
endtask

task access(input write);
  begin
    transfer(write, offset, word, answer, refused);
    if (refused !== 0) $fatal(1, "FAIL: step %0d got an error response", step);
    if (!write && ^answer === 1'bx) $fatal(1, "FAIL: step %0d read %h at %h", step, answer, offset);
  end
endtask

task require(input [31:0] wanted);
  if (answer != wanted)
    $fatal(1, "FAIL: step %0d read %h at %h, not %h", step, answer, offset, wanted);
endtask

function has_reached(input [31:0] field);
  has_reached = (answer & field) >= (word & field);
endfunction

// With no access but these reads, the counts only grow and BUSY only falls.
task await_status;
  reg done;
  begin
    done = 0;
    while (!done) begin
      access(0);
      if (|(answer & SX_STATUS_ERROR)) begin
        transfer(0, SX_REG_ERRORS, 0, answer, refused);
        $fatal(1, "FAIL: the accelerator halted before step %0d, with ERRORS = %h", step, answer);
      end
      done = has_reached(SX_STATUS_QUEUE_FREE) && has_reached(SX_STATUS_INPUT_FREE) &&
          has_reached(SX_STATUS_OUTPUT_COUNT) && !(|(answer & ~word & SX_STATUS_BUSY));
      if (!done && !(|(answer & SX_STATUS_BUSY)))
        $fatal(1, "FAIL: step %0d found it idle with STATUS = %h, not %h", step, answer, word);
    end
  end
endtask

initial begin
  file = $fopen("pairing.txt", "r");
  if (file == 0) $fatal(1, "FAIL: cannot open pairing.txt. Run the bench in its folder");
  repeat (3) @(posedge clk);
  @(negedge clk) reset = 0;
  read_step;
  while (kind != "e") begin
    case (kind)
      "w": access(1);
      "r": begin
        access(0);
        require(word);
      end
      "s": await_status;
      "t": begin
        access(0);
        if (first_ticket == 0) first_ticket = {answer[31:2], 2'b01};
        require(first_ticket + word);
      end
      default: $fatal(1, "FAIL: step %0d is malformed", step);
    endcase
    read_step;
  end
  $display("PASS: %0d steps in %0d cycles", step - 1, cycles);
  $finish;
end
