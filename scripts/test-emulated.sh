#!/usr/bin/env bash
# Runs the Rust tests on emulated CPUs: AVX2 without AVX-512, x86-64 without AVX, and Arm with NEON.
# Arguments go to `cargo test`.
#
# Needs an x86-64 Linux with Debian's qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross,
# and Rust's aarch64-unknown-linux-gnu target. If another toolchain has that target, name its
# directory of programs in ARM_RUST_BIN.
set -euo pipefail
cd "$(dirname "$0")/.."

for cpu in Haswell qemu64; do
  printf '\n== x86-64: %s\n' "$cpu"
  CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER="qemu-x86_64 -cpu $cpu,check=off" \
    cargo test --locked --tests "$@"
done

printf '\n== aarch64\n'
PATH="${ARM_RUST_BIN:+$ARM_RUST_BIN:}$PATH" \
  CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
  CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu" \
  cargo test --locked --tests --target aarch64-unknown-linux-gnu --target-dir target/arm "$@"
