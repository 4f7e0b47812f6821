//! Pictures as PNGs, and the difference between two.

use std::io::Cursor;

use crate::machine::Picture;

const MOST_PIXELS: usize = 1 << 22;
// Colours of the difference picture.
const SAME: u8 = 1;
const SAME_EDGE: u8 = 4;
const DIFFERENT: u8 = 9;

#[derive(Debug, thiserror::Error)]
pub enum PngError {
    #[error("not a PNG: {0}")]
    Unreadable(#[from] png::DecodingError),
    #[error("{0} x {1} is too large for a screenshot")]
    TooLarge(usize, usize),
}

pub fn encode(picture: &Picture) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(picture.rgb_palette().concat());
    encoder.set_compression(png::Compression::Fast);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&picture.pixels))
        .expect("a picture is never empty, and its size matches its pixels");
    bytes
}

/// Reads a PNG of any colour type, giving each pixel the nearest colour of those in `like`.
pub fn decode(file: &[u8], like: &Picture) -> Result<Picture, PngError> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    if width.saturating_mul(height) > MOST_PIXELS {
        return Err(PngError::TooLarge(width, height));
    }
    let samples = reader.output_color_type().0.samples();
    let mut bytes = vec![0; width * height * samples];
    reader.next_frame(&mut bytes)?;
    let palette = like.rgb_palette();
    let colour = |pixel: &[u8]| {
        nearest(
            &palette,
            pixel.first_chunk().copied().unwrap_or([pixel[0]; 3]),
        )
    };
    Ok(like.with_pixels(width, height, bytes.chunks(samples).map(colour).collect()))
}

/// Never 0, which looks the same as black.
fn nearest(palette: &[[u8; 3]], wanted: [u8; 3]) -> u8 {
    let distance = |&number: &u8| -> u32 {
        let channels = palette[usize::from(number)].into_iter().zip(wanted);
        channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (1..=(palette.len() - 1) as u8)
        .min_by_key(distance)
        .unwrap_or(SAME)
}

/// Each pixel as a square of that size.
pub fn scaled(picture: &Picture, scale: usize) -> Picture {
    let widened = |row: &[u8]| -> Vec<u8> {
        row.iter()
            .flat_map(|&pixel| std::iter::repeat_n(pixel, scale))
            .collect()
    };
    let rows = picture
        .pixels
        .chunks(picture.width)
        .flat_map(|row| widened(row).repeat(scale));
    picture.with_pixels(
        picture.width * scale,
        picture.height * scale,
        rows.collect(),
    )
}

/// The pixels that differ in red, over an outline of `actual`; `None` if the sizes differ.
pub fn difference(expected: &Picture, actual: &Picture) -> Option<(Picture, usize)> {
    if (expected.width, expected.height) != (actual.width, actual.height) {
        return None;
    }
    let pixel = |at: usize| match actual.pixels[at] {
        colour if colour != expected.pixels[at] => DIFFERENT,
        colour if colour != actual.pixels[at.saturating_sub(1)] => SAME_EDGE,
        _ => SAME,
    };
    let pixels: Vec<u8> = (0..actual.pixels.len()).map(pixel).collect();
    let count = pixels.iter().filter(|&&pixel| pixel == DIFFERENT).count();
    Some((
        Picture::borderless(actual.width, actual.height, pixels),
        count,
    ))
}
