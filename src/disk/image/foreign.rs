//! Kinds of image that are recognised only to say how they can be converted.

use super::le_u32;

const WITH_LIBDSK: &str = "dskdump -otype edsk IMAGE NEW.dsk";
const WITH_MAME: &str = "floptool flopconvert auto mfi IMAGE NEW.mfi";
const WITH_GREASEWEAZLE: &str = "gw convert track00.0.raw NEW.scp";

/// A D88 image has no signature, but a name, then zeros, and then the file's own size.
const D88_RESERVED: std::ops::Range<usize> = 0x11..0x1A;
const D88_SIZE: std::ops::Range<usize> = 0x1C..0x20;

/// An image of a kind that is not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name} images are not read; convert it with `{command}`")]
pub struct Foreign {
    name: &'static str,
    command: &'static str,
}

impl Foreign {
    /// Recognises a file of `size` bytes by its start.
    pub fn of(start: &[u8], size: usize) -> Option<Self> {
        let is_d88 = || {
            start.get(D88_SIZE).is_some_and(|word| le_u32(word) == size)
                && start[D88_RESERVED].iter().all(|&byte| byte == 0)
        };
        let (name, command) = match start {
            // Then come a volume number, a check byte and a version from 1.0 to 2.1.
            [b'T', b'D', 0, _, 10..=21, ..] | [b't', b'd', 0, _, 10..=21, ..] => {
                ("Teledisk (TD0)", WITH_LIBDSK)
            }
            [b'C', b'Q', 0x14, ..] => ("CopyQM", WITH_LIBDSK),
            [b'H', b'X', b'C', b'M', b'F', b'M', 0, ..] => ("HxC MFM", WITH_MAME),
            [b'D', b'F', b'E', b'2' | b'R', 0, ..] => ("DiscFerret (DFI)", WITH_MAME),
            // A block of information about the capture, of less than 256 bytes.
            [0x0D, 0x04, _, 0, b'a'..=b'z', ..] => ("KryoFlux", WITH_GREASEWEAZLE),
            _ if is_d88() => ("D88", WITH_MAME),
            _ => return None,
        };
        Some(Self { name, command })
    }
}
