//! The built-in ROM images and hardware test programs of typein.

pub mod c64;
pub mod spectrum;
pub mod test_programs;
