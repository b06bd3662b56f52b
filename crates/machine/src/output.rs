//! Pictures and sound.

/// One whole picture, border included.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// Pixels in a row.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// A pixel's width over its height on a television.
    pub pixel_aspect: f32,
    /// Indices into the palette, row by row.
    pub pixels: &'a [u8],
    /// Colours as `0x00RRGGBB`.
    pub palette: &'static [u32; 16],
}

/// Sound samples per emulated second. It is fractional so that a host can steer its queue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SampleRate(pub f64);
