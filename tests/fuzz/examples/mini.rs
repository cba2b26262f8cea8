//! Mini's parser and compiler, and the machine on whatever compiles.

#![no_main]

use stackbook_source::Language;

libfuzzer_sys::fuzz_target!(|input: &[u8]| stackbook_fuzz::run_cells(Language::Mini, input));
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    stackbook_fuzz::mutate(data, size, max_size, seed)
});
