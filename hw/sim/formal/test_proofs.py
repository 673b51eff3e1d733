"""Each proof holds, reaches its covers, and fails on a copy of the Verilog with a fault in it."""

import re

import pytest
from prover import HERE, Proof, prove, reach_covers, refute

LARGE = "large/SexticApb3"
CORE = ("SexticCore",)


def sums(cycles, **shape):
    """OPERANDS is the number of registers that the terms draw on."""
    parameters = {"W": 2, "CYCLES": cycles, **shape}
    return Proof("multiplier", "multiplier2", cycles, cycles, parameters, bounded=True)


PROOFS = {
    "apb3": Proof("apb3", LARGE, 3, 6, cut=CORE),
    "ahb_lite": Proof("ahb_lite", "large/SexticAhbLite", 5, 8, cut=CORE),
    "axi4_lite": Proof("axi4_lite", "large/SexticAxi4Lite", 9, 14, cut=CORE),
    "wishbone": Proof("wishbone", "large/SexticWishbone", 3, 6, cut=CORE),
    "misuse": Proof(
        "misuse", LARGE, 3, 15, cut=("SexticFp2Tile", "SexticAccumulator", "SexticRegisterFile")
    ),
    "queue": Proof("queue", LARGE, 2, 10),
    "hazards": Proof("hazards", LARGE, 2, 36, {"LEMMA": 0}),
    "hazards_lemma": Proof("hazards", LARGE, 21, 36, {"LEMMA": 1}),
    "adder": Proof("adder", "narrow32/SexticApb3", 4, 14, {"W": 32}),
    "tile4": Proof("tile", "tile4", 4, 5),
    "interleaved": sums(90, N=2, TERMS=1, BY_FP=1, SUMS=5, OPERANDS=4),
    "product": sums(40, N=2, TERMS=1, BY_FP=0, SUMS=1, OPERANDS=2),
    "two_terms": sums(50, N=2, TERMS=2, BY_FP=0, SUMS=1, OPERANDS=2),
    "three_terms": sums(65, N=3, TERMS=3, BY_FP=0, SUMS=1, OPERANDS=1),
}
QUICK = {"apb3", "ahb_lite", "axi4_lite", "wishbone", "misuse", "queue", "hazards"}


def wire(name, value):
    """The edit that gives a wire another value."""
    return rf"assign {name} = .*;", f"assign {name} = {value};"


# The proof, the assertion that must catch the fault, and the edit that plants it.
FAULTS = [
    ("apb3", "acts_once", wire("accelerator_io_bus_request_valid", "PSEL")),
    ("apb3", "right_response", wire("PSLVERR", "0")),
    ("ahb_lite", "error_takes_two_cycles", wire("HRESP", "accelerator_io_bus_unmapped")),
    ("ahb_lite", "right_response", wire("HREADYOUT", "!accelerator_io_bus_unmapped")),
    ("ahb_lite", "never_hangs", (r"(assign HREADYOUT =)", r"\1 !HRESP &&")),
    ("axi4_lite", "holds_its_response", (r"if\(s_axi_rready\)", "if(1)")),
    ("axi4_lite", "never_hangs", wire("writeWaits", "s_axi_awvalid && s_axi_wvalid")),
    ("wishbone", "acts_once", wire("accelerator_io_bus_request_valid", "asked")),
    ("wishbone", "answers_only_when_asked", wire("wb_ack_o", "answers")),
    ("wishbone", "right_response", (r"\(&wb_sel_i\)", "(|wb_sel_i)")),
    ("misuse", "names_the_cause", wire("field_refused", "0")),
    ("misuse", "names_the_cause", (r" \|\| b_outOfRange", "")),
    ("misuse", "halts", (r"\(halted \|\| fails\)", "fails")),
    ("misuse", "reports_a_reset", (r"interruption_seen <= \(busy", "interruption_seen <= (!busy")),
    ("misuse", "names_the_cause", wire("io_refuted", "io_claim_valid && !enabled")),
    (
        "misuse",
        "sums_the_traffic",
        (r"\(io_restart_valid \|\| io_claim_valid\)", "io_restart_valid"),
    ),
    ("misuse", "vouches_for_no_error", (r"(checks_io_enabled) && \(! halted\)", r"\1")),
    ("misuse", "renews_the_ticket", (r"(serial_steps <= .*) \|\| io_claim_valid", r"\1")),
    ("queue", "in_order", (r"if\(logic_pop_sync_readPort_cmd_valid\)", "if(1)")),
    ("queue", "takes_unless_full", (r"\^ 10'h200\) == 10'h0", "^ 10'h004) == 10'h0")),
    ("hazards", "read_after_write", wire("conflict", "adder_io_hazard_conflict")),
    ("hazards", "write_after_multiplier_read", wire("overtakesRead", "0")),
    ("hazards", "flag_in_order", wire("io_ownsFlag", "0")),
    ("hazards", "input_in_order", wire("io_ownsInput", "0")),
    ("hazards", "one_writer", wire("io_reservesWrite", "0")),
    ("hazards", "write_after_adder_read", (r"\(io_hazard_instruction_d == read_stored\)", "1'b0")),
    ("hazards_lemma", "adder_finishes", wire("io_reservesWrite", "io_busy")),
    ("adder", "right_sum", (r"(savedCarry <= lanes_1_majority)\[31\]", r"\1[30]")),
    ("adder", "right_sum", (r"\(adding_valid && adding_payload_endsWord\)", "1")),
    ("tile4", "multiplies", (r"io_y\[5 : 3\]", "{1'b0, io_y[4 : 3]}")),
    (
        "interleaved",
        "imaginary_part",
        (r"lanes_1_negative\[selecting_payload_slot\]", "lanes_1_negative[0]"),
    ),
    ("product", "real_part", (r"lanes_0_noBorrow <= \(.*;", "lanes_0_noBorrow <= 1;")),
]
DEEP = {"one_writer", "write_after_adder_read", "vouches_for_no_error", "renews_the_ticket"}


def planted(name, edit):
    design, edits = re.subn(*edit, PROOFS[name].verilog())
    assert edits, f"the Verilog has changed, and {edit} needs planting elsewhere"
    return design


def slow_unless(quick):
    return [] if quick else [pytest.mark.slow]


@pytest.mark.parametrize("name", [pytest.param(x, marks=slow_unless(x in QUICK)) for x in PROOFS])
def test_it_holds(name):
    prove(PROOFS[name])


@pytest.mark.parametrize(
    "name", [pytest.param(x, marks=slow_unless(x in QUICK - {"hazards"})) for x in PROOFS]
)
def test_it_is_not_vacuous(name):
    written = re.findall(r"(\w+) :\s+cover", (HERE / f"{PROOFS[name].top}.sv").read_text())
    reached = reach_covers(PROOFS[name])
    assert reached and reached <= set(written)


@pytest.mark.parametrize(
    ("name", "label", "edit"),
    [
        pytest.param(
            name,
            label,
            edit,
            id=f"{name}-{label}",
            marks=slow_unless(name in QUICK and label not in DEEP),
        )
        for name, label, edit in FAULTS
    ],
)
def test_it_catches_a_fault(name, label, edit):
    refute(PROOFS[name], planted(name, edit), label)


def test_each_fault_in_the_real_designs_can_still_be_planted():
    for name, _, edit in FAULTS:
        if "/" in PROOFS[name].design:
            planted(name, edit)
