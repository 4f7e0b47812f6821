//! The bare chip, driven through its registers. Times come from the data sheet, in T-states of 4 MHz.

mod format;
mod head;
mod irregular;
mod random;
mod transfer;

use super::{Cable, Command, Register, Wd1770};
use crate::clock::TStates;
use crate::disk::Drive;
use crate::disk::fixtures::{self, Listed};

const MS: u64 = 4000;
const BYTE: u64 = 128;
const TURN: u64 = 200 * MS;
/// How long the chip takes to start a type I command.
const START: u64 = 1000;

const BUSY: u8 = 0x01;
const DRQ: u8 = 0x02;
const INDEX: u8 = 0x02;
const LOST_DATA: u8 = 0x04;
const TRACK_0: u8 = 0x04;
const CRC_ERROR: u8 = 0x08;
const NOT_FOUND: u8 = 0x10;
const DELETED: u8 = 0x20;
const SPUN_UP: u8 = 0x20;
const WRITE_PROTECT: u8 = 0x40;
const MOTOR: u8 = 0x80;

// Commands that do not wait for the motor.
const RESTORE: u8 = 0x08;
const SEEK: u8 = 0x18;
const READ_SECTOR: u8 = 0x88;
const WRITE_SECTOR: u8 = 0xA8;
const READ_ADDRESS: u8 = 0xC8;
const FORCE_INTERRUPT: u8 = 0xD0;
const READ_TRACK: u8 = 0xE8;
const WRITE_TRACK: u8 = 0xF8;
const VERIFY: u8 = 0x04;
const MULTIPLE: u8 = 0x10;

/// When the ID of the `nth` sector has passed, on a track as the Einstein's formatter writes it:
/// a gap of 32, then 618 bytes a sector, of which the ID ends the first 22.
fn id_end(nth: u64) -> u64 {
    (32 + 618 * nth + 22) * BYTE
}

/// A controller with one drive.
#[derive(Clone, Debug, PartialEq)]
struct Rig {
    chip: Wd1770,
    drive: Drive,
    selected: bool,
    side: u8,
    now: u64,
}

impl Rig {
    fn empty() -> Self {
        Self {
            chip: Wd1770::default(),
            drive: Drive::default(),
            selected: true,
            side: 0,
            now: 0,
        }
    }

    fn with_image(image: &[u8]) -> Self {
        let mut rig = Self::empty();
        rig.drive.insert(fixtures::load(image), false);
        rig
    }

    fn new() -> Self {
        Self::with_image(&fixtures::extended(1, &fixtures::usual_tracks(40)))
    }

    fn with_track(sectors: Vec<Listed>) -> Self {
        Self::with_image(&fixtures::extended(1, &[sectors]))
    }

    fn protected() -> Self {
        let mut rig = Self::new();
        let disk = rig.drive.eject().unwrap();
        rig.drive.insert(disk, true);
        rig
    }

    fn wired(&mut self) -> (&mut Wd1770, TStates, Cable<'_>) {
        let cable = Cable {
            drive: self.selected.then_some(&mut self.drive),
            side: self.side,
        };
        (&mut self.chip, TStates(self.now), cable)
    }

    fn read(&mut self, register: Register) -> u8 {
        let (chip, now, cable) = self.wired();
        chip.read(now, register, cable)
    }

    fn write(&mut self, register: Register, value: u8) {
        let (chip, now, cable) = self.wired();
        chip.write(now, register, value, cable);
    }

    fn catch_up(&mut self) {
        let (chip, now, cable) = self.wired();
        chip.catch_up(now, cable);
    }

    fn steady_until(&mut self) -> u64 {
        let (chip, _, cable) = self.wired();
        chip.steady_until(cable).0
    }

    fn command(&mut self, command: u8) {
        self.write(Register::StatusCommand, command);
    }

    fn status(&mut self) -> u8 {
        self.read(Register::StatusCommand)
    }

    fn status_at(&mut self, time: u64) -> u8 {
        assert!(time >= self.now, "a test went back in time");
        self.now = time;
        self.status()
    }

    #[track_caller]
    fn assert_rises(&mut self, bit: u8, time: u64) {
        assert_eq!(self.status_at(time - 1) & bit, 0, "rose early");
        assert_eq!(self.status_at(time) & bit, bit, "rose late");
    }

    #[track_caller]
    fn assert_falls(&mut self, bit: u8, time: u64) {
        assert_eq!(self.status_at(time - 1) & bit, bit, "fell early");
        assert_eq!(self.status_at(time) & bit, 0, "fell late");
    }

    /// Runs a command to its end, calling `serve` for each request. Gives the final status.
    fn run(&mut self, command: u8, mut serve: impl FnMut(&mut Self)) -> u8 {
        let transfers = !Command::from(command).is_type_1();
        self.command(command);
        let deadline = self.now + 50 * TURN;
        while self.status() & BUSY != 0 {
            if transfers && self.status() & DRQ != 0 {
                serve(self);
            }
            self.now = self.now.max(self.steady_until());
            assert!(self.now < deadline, "the command never ended");
        }
        self.status()
    }

    fn seek(&mut self, track: u8) {
        self.write(Register::Data, track);
        self.run(SEEK, |_| {});
    }

    fn receive(&mut self, command: u8) -> (Vec<u8>, u8) {
        let mut bytes = Vec::new();
        let status = self.run(command, |rig| bytes.push(rig.read(Register::Data)));
        (bytes, status)
    }

    /// Supplies the bytes, then gap bytes for as long as the chip wants more.
    fn send(&mut self, command: u8, bytes: &[u8]) -> u8 {
        let mut bytes = bytes.iter().copied();
        self.run(command, |rig| {
            rig.write(Register::Data, bytes.next().unwrap_or(0x4E))
        })
    }

    fn read_sector(&mut self, number: u8) -> (Vec<u8>, u8) {
        self.write(Register::Sector, number);
        self.receive(READ_SECTOR)
    }

    fn write_sector(&mut self, number: u8, bytes: &[u8]) -> u8 {
        self.write(Register::Sector, number);
        self.send(WRITE_SECTOR, bytes)
    }

    fn revision(&self) -> u64 {
        self.drive.disk().unwrap().revision()
    }
}

#[test]
fn commands_are_named_with_their_flags() {
    let name = |byte| Command::from(byte).to_string();
    assert_eq!(name(0x05), "restore, 12 ms a step, verify");
    assert_eq!(
        name(0x5B),
        "step in, 30 ms a step, update track, no spin-up"
    );
    assert_eq!(name(0x80), "read sector");
    assert_eq!(name(0xB5), "write sector, multiple, deleted mark, settle");
    assert_eq!(name(0xD8), "force interrupt");
    assert_eq!(name(0xF0), "write track");
}

#[test]
fn the_description_follows_a_transfer() {
    let mut rig = Rig::new();
    rig.command(READ_SECTOR);
    rig.status_at(id_end(1) + (38 + 2) * BYTE);
    let description = rig.chip.describe();
    assert!(description.contains("2 of 512 bytes read"), "{description}");
    assert!(
        description.contains("0x87 motor on, lost data, data request, busy"),
        "{description}"
    );
}
