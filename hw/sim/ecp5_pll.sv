// Stands in for the ECP5's PLL in a simulation, whose oscillator already runs at the system's rate.
`verilator_config
lint_off -file "*"
`verilog

module EHXPLLL #(
    parameter FEEDBK_PATH = "", CLKI_DIV = 1, CLKFB_DIV = 1,
    parameter CLKOP_ENABLE = "", CLKOP_DIV = 1, CLKOP_FPHASE = 0, CLKOP_CPHASE = 0,
    parameter CLKOS_ENABLE = "", CLKOS_DIV = 1, CLKOS_FPHASE = 0, CLKOS_CPHASE = 0
) (
    input CLKI, RST, STDBY,
    output CLKOP, CLKOS, LOCK
);
  assign CLKOP = CLKI;
  assign CLKOS = 0;
  assign LOCK = 1;
endmodule
