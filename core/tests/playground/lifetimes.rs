//! The lifetimes and leaks of the buffer map.

use backview::playground::page::{Fate, Lifetime};

use super::*;

const PROGRAM: &str = "
func.func @f(%in: memref<2xf32>, %p: i1) -> memref<2xf32> {
  %temporary = memref.alloc() : memref<2xf32>
  %stack = memref.alloca() : memref<2xf32>
  %result = memref.alloc() : memref<2xf32>
  memref.copy %in, %temporary : memref<2xf32> to memref<2xf32>
  memref.copy %temporary, %stack : memref<2xf32> to memref<2xf32>
  %either = scf.if %p -> memref<2xf32> {
    %sometimes = memref.alloc() : memref<2xf32>
    memref.copy %stack, %sometimes : memref<2xf32> to memref<2xf32>
    scf.yield %sometimes : memref<2xf32>
  } else {
    scf.yield %in : memref<2xf32>
  }
  memref.copy %either, %result : memref<2xf32> to memref<2xf32>
  return %result : memref<2xf32>
}";

fn lifetimes(pipeline: &str) -> Vec<Lifetime> {
    let map = run(PROGRAM, pipeline).buffer_map(Selection::Pipeline, ViewSettings::default(), None).unwrap();
    map.buffers.into_iter().filter_map(|buffer| buffer.lifetime).collect()
}

#[test]
fn deallocation_ends_the_leaks() {
    let fates = |pipeline| lifetimes(pipeline).iter().map(|it| it.fate).collect::<Vec<_>>();
    assert_eq!(fates("cse"), [Fate::Leaked, Fate::Stack, Fate::Returned, Fate::Leaked]);
    assert_eq!(fates("buffer-deallocation-pipeline"), [Fate::Freed, Fate::Stack, Fate::Returned, Fate::FreedSometimes]);
}

#[test]
fn a_lifetime_runs_from_the_allocation_to_the_free() {
    let Lifetime { from, last_use, to, length, .. } = lifetimes("cse")[0];
    assert_eq!((from, last_use, to, length), (0, 4, 12, 12));
    let freed = &lifetimes("buffer-deallocation-pipeline")[0];
    assert!(freed.last_use < freed.to && freed.to < freed.length && freed.freed_by.len() == 1, "{freed:?}");
}
