#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| typein_fuzz::read_container(
    sinclair_basic::SPECTRUM48,
    data
));
