//! The system area: the first 10 KiB of a disk, which hold the boot header and the DOS.

use super::format::{FILLER, SECTOR_BYTES};
use super::logical::Address;
use super::track::overlay;
use super::{Disk, Format};

/// Sectors set aside for the system, in every format.
pub(super) const SYSTEM_SECTORS: usize = 20;

pub const FREE_DOS: &[u8] = include_bytes!("../../disks/dos.bin");
const FREE_DOS_NAME: &str = "Free DOS";
const _: () = assert!(FREE_DOS.len() <= SYSTEM_SECTORS * SECTOR_BYTES);

/// The boot header opens with three words: where to load, where to stop and where to start.
const BOOT_ADDRESSES: usize = 6;
/// The byte after them says what kind of drive each of the four is.
const DRIVE_CONFIGURATION: usize = 6;
const TWO_SIDED: u8 = 0x01;
const EIGHTY_TRACKS: u8 = 0x10;

/// Where a DOS's command processor may begin. It opens with two jumps, and its line buffer follows.
const COMMAND_PROCESSORS: [usize; 2] = [0x200, 0x100];
const JUMP: u8 = 0xC3;
const RELATIVE_JUMP: u8 = 0x18;
const SECOND_JUMP: usize = 3;
const BUFFER_CAPACITY: usize = 7;
/// The capacities that versions of XtalDOS and the free DOS declare.
const KNOWN_CAPACITIES: [u8; 3] = [63, 127, 128];
/// A length, the text, and a zero.
const BUFFER_LINE: usize = 8;
const MAX_CAPACITY: u8 = 127;

/// What a disk starts when it is booted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum System {
    /// The system area was never written.
    None,
    /// A DOS, by the name that it gives itself.
    Dos(String),
    /// A loader of its own.
    Other,
}

impl System {
    /// Whether it is any version of our own.
    pub fn is_free_dos(&self) -> bool {
        matches!(self, Self::Dos(name) if name.starts_with(FREE_DOS_NAME))
    }
}

/// Why the autorun line cannot be read or set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AutorunError {
    #[error("the disk has no DOS to run a command")]
    NoDos,
    #[error("the command has {length} characters, and the DOS takes at most {capacity}")]
    TooLong { length: usize, capacity: usize },
    #[error("the command holds {0:?}, which the DOS cannot take")]
    Character(char),
}

fn address(disk: &Disk, index: usize) -> Address {
    Address::of(Format::of(disk), index)
}

/// Finds out what is in the system area.
pub fn identify(disk: &Disk) -> System {
    let is_blank = |first: Vec<u8>| first[..BOOT_ADDRESSES].iter().all(|&byte| byte == first[0]);
    if address(disk, 0).read(disk).is_some_and(is_blank) {
        System::None
    } else if LineBuffer::find(disk).is_some() {
        System::Dos(dos_name(disk))
    } else {
        System::Other
    }
}

/// The first text in the system area that speaks of a DOS, up to the first wide space.
fn dos_name(disk: &Disk) -> String {
    let area: Vec<u8> = (0..SYSTEM_SECTORS)
        .filter_map(|index| address(disk, index).read(disk))
        .flatten()
        .collect();
    let texts = area
        .split(|&byte| !(b' '..=b'~').contains(&byte) || byte == b'$')
        .map(String::from_utf8_lossy);
    let mut names = texts.filter_map(|text| {
        text.split("  ")
            .find(|part| part.contains("DOS"))
            .map(|part| part.trim().to_owned())
    });
    names.next().unwrap_or_else(|| "a DOS".to_owned())
}

/// Writes the free DOS to the system area, set up for this disk in drive 0.
pub fn install_free_dos(disk: &mut Disk) {
    let mut system = FREE_DOS.to_vec();
    system.resize(system.len().next_multiple_of(SECTOR_BYTES), FILLER);
    for (index, sector) in system.chunks(SECTOR_BYTES).enumerate() {
        address(disk, index).write(disk, sector);
    }
    set_drive_format(disk, 0, Format::of(disk));
}

fn configuration_bits(drive: u8, format: Format) -> u8 {
    let sides = if format.sides() == 2 { TWO_SIDED } else { 0 };
    let tracks = if format.cylinders() == 80 {
        EIGHTY_TRACKS
    } else {
        0
    };
    (sides | tracks) << drive
}

/// The format that the disk's DOS expects in one of the four drives. A data disk does not record its own.
pub fn drive_format(disk: &Disk, drive: u8) -> Option<Format> {
    let header = address(disk, 0).read(disk)?;
    let bits = header[DRIVE_CONFIGURATION] & configuration_bits(drive, Format::Double80);
    Format::ALL
        .into_iter()
        .find(|&format| configuration_bits(drive, format) == bits)
}

/// Changes that format.
pub fn set_drive_format(disk: &mut Disk, drive: u8, format: Format) {
    let address = address(disk, 0);
    if let Some(mut header) = address.read(disk) {
        header[DRIVE_CONFIGURATION] &= !configuration_bits(drive, Format::Double80);
        header[DRIVE_CONFIGURATION] |= configuration_bits(drive, format);
        address.write(disk, &header);
    }
}

/// The command that the disk's DOS runs when it boots; empty if there is none.
pub fn autorun(disk: &Disk) -> Result<Vec<u8>, AutorunError> {
    let buffer = LineBuffer::find(disk).ok_or(AutorunError::NoDos)?;
    let line = &buffer.sector[buffer.line..=buffer.line + buffer.capacity];
    // The DOS asks only whether the length is zero; the text ends at its own zero.
    let text = if line[0] == 0 { &[] } else { &line[1..] };
    Ok(text.iter().copied().take_while(|&byte| byte != 0).collect())
}

/// Sets that command, in capitals as the DOS would make it. An empty one clears it.
pub fn set_autorun(disk: &mut Disk, command: &str) -> Result<(), AutorunError> {
    let mut buffer = LineBuffer::find(disk).ok_or(AutorunError::NoDos)?;
    let command = command.trim().to_ascii_uppercase();
    if let Some(bad) = command
        .chars()
        .find(|character| !(' '..='~').contains(character))
    {
        return Err(AutorunError::Character(bad));
    }
    let (length, capacity) = (command.len(), buffer.capacity);
    if length > capacity {
        return Err(AutorunError::TooLong { length, capacity });
    }
    let old_length = autorun(disk)?.len();
    let mut line = [&[length as u8], command.as_bytes(), &[0]].concat();
    line.resize(line.len().max(1 + old_length), 0);
    overlay(&mut buffer.sector[buffer.line..], &line);
    buffer.address.write(disk, &buffer.sector);
    Ok(())
}

/// The command processor's input buffer, as it is stored on the disk. A line left in it runs at boot.
struct LineBuffer {
    address: Address,
    sector: Vec<u8>,
    line: usize,
    capacity: usize,
}

impl LineBuffer {
    fn find(disk: &Disk) -> Option<Self> {
        COMMAND_PROCESSORS.into_iter().find_map(|offset| {
            let address = address(disk, offset / SECTOR_BYTES);
            let (sector, start) = (address.read(disk)?, offset % SECTOR_BYTES);
            let processor = &sector[start..];
            let found = processor[0] == JUMP
                && [JUMP, RELATIVE_JUMP].contains(&processor[SECOND_JUMP])
                && KNOWN_CAPACITIES.contains(&processor[BUFFER_CAPACITY]);
            let capacity = usize::from(processor[BUFFER_CAPACITY].min(MAX_CAPACITY));
            found.then_some(Self {
                address,
                sector,
                line: start + BUFFER_LINE,
                capacity,
            })
        })
    }
}

/// A system that was laid over a disk for one run, and can be lifted off again.
#[derive(Clone, Debug)]
pub struct Overlay {
    bare: Disk,
    covered: Disk,
}

impl Overlay {
    /// Remembers a disk from before and after its system area was written.
    pub fn between(bare: Disk, covered: Disk) -> Self {
        Self { bare, covered }
    }

    /// The disk without the system. Sectors that the guest has changed since are its own, and stay.
    pub fn lifted_from(&self, disk: &Disk) -> Disk {
        let mut lifted = disk.clone();
        for index in 0..SYSTEM_SECTORS {
            let address = address(&self.bare, index);
            if address.find(disk) == address.find(&self.covered)
                && let Some(bare) = address.find(&self.bare)
                && let Some(sector) = address.find_mut(&mut lifted)
            {
                sector.clone_from(bare);
            }
        }
        lifted
    }
}

#[cfg(test)]
mod tests;
