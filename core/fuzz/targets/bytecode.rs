#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| backview_fuzz::bytecode(data));
