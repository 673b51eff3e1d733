"""A FuseSoC core file."""

from sextic.ip.block import NOTICE, VERSION, Block


def text(block: Block) -> str:
    return f"""\
CAPI=2:
# {NOTICE}
name: sextic:{block.profile}:{block.bus}:{VERSION}
description: {block.summary}

filesets:
  rtl:
    file_type: verilogSource
    files: [{block.top}.v]
  bench:
    file_type: verilogSource
    files:
      - sextic_registers.vh: {{is_include_file: true}}
      - replay.vh: {{is_include_file: true}}
      - {block.bench}.v
      - pairing.txt: {{file_type: user, copyto: pairing.txt}}

targets:
  default:
    filesets: [rtl]
    toplevel: {block.top}
  lint:
    description: Lint the block with Verilator
    filesets: [rtl]
    toplevel: {block.top}
    flow: lint
    flow_options: {{tool: verilator}}
  sim:
    description: Replay a pairing in Icarus Verilog
    filesets: [rtl, bench]
    toplevel: {block.bench}
    flow: sim
    flow_options: {{tool: icarus}}
  sim_verilator:
    description: Replay a pairing in Verilator
    filesets: [rtl, bench]
    toplevel: {block.bench}
    flow: sim
    flow_options: {{tool: verilator, mode: binary}}
"""
