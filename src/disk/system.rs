//! The system area: the first 10 KiB of a disk, which hold the boot header and the DOS.

use super::format::{FILLER, SECTOR_BYTES};
use super::fs::FileSystem;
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

/// Where the free DOS keeps, for each drive, the block that it expects the first file to start with.
/// While that is right it takes the disk to be unchanged, and does not spend time measuring it.
const FIRST_BLOCKS: usize = 0xF9FC - 0xE100;
/// Before that lies the code that measures a disk. The DOS of release 1.0 has zeros there.
const MEASURING_CODE: usize = 64;
/// The versions that know only one format, whatever their boot header says.
const XTALDOS_1: [&str; 3] = ["XtalDOS 1.", "XTAL DOS 1.", "DOS80"];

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
    /// Whether a command may name a program with its type, which XtalDOS 2 refuses.
    pub fn takes_file_types(&self) -> bool {
        !matches!(self, Self::Dos(name) if name.starts_with("XtalDOS 2"))
    }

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
    configure_drive(disk, 0, &disk.clone());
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
fn drive_format(disk: &Disk, drive: u8) -> Option<Format> {
    let header = address(disk, 0).read(disk)?;
    let bits = header[DRIVE_CONFIGURATION] & configuration_bits(drive, Format::Double80);
    Format::ALL
        .into_iter()
        .find(|&format| configuration_bits(drive, format) == bits)
}

/// Tells the free DOS on `boot` about the disk that it will find in a drive.
pub fn configure_drive(boot: &mut Disk, drive: u8, disk: &Disk) {
    let format = Format::of(disk);
    if drive_format(boot, drive) != Some(format) {
        set_drive_format(boot, drive, format);
    }
    let [block, _] = FileSystem::new(disk.clone(), format)
        .first_block()
        .to_le_bytes();
    let offset = FIRST_BLOCKS % SECTOR_BYTES + usize::from(drive);
    if let Some(mut sector) = measuring_sector(boot).filter(|sector| sector[offset] != block) {
        sector[offset] = block;
        address(boot, FIRST_BLOCKS / SECTOR_BYTES).write(boot, &sector);
    }
}

/// The sector that holds [`FIRST_BLOCKS`], if the disk has a free DOS that measures disks.
fn measuring_sector(boot: &Disk) -> Option<Vec<u8>> {
    let sector = address(boot, FIRST_BLOCKS / SECTOR_BYTES).read(boot)?;
    let code = &sector[..FIRST_BLOCKS % SECTOR_BYTES];
    let measures = code
        .iter()
        .rev()
        .take(MEASURING_CODE)
        .any(|&byte| byte != 0);
    (measures && identify(boot).is_free_dos()).then_some(sector)
}

/// A disk that a DOS takes for one of another format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the DOS takes drive {drive} for {expected}, and may damage the {found} disk there by writing to it"
)]
pub struct Misread {
    drive: u8,
    expected: Format,
    found: Format,
}

/// How the DOS that was booted from `boot` would misread `disk` in a drive, if it would.
pub fn misread(boot: &Disk, drive: u8, disk: &Disk) -> Option<Misread> {
    let expected = match identify(boot) {
        System::Dos(_) if measuring_sector(boot).is_some() => return None,
        System::Dos(name) if XTALDOS_1.iter().any(|old| name.contains(old)) => Format::Single40,
        System::Dos(_) => drive_format(boot, drive)?,
        System::None | System::Other => return None,
    };
    let found = Format::of(disk);
    let is_formatted = disk.tracks().any(|(.., track)| !track.sectors().is_empty());
    (is_formatted && expected != found).then_some(Misread {
        drive,
        expected,
        found,
    })
}

fn set_drive_format(disk: &mut Disk, drive: u8, format: Format) {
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
}

impl Overlay {
    /// Marks the system sectors in which `covered` differs from `bare`. Writing one clears its mark.
    pub fn between(bare: Disk, covered: &mut Disk) -> Self {
        for address in (0..SYSTEM_SECTORS).map(|index| address(&bare, index)) {
            if address.find(covered) != address.find(&bare)
                && let Some(data) = address
                    .find_mut(covered)
                    .and_then(|sector| sector.data.as_mut())
            {
                data.overlaid = true;
            }
        }
        Self { bare }
    }

    /// The disk without the system. Sectors that the guest has written since are its own, and stay.
    pub fn lifted_from(&self, disk: &Disk) -> Disk {
        let mut lifted = disk.clone();
        for address in (0..SYSTEM_SECTORS).map(|index| address(&self.bare, index)) {
            let data = address.find(disk).and_then(|sector| sector.data.as_ref());
            if data.is_some_and(|data| data.overlaid)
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
