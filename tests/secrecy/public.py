"""Every name of the headers that takes no secret. Any other needs a row in table.py."""

from sextic.reference import CURVES

_BY_REASON = {
    "constants": [*CURVES, "drand_default", "drand_quicknet"],
    "names and sizes": [
        *("curve_find", "curve_name", "curve_field_bytes", "curve_scalar_bytes", "status_text"),
        *("g1_size", "g2_size", "gt_size", "bls_key_size", "bls_signature_size"),
        *("hash_g1_suite", "hash_g2_suite"),
    ],
    "setting up": [
        *("init", "harden", "fallback_reason", "link_test", "link_fault_text"),
        *("transport_mmio", "transport_spi", "transport_uart"),
        *("zephyr_init", "zephyr_device", "zephyr_transport", "zephyr_link", "zephyr_random"),
        *("sha256_start", "hash_start", "bls_stream_start"),
    ],
    "fixed elements": ["g1_generator", "g2_generator", "g1_identity", "g2_identity", "gt_identity"],
    "variable time by name": [
        *("g1_multi_mul_vartime", "g2_multi_mul_vartime", "gt_multi_pow_vartime"),
        "groth16_verify_vartime",
    ],
    "public keys and parameters": [
        *("bb1_params_load", "bf_params_load", "blmq_params_load", "ps_params_load", "ps_key_load"),
        *("bls_key_decode", "bls_key_encode", "bls_key_prepare", "bls_key_aggregate"),
        *("bls_key_admit", "bls_key_assume_proven"),
        *("groth16_key_load", "groth16_key_load_forgeable", "drand_chain_decode"),
    ],
    "signatures": [
        *("bls_verify", "bls_stream_verify", "bls_verify_possession", "bls_aggregate"),
        *("bls_aggregate_verify", "bls_fast_aggregate_verify"),
        "bls_batch_verify",  # its random weights are worth nothing once it has returned
        *("blmq_verify", "ps_verify", "drand_parse", "drand_verify"),
    ],
}
PUBLIC = {f"sx_{name}" for names in _BY_REASON.values() for name in names}
