#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| typein_fuzz::open_file(data));
