//! The CRC-32 that ends a network's file.

#[cfg(feature = "system")]
pub use crc32fast::hash as crc32;

#[cfg(not(feature = "system"))]
pub use self::byte_by_byte as crc32;

/// Slower than `crc32fast`, but it spares two crates to those who want only the rules.
#[cfg(any(test, not(feature = "system")))]
pub fn byte_by_byte(bytes: &[u8]) -> u32 {
    const POLYNOMIAL: u32 = 0xedb8_8320;
    let remainders: [u32; 256] = std::array::from_fn(|byte| {
        (0..8).fold(byte as u32, |rest, _| (rest >> 1) ^ ((rest & 1) * POLYNOMIAL))
    });
    !bytes
        .iter()
        .fold(u32::MAX, |sum, &byte| (sum >> 8) ^ remainders[usize::from(sum as u8 ^ byte)])
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_crc32fast() {
        let bytes: Vec<u8> = (0..=u8::MAX).cycle().step_by(7).take(2000).collect();
        for length in [0, 1, 9, bytes.len()] {
            assert_eq!(super::byte_by_byte(&bytes[..length]), crc32fast::hash(&bytes[..length]));
        }
    }
}
