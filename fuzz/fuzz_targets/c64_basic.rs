#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| typein_fuzz::run_program(&commodore_basic::C64, data));
