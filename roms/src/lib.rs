//! The built-in ROM images and hardware test programs of typein.
//!
//! They are assembled from source when asked for, so building needs nothing but cargo. Each BASIC
//! crate adds its traps and tables to make a whole image.
//!
//! ```
//! let ula_test = typein_roms::test_programs::spectrum_ula();
//! assert_eq!(ula_test.origin(), 0);
//! assert!(ula_test.symbol("finished").is_some());
//! ```

pub mod c64;
pub mod spectrum;
pub mod test_programs;
