//! Screenshots.

use std::io;

use machine::Frame;

/// A frame as a PNG file, pixel for pixel.
pub(crate) fn png(frame: Frame) -> io::Result<Vec<u8>> {
    let palette = super::palette(frame);
    let colour = |&pixel: &u8| &palette[usize::from(pixel) * 3..][..3];
    let pixels: Vec<u8> = frame.pixels.iter().flat_map(colour).copied().collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, frame.width as u32, frame.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}
