//! The prover against the interpreter, and the rewrites of `arith` against the prover.

mod circuits;
mod exhaustive;
mod rewrites;

/// How many times the usual number of random cases a test tries. `PROVER_SCALE=50` makes a long run.
fn scale() -> u64 {
    std::env::var("PROVER_SCALE").map_or(1, |scale| scale.parse().unwrap())
}
