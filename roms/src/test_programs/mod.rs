//! Programs that test the emulated hardware against its documentation.
