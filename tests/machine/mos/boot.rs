//! Starting up: from a disk, from the second ROM, and when neither works.

use tatung_einstein::{Builder, Card, Einstein};

use super::{DISK_SIZE, assert_shows, boot_from, insert, numbered_disk, wait_seconds};
use crate::support::{program, project_file, run};

const LOAD_ADDRESS: u16 = 0x8000;
const HEADER_SIZE: u16 = 7;
const RST_08: u8 = 0xCF;
const HALT_LOOP: [u8; 2] = [0x18, 0xFE];

on_both_firmwares!(
    ctrl_break_boots_a_disk_put_in_later,
    the_second_rom_runs_before_the_disk,
    the_card_can_start_in_80_columns,
    address_00e1_boots_again,
    a_function_below_80h_restarts_and_keeps_ram,
);

/// A disk that loads `sectors` and runs `code`.
fn disk_running(code: &[u8], sectors: u16) -> Vec<u8> {
    let end = LOAD_ADDRESS + sectors * super::SECTOR_SIZE as u16;
    let addresses = [LOAD_ADDRESS, end, LOAD_ADDRESS + HEADER_SIZE].map(u16::to_le_bytes);
    numbered_disk(&[addresses.as_flattened(), &[0], code].concat())
}

/// A disk that prints "Hi!".
fn greeting_disk() -> Vec<u8> {
    let print = [RST_08, 0xCF, b'H', b'i', b'!' | 0x80];
    disk_running(&[&print[..], &HALT_LOOP].concat(), 1)
}

fn ctrl_break_boots_a_disk_put_in_later(machine: Builder) {
    let mut einstein = machine.no_disk().boot().unwrap();
    assert_shows(&mut einstein, ">");
    insert(&mut einstein, 0, &greeting_disk());
    einstein.run_script("hold CTRL\npress BREAK").unwrap();
    assert_shows(&mut einstein, "Hi!");
}

fn the_second_rom_runs_before_the_disk(machine: Builder) {
    let machine = machine.rom(program("mos/second_rom.bin"));
    let mut einstein = boot_from(machine, &greeting_disk());
    assert_shows(&mut einstein, "Hi!");
    let screen = einstein.screen();
    let rows: Vec<_> = screen.rows().iter().map(|row| row.trim_end()).collect();
    assert_eq!(rows[1..3], ["boot call back", "Hi!"]);
}

fn the_card_can_start_in_80_columns(machine: Builder) {
    const COLUMNS: usize = 0xFB4F;
    let mut einstein = boot_from(machine.card(Card::Tk02In80Columns), &greeting_disk());
    assert_shows(&mut einstein, "Hi!");
    assert_eq!(einstein.ram()[COLUMNS], 80);
}

/// Boots a disk that counts its starts in RAM and then runs `code`. Gives the count.
fn starts_of(machine: Builder, code: &[u8]) -> u8 {
    const COUNTER: usize = 0x9000;
    let count = [0x21, 0x00, 0x90, 0x34]; // LD HL,9000h; INC (HL)
    let mut einstein = boot_from(machine, &disk_running(&[&count, code].concat(), 1));
    wait_seconds(&mut einstein, 10);
    // RAM starts as FFh.
    einstein.ram()[COUNTER].wrapping_add(1)
}

fn address_00e1_boots_again(machine: Builder) {
    let code = [
        0x3E, 0x01, // LD A,1
        0xD3, 0x23, // OUT (23h),A: drive 0
        0xD3, 0x24, // OUT (24h),A: the ROM in
        0xC3, 0xE1, 0x00, // JP 00E1h
    ];
    assert!(starts_of(machine, &code) > 2);
}

fn a_function_below_80h_restarts_and_keeps_ram(machine: Builder) {
    assert!(starts_of(machine, &[RST_08, 0x00]) > 2);
}

#[test]
fn an_empty_drive_is_reported() {
    let mut einstein = Einstein::builder().no_disk().boot().unwrap();
    assert_shows(&mut einstein, "No disk in drive 0");
    assert_shows(&mut einstein, "Insert a system disk; press CTRL-BREAK");

    einstein.run_script("wait 1s\npress CTRL+L").unwrap();
    einstein.run_script("expect absent \"No disk\"").unwrap();
    einstein.run_script("wait 1s\npress CTRL+BREAK").unwrap();
    assert_shows(&mut einstein, "No disk in drive 0");
}

#[test]
fn a_disk_with_no_system_is_reported() {
    for filler in [0xE5, 0xFF, 0x00] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("blank.img"), vec![filler; DISK_SIZE]).unwrap();
        let expect = "expect \"No system on the disk in drive 0\" within 5s";
        let arguments = ["--headless", "--no-free-dos", "blank.img", "-e", expect];
        run(folder.path(), &arguments).exits_with(0);
    }
}

#[test]
fn a_disk_taken_out_while_loading_is_reported() {
    let mut einstein = boot_from(Einstein::builder(), &disk_running(&HALT_LOOP, 50));
    einstein.run_script("at 2.5s\neject 0").unwrap();
    assert_shows(&mut einstein, "No disk in drive 0");
}

/// MAME takes no other size.
#[test]
fn the_firmware_is_8_kib() {
    let firmware = std::fs::read(project_file("roms/mos.bin")).unwrap();
    assert_eq!(firmware.len(), 8 * 1024);
}
