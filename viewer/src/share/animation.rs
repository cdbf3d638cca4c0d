//! Animated GIFs that stay small: a frame holds only the pixels that changed.

use std::{collections::HashMap, io};

use color_quant::NeuQuant;

use crate::offscreen::Picture;

/// The commonest colours of a frame are kept exactly, so that flat ground shows no trace of what crossed it.
const EXACT_COLORS: usize = 96;
/// A pixel is left as it is until a channel is off by more than this. Soft glows would otherwise fill every frame.
const UNNOTICED: u8 = 3;
/// A pixel that the palette misses by more than this is sent again with the next frame, whose palette may do better.
const TOLERATED: u8 = 20;
const TRANSPARENT: u8 = 255;

pub struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    shown: Option<Picture>,
}

impl Animation {
    pub fn new(width: u16, height: u16) -> io::Result<Self> {
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, shown: None })
    }

    pub fn push(&mut self, picture: Picture, centiseconds: u16) -> io::Result<()> {
        let changed = |index: usize| {
            let differs = |(old, new): (&u8, u8)| old.abs_diff(new) > UNNOTICED;
            self.shown
                .as_ref()
                .is_none_or(|shown| shown.pixels[index].iter().zip(picture.pixels[index]).any(differs))
        };
        let changes: Vec<usize> = (0..picture.pixels.len()).filter(|&index| changed(index)).collect();
        let (palette, indices) = quantise(changes.iter().map(|&index| picture.pixels[index]));
        let mut buffer = vec![TRANSPARENT; picture.pixels.len()];
        let shown = self.shown.get_or_insert_with(|| picture.clone());
        for index in changes {
            let (wanted, slot) = (picture.pixels[index], indices[&picture.pixels[index]]);
            let given = palette.as_chunks::<3>().0[usize::from(slot)];
            let is_far_off =
                wanted.iter().zip(given).any(|(wanted, given)| wanted.abs_diff(given) > TOLERATED);
            (shown.pixels[index], buffer[index]) = (if is_far_off { given } else { wanted }, slot);
        }
        let (width, height) = (picture.width as u16, picture.height as u16);
        let mut frame = gif::Frame::from_palette_pixels(width, height, buffer, palette, Some(TRANSPARENT));
        (frame.delay, frame.dispose) = (centiseconds, gif::DisposalMethod::Keep);
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.encoder.into_inner()
    }
}

/// A palette of 256 colours, the last unused, and each colour's place in it.
fn quantise(pixels: impl Iterator<Item = [u8; 3]>) -> (Vec<u8>, HashMap<[u8; 3], u8>) {
    let mut counts = HashMap::<[u8; 3], u32>::new();
    pixels.for_each(|pixel| *counts.entry(pixel).or_default() += 1);
    let mut colors: Vec<[u8; 3]> = counts.keys().copied().collect();
    colors.sort_by_key(|color| (std::cmp::Reverse(counts[color]), *color));
    let slots = usize::from(TRANSPARENT);
    let (exact, rest) = colors.split_at(if colors.len() <= slots { colors.len() } else { EXACT_COLORS });
    let mut palette = exact.as_flattened().to_vec();
    let mut indices: HashMap<_, _> = exact.iter().copied().zip(0..=u8::MAX).collect();
    if !rest.is_empty() {
        let opaque = |&[red, green, blue]: &[u8; 3]| [red, green, blue, u8::MAX];
        // The network learns poorly from a few hundred samples, so a short list is shown to it repeatedly.
        let samples: Vec<u8> = rest.iter().cycle().take(rest.len().max(20_000)).flat_map(opaque).collect();
        let network = NeuQuant::new(1, slots - EXACT_COLORS, &samples);
        palette.extend(network.color_map_rgb());
        indices.extend(
            rest.iter().map(|color| (*color, (EXACT_COLORS + network.index_of(&opaque(color))) as u8)),
        );
    }
    palette.resize(256 * 3, 0);
    (palette, indices)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_frame_holds_only_its_changes_in_their_exact_colours() {
        let first = Picture::filled(4, 2, egui::Color32::from_rgb(9, 20, 31));
        let mut second = first.clone();
        second.pixels[2] = [10, 22, 31];
        second.pixels[5] = [200, 100, 7];
        let mut animation = Animation::new(4, 2).unwrap();
        animation.push(first, 5).unwrap();
        animation.push(second, 5).unwrap();
        let bytes = animation.finish().unwrap();

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let frames: Vec<_> = options.read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
        assert_eq!(frames[0].buffer[..], [9, 20, 31, 255].repeat(8));
        let opaque: Vec<_> =
            frames[1].buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0).collect();
        assert_eq!(opaque, [(5, &[200, 100, 7, 255][..])]);
    }
}
