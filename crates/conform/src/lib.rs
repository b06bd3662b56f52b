//! Recognises CPU and machine test programs, runs them and reports their verdicts.
