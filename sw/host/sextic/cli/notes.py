"""What each command's --help says below its summary: its files, its limits and its JSON."""

_LISTS = """\
A list has at most 4,096 entries. On m33 and accel it must also fit the modelled
chip's RAM. The file may have "proofs" of possession, which are always checked."""

_NEW_FILES = """\
No file is overwritten, and each appears whole or not at all. Secrets get mode
0600. A file has no name until it is complete, so a killed command leaves
nothing behind. Where the file system lacks Linux's O_TMPFILE, the finished
file is copied through sextic-*.partial."""

_IDENTITIES = """\
An identity is case-sensitive text of up to 1,024 bytes, as UTF-8 in NFC. White
space at its ends, control characters and invisible ones are refused. `setup`
chooses the curve, and the other actions take it from their key file.

Files of any size are streamed, except that accel and --port hold a message in
memory. This machine hashes and encrypts them, so "cycles" counts the pairing
scheme alone. Swapped files, and a wrong curve or scheme, give exit status 2."""

NOTES = {
    "compare": """\
Every answer must equal that of the reference model. With --link spi, only that
link is run, and the JSON calls it "accel".

JSON: {"curve", "agree", "m33", "accel", "accel_spi"}. Each of the last three
has the pairing's "cycles" and "stack_bytes", the "setup_cycles" of sx_init, and
the "validation_cycles" of decoding and checking both points.""",
    "pair": """\
An element of Fp2 is x0 + x1*i. A coordinate of G2 has four parts on the KSS-16
curves and three on kss18_508, with the lowest power of i first. Infinity is
null. It pairs to 1, as does an empty list. Other keys are ignored.

A point is refused if it is out of range, off the curve or outside its group.
If swapped halves or another --curve would fit, the message says so. On m33 and
accel, some hundreds of pairs fit the modelled chip's RAM. The points count as
public, so they may cross a link.

The KSS curves have no --kind. With --kind or --exact, the cycles are those of
two calls: the Miller loop and the final exponentiation.

JSON: {"curve", "gt", "cycles", "figure"}, with "gt" in the raw order.""",
    "mul": """\
Points are read and checked as for `pair`, and "gt" is as `pair` prints it. A
list must keep to one group, and may not be empty. Any scalar is reduced modulo
r, a negative one too. The work takes constant time, but the operands count as
public, so they may cross a link.

JSON: {"curve", "g1" or "g2" or "gt", "cycles", "figure"}.""",
    "convert": """\
The same bytes can be a valid point in two formats or on two curves, so neither
is guessed. The default curve, bn254n, is mcl's BN254. arkworks' BN254 and mcl's
BN_SNARK1 are alt_bn128. An element that fails any check is bad input.

JSON: {"curve", "hex", "cycles"}. The cycles cover decoding and encoding.""",
    "hash": """\
The tag may not be empty, and --size is at most 8,160. A point is printed
compressed.

JSON: {"curve"} with "compressed" and "g1" or "g2", or "scalar", or "bytes".""",
    "bls": """\
Keys, signatures and proofs are hexadecimal, with or without 0x. A point may be
compressed or not. @FILE reads one that is bare, or as --json printed it, which
also gives its curve, scheme and form. A public key may also be in the Internet
Computer's DER, of up to 4,096 bytes, and then the default scheme is basic.

A key or signature of the right size that is not valid gives exit status 1, and
the answer says what was assumed. The status is 2 for a wrong size, impossible
flag bits, swapped inputs, another curve, or swapped halves of Fp2.

JSON: {"curve", "scheme", "form"} with a "public_key", "signature" or "proof".
A verifier gives "valid" and "tag" instead, and a "reason" if it refuses.""",
    "bls keygen": """\
The key's file is not encrypted. It gets mode 0600, and never replaces another.

A seed is not a mnemonic. Its default salt is that of the draft's version 4 and
of EIP-2333, which is hashed first. A path is m and up to 64 indices below 2^32.
Every level is hardened, so none has a '. With Chia's salt, --path gives its
hardened keys. Its unhardened ones are not supported.""",
    "bls import": """\
The new key file is not encrypted.

A keystore may use scrypt or PBKDF2. It names no scheme, so pop is assumed. Its
password is normalised to NFKD without control codes, so line endings do not
count, but spaces do. The password's file may have 4,096 bytes. A wrong password
gives exit status 2, and so does a cost above these limits, before any work:

  scrypt's memory, 128 n r              1 GB
  scrypt's n r p, or PBKDF2's rounds    2^24
  scrypt's r p                          1,024
  dklen, and the salt                   128 and 1,024 bytes

A Filecoin key is 32 little-endian bytes in hexadecimal, or Lotus's export.""",
    "bls keystore": """\
It uses scrypt with n = 2^18, r = 8 and p = 1, which takes 256 MB of memory.""",
    "bls verify-deposits": """\
A file may list 16,384 deposits. One is valid if its signature holds for the root
of its key, credentials, amount and fork version, and any roots that it states
are the computed ones. On mainnet, sepolia, hoodi, gnosis and chiado, the fork
version must be the network's first. Amounts and credentials are not judged.

JSON: it adds "deposits", with "valid" and "signing_root" for each.""",
    "bls split": """\
It writes up to 1,024 shares, all or none, and leaves the key's own file in
place. With --json it prints the commitments, which you should publish.""",
    "bls sign-share": """\
The JSON carries the message, which may have at most 4 MB. Another dealer's share
needs only "index", from 1 to 2^32 - 1, "secret_key" and "commitments".""",
    "bls combine": """\
The files must agree on all but their partials. Each has this form:

  {"threshold": 2, "public_key": "0x...", "message": "0x...",
   "commitments": ["0x...", "0x..."],
   "partials": [{"index": 1, "public_key": "0x...", "signature": "0x..."}]}

"commitments" and a partial's "public_key" are optional, as are "curve",
"scheme", "form" and "tag". Without commitments, a partial is checked only
against the key that it states. A false key is then found only if it is the one
false key among the first t + 1, for a threshold t of at most 64.

Each wrong partial is named. If too few are right, the exit status is 1. It is 2
if too few are given, one has a wrong size, or an index is repeated or 0.

JSON: "bad_indices" lists the wrong ones, and "bad_index" is the first. "cycles"
counts the interpolation, and "check_cycles" the rest.""",
    "bls export": """\
The file holds up to 4,096 keys, which may be compressed, uncompressed or DER.
Messages count them from 1, and C from 0. With --name committee, it defines:

  committee_keys[i]       a const sx_bls_key, for any function of sextic/bls.h
  committee_table         an sx_bls_table of them, for the scheme pop alone
  COMMITTEE_CURVE         the curve to give sx_init
  COMMITTEE_SUITE         the suite
  COMMITTEE_KEY_COUNT     the number of keys
  COMMITTEE_MASK_BYTES    the size of a mask

A header with a --tag needs SX_WITH_BLS_TAGS. --lines takes up to 16 keys.

JSON: {"curve", "scheme", "form", "tag", "key_count", "proven", "header"}.""",
    "bls aggregate-verify": _LISTS,
    "bls fast-aggregate-verify": _LISTS,
    "bls batch-verify": _LISTS,
    "drand verify": """\
A beacon of the retired fastnet has quicknet's size, and needs --chain fastnet.
If either chain were accepted, one round could have two values.

A "randomness" in the beacon must be the hash of its signature. A "hash" or
"chain_hash" in the info must be that of the key, the period, the genesis time
and seed, and the chain's name. It does not cover the scheme.

JSON: {"curve", "valid", "chain", "scheme", "tag", "round", "randomness"}.""",
    "drand encrypt": """\
It prints when the file will open, and warns if that time is past. quicknet has
had a round every 3 seconds since 15:09:27 UTC on 23 August 2023. Another chain
must be unchained and on bls12_381, and its --info must state its hash.

JSON: {"curve", "chain", "round", "bytes_written"}.""",
    "drand decrypt": f"""\
The file may be binary or armoured, and its header may have 1 MB. The stanzas of
other recipients are ignored. A false beacon, or a file that was altered, gives
exit status 1. A beacon of another round or size gives 2, and so does a header
or armour that is malformed or cut short.

{_NEW_FILES}

JSON: as for `encrypt`.""",
    "groth16 verify": """\
No binary file names its tool or curve, so each layout is tried and every point
is checked. If none fits, the nearest are listed with the field that failed.

  snarkjs     its JSON, or rapidsnark's. vk_alphabeta_12 is ignored. The text of
              `zkey export soliditycalldata` replaces the inputs and the proof
  gnark       WriteTo, WriteRawTo, Go's JSON, or a proof from MarshalSolidity.
              The inputs are a witness from WriteTo, whose secret values are
              ignored, or a public one from ToJSON, whose keys must keep their
              order. A negative number there is one just below the modulus
  arkworks    version 0.5, compressed or not, with the inputs as a Vec. Of a
              PreparedVerifyingKey, only the plain key is used
  bellman     VerifyingKey::write and Proof::write, on bls12_381

A JSON list of inputs goes with every format. A proof with a point at infinity
is not valid. These are bad input: a public input that is negative or r or more,
a point that fails a check, alpha, beta, gamma or delta at infinity, and over
65,536 inputs or 16 commitments. On m33 and accel the key must fit the modelled
RAM, and the cycles assume stored lines.

JSON: {"curve", "valid", "cycles", "stored_lines_bytes"}.""",
    "groth16 export": """\
With --name door, the header defines DOOR_CURVE, DOOR_FORMAT, DOOR_INPUT_COUNT
and the bytes door_key, and with a proof also door_inputs and door_proof.

door_prepared is the key as const data, which needs no loading, and
door_prepared_without_lines suits an accelerator or a small flash. With
--allow-forgeable-key, "prepared" becomes "prepared_forgeable" in both names.
A key with gnark's commitments also gets door_commitment_key, and
DOOR_BASE_COUNT, which counts its inputs and commitments.

JSON: {"version", "curve", "input_count", "key", "inputs", "proof"}.""",
    "kzg verify": """\
The commitment and the proof are compressed points of G1, and may be at infinity.
z and y have 32 big-endian bytes, and must be below r. All are hexadecimal. A
list has up to 4,096 openings, and the first that does not hold is named.

--setup also takes c-kzg's trusted_setup.txt, or JSON with "g2_monomial".

JSON: {"curve", "valid", "cycles"}, with a "reason" if it is not valid.""",
    "bbs": """\
A signature's file has "public_key", "messages" and "signature". A proof's has
"public_key", "disclosed_indexes", "disclosed_messages" and "proof". They may
also have "ciphersuite", "header" and "presentation_header". Bytes are
hexadecimal. Other users of a machine can see arguments, so give `sign` any
hidden messages in a file. A signature's new file gets mode 0600.

The exit status is 1 if it does not verify, a point is the identity or outside
its group, or a scalar is zero or too large. It is 2 for a wrong size or
encoding, another ciphersuite, over 4,096 messages, or bad indexes.

JSON: the file that an action makes, {"curve", "public_key"}, or
{"curve", "valid"} with a "reason" if it is not valid.""",
    "ibe": f"""\
{_IDENTITIES}

{_NEW_FILES} `decrypt` cannot print to standard
output, as a later chunk might fail. A file that was altered, or is for another
key, gives exit status 1.

JSON: {{"curve", "identity", "cycles", ...}}.""",
    "ibs": f"""\
{_IDENTITIES}

{_NEW_FILES}

JSON: {{"curve", "signature" or "valid", "cycles", ...}}.""",
    "bench": """\
A row times one C call, from its arguments to its result in memory. On native it
is the best of 15 runs. The accelerator stores an operation's routines on first
use, so its rows are second runs, and "set-up: first use" is the most that a
first run added. The field rows come from a build with sw/firmware/bench/field.

With --port, the field rows are left out. So are rows on secrets, rows that the
firmware lacks, and rows that do not fit its workspace. They are named below the
table, and with --op each is an error. A row that did without its stored lines
has a "note".

JSON: a list of {"curve", "op", "backend", "cycles", "seconds", "figure", ...}.
The accelerator's rows add "first_use_cycles" and "cold_seconds", the time from
boot. Over SPI they add "secrets_on_cpu". With --algorithms, a row has "section"
and "fits", and its "cycles" are null if it does not fit.""",
    "profile": """\
A function's cycles include its cache misses and bus stalls, and exclude its
callees. Assembly needs `.type NAME, %function` to be listed. On accel, it also
shows the multiplier's use and the causes of stalls.

An --elf may have any linker script, with up to 4 MB of code in 8 places. Its
memory is its sections, and the RAM below the stack pointer of any vector table.
The stack is the model's own, of 1 MB, and the FPU is on. Code runs from RAM if
it is copied from elsewhere, or lies from 0x20000000 to 0x3FFFFFFF. The
processor's own registers are plain memory, so its timers stand still. In the
flame graph, a call that is inlined or over 64 deep counts for its caller.

JSON: {"curve", "op", "cycles", "functions", "multiplier_cycles",
"issue_stage"}, or with --elf {"function", "result", "cycles", "figure",
"stack_bytes", "functions"}.""",
    "check-board": """\
A step is passed, measured, failed, not applicable, or not run because of an
earlier failure. The exit status is 0 if none failed, and otherwise 3, or 1 if
the only failure was a wrong result that the board did not notice. After Ctrl-C,
the report has the steps so far. If nothing answers, there is no report.

JSON: {"version", "port", "passed", "clock_hz", "link", "cpuid", "steps"}, with
null for what the board lacks. "link" is spi, mmio, uart or none. A step is
{"name", "engine", "curve", "status", "detail", "figures"}, and a figure is
{"name", "label", "measured", "modelled"}, in cycles.""",
    "curves": """\
JSON: a list of {"name", "family", "u", "p", "r", "g1", "g2", ...}.""",
    "doctor": """\
The exit status is 3 if any is missing.

JSON: {"ready", "missing", "sources", "builds"}.""",
}
