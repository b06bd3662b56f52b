#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| typein_fuzz::read_container(&commodore_basic::C64, data));
