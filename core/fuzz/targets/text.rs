#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

fuzz_target!(|data: &[u8]| backview_fuzz::text(data));

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    // One time in four, libFuzzer edits bytes as it likes.
    let text = str::from_utf8(&data[..size]).ok().filter(|_| !seed.is_multiple_of(4));
    match text.and_then(|text| backview_fuzz::mutate(text, seed.into())).filter(|edited| edited.len() <= max_size) {
        Some(edited) => {
            data[..edited.len()].copy_from_slice(edited.as_bytes());
            edited.len()
        }
        None => fuzzer_mutate(data, size, max_size),
    }
});
