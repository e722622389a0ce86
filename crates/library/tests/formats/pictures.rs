//! Locations inside pictures, stored the way each program stores them.

use png::text_metadata::{ITXtChunk, TEXtChunk, ZTXtChunk};

use super::*;

#[derive(Clone, Copy)]
pub enum Chunk {
    Plain,
    Compressed,
    Unicode,
}

pub fn png(keyword: &str, text: &str, chunk: Chunk, after_pixels: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, 1, 1).write_header().unwrap();
    writer.write_text_chunk(&TEXtChunk::new("Comment", "Made with an editor")).unwrap();
    if after_pixels {
        writer.write_image_data(&[0]).unwrap();
    }
    let mut unicode = ITXtChunk::new(keyword, text);
    unicode.compressed = true;
    match chunk {
        Chunk::Plain => writer.write_text_chunk(&TEXtChunk::new(keyword, text)),
        Chunk::Compressed => writer.write_text_chunk(&ZTXtChunk::new(keyword, text)),
        Chunk::Unicode => writer.write_text_chunk(&unicode),
    }
    .unwrap();
    if !after_pixels {
        writer.write_image_data(&[0]).unwrap();
    }
    writer.finish().unwrap();
    bytes
}

pub fn jpeg(text: &str) -> Vec<u8> {
    let segment = |part: &[u8]| [&[0xff, 0xfe], &(part.len() as u16 + 2).to_be_bytes(), part].concat();
    let comments: Vec<u8> = text.as_bytes().chunks(100).flat_map(segment).collect();
    [&[0xff, 0xd8, 0xff, 0xe0, 0, 4, 1, 2], &comments[..], &[0xff, 0xda, 0, 2]].concat()
}

#[test]
fn every_program_s_png_opens_as_its_text_does() {
    for (keyword, text) in [("Comment", KALLES), ("comment", FRAKTALER), ("Metadata", XAOS), ("Cardioid", JSON)] {
        for chunk in [Chunk::Plain, Chunk::Compressed, Chunk::Unicode] {
            for after_pixels in [false, true] {
                assert_eq!(place(png(keyword, text, chunk, after_pixels)), place(text));
            }
        }
        assert_eq!(place(jpeg(text)), place(text));
    }
}

#[test]
fn a_picture_without_a_drawable_place_says_so() {
    assert!(refusal(png("Title", KALLES, Chunk::Plain, true)).contains("no location"));
    assert!(refusal(jpeg("Made with an editor")).contains("no location"));
    assert!(refusal(png("Comment", "FractalType: 95", Chunk::Plain, true)).contains("Talis"));
    assert!(refusal(&png("Comment", KALLES, Chunk::Plain, true)[..150]).contains("damaged PNG"));
}
