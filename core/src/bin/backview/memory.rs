//! The command's allocator. Where the system gives no more memory, the run ends with an error and not with an abort.

#![expect(unsafe_code, reason = "stable Rust has no other way to hear of an allocation that fails")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

use crate::status::Status;

const OUT_OF_MEMORY: &str =
    "backview: error: out of memory: the input is too large for the memory that the system gives this process\n";

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;

struct Reporting;

// SAFETY: each method hands its arguments to the same method of the system's allocator, and gives what that gives.
unsafe impl GlobalAlloc for Reporting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        or_exit(unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

/// Nothing here allocates. The output is written last and from one buffer, so no file is left half written.
#[inline]
fn or_exit(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        _ = io::stderr().write_all(OUT_OF_MEMORY.as_bytes());
        std::process::exit(Status::Failed as i32);
    }
    block
}
