use std::io::Cursor;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

fn decoded(file: Vec<u8>) -> Vec<u8> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.ignore_checksums(false);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    reader.finish().unwrap();
    pixels
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    /// Short and long runs, in strips of every shape.
    #[test]
    fn any_pixels_come_back(
        runs in prop::collection::vec((any::<u8>(), prop_oneof![8 => 1..8usize, 2 => 1..80usize, 1 => 250..800usize]), 1..600),
        (width, height) in (1..130u32, 1..40u32),
        rows in 1..20usize,
        depth in prop_oneof![Just(Depth::Eight), Just(Depth::Sixteen)],
    ) {
        let stride = width as usize * depth.pixel_bytes();
        let bytes = runs.iter().flat_map(|&(byte, length)| std::iter::repeat_n(byte, length));
        let pixels: Vec<u8> = bytes.cycle().take(stride * height as usize).collect();
        let (mut file, mut compressor) = (Vec::new(), Compressor::default());
        let mut stream = Stream::start(&mut file, Size { width, height }, depth, None, "{}".into()).unwrap();
        for strip in pixels.chunks(stride * rows) {
            stream.push(Strip::new(&mut compressor, strip, width, depth)).unwrap();
        }
        stream.finish().unwrap();
        prop_assert_eq!(decoded(file), pixels);
    }
}

#[test]
fn strips_of_equal_rows_are_compressed_against_the_row_above() {
    let size = Size { width: 2000, height: 640 };
    let row = (0..3 * size.width).map(|index| (index.wrapping_mul(index).wrapping_mul(0x9e37_79b1) >> 24) as u8);
    let (pixels, mut file) = (row.collect::<Vec<_>>().repeat(size.height as usize), Vec::new());
    write_in_strips(&pixels, size, Depth::Eight, &Location::default(), &mut file).unwrap();
    assert!(file.len() < 16_000, "{} bytes", file.len());
    assert_eq!(decoded(file), pixels);
}
