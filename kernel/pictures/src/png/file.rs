//! The PNG file around an image's rows: <https://www.w3.org/TR/png/>.

use super::canvas::SCALE;
use super::deflate::deflate;
use crate::painting::PALETTE;

const DOTS_PER_METRE: u32 = 3780 * SCALE as u32;

/// Each of the `rows` is `stride` bytes: a 0, which means no filter, and then two dots to a byte.
pub fn encode(rows: &[u8], stride: usize) -> Vec<u8> {
    let size = [2 * (stride - 1), rows.len() / stride].map(|side| (side as u32).to_be_bytes());
    let palette: Vec<u8> =
        PALETTE.iter().flat_map(|rgb| rgb.to_be_bytes().into_iter().skip(1)).collect();
    let density = DOTS_PER_METRE.to_be_bytes();
    let mut zlib = vec![0x78, 0x01];
    deflate(rows, stride, &mut zlib);
    zlib.extend(simd_adler32::adler32(&rows).to_be_bytes());

    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (kind, content) in [
        // Four bits to a dot, which index the palette.
        (b"IHDR", [size.as_flattened(), &[4, 3, 0, 0, 0]].concat()),
        (b"pHYs", [&density[..], &density, &[1]].concat()),
        (b"PLTE", palette),
        (b"IDAT", zlib),
        (b"IEND", Vec::new()),
    ] {
        file.extend((content.len() as u32).to_be_bytes());
        let start = file.len();
        file.extend(kind);
        file.extend(content);
        file.extend(crc32fast::hash(&file[start..]).to_be_bytes());
    }
    file
}
