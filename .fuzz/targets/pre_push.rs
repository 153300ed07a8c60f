#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| concise_git::fuzz::pre_push(data));
