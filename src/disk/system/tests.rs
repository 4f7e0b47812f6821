use super::*;

const HEADER: Address = Address {
    cylinder: 0,
    number: 0,
};

fn bootable(format: Format) -> Disk {
    let mut disk = format.blank_disk();
    install_free_dos(&mut disk);
    disk
}

#[test]
fn a_disk_has_no_system_a_dos_or_something_else() {
    let mut disk = Format::Single40.blank_disk();
    assert_eq!(identify(&disk), System::None);
    HEADER.write(&mut disk, &[0xFF; 512]);
    assert_eq!(identify(&disk), System::None);
    HEADER.write(
        &mut disk,
        &[0x00, 0xFE, 0x00, 0x00, 0x1C, 0xFE, 0, 0].repeat(64),
    );
    assert_eq!(identify(&disk), System::Other);
    assert_eq!(set_autorun(&mut disk, "GAME"), Err(AutorunError::NoDos));
    assert!(identify(&bootable(Format::Single40)).is_free_dos());
}

#[test]
fn the_header_gives_each_drive_a_bit_for_sides_and_one_for_tracks() {
    let mut disk = bootable(Format::Double80);
    set_drive_format(&mut disk, 2, Format::Double40);
    set_drive_format(&mut disk, 3, Format::Single80);
    assert_eq!(drive_format(&disk, 2), Some(Format::Double40));
    assert_eq!(HEADER.read(&disk).unwrap()[6], 0b1001_0101);
}

#[test]
fn the_autorun_line_is_a_length_capitals_and_a_zero() {
    let plain = bootable(Format::Single40);
    let mut disk = plain.clone();
    set_autorun(&mut disk, " xbas menu ").unwrap();
    assert_eq!(
        Address {
            cylinder: 0,
            number: 1
        }
        .read(&disk)
        .unwrap()[8..19],
        *b"\x09XBAS MENU\0"
    );
    assert_eq!(autorun(&disk).unwrap(), b"XBAS MENU");
    assert_eq!(
        set_autorun(&mut disk, "A\nB"),
        Err(AutorunError::Character('\n'))
    );
    set_autorun(&mut disk, "").unwrap();
    assert_eq!(disk, plain);
}

#[test]
fn later_versions_of_xtaldos_keep_a_shorter_line_in_the_first_sector() {
    let mut sector = [0; 512];
    sector[1] = 0xE1;
    sector[0x100..0x108].copy_from_slice(&[0xC3, 0, 0, 0x18, 0, 0, 0, 63]);
    let mut disk = Format::Single40.blank_disk();
    HEADER.write(&mut disk, &sector);
    assert_eq!(
        set_autorun(&mut disk, &"X".repeat(64)),
        Err(AutorunError::TooLong {
            length: 64,
            capacity: 63
        })
    );
    set_autorun(&mut disk, &"X".repeat(63)).unwrap();
    assert_eq!(HEADER.read(&disk).unwrap()[0x108..0x10A], [63, b'X']);
}

#[test]
fn only_a_dos_that_does_not_measure_disks_misreads_one() {
    let with_name = |name: &[u8]| {
        let mut sector = [0; 512];
        sector[..7].copy_from_slice(&[0, 0xE1, 0, 0xFB, 0, 0xFA, 0x22]);
        sector[0x10..][..name.len()].copy_from_slice(name);
        sector[0x100..0x108].copy_from_slice(&[0xC3, 0, 0, 0x18, 0, 0, 0, 63]);
        Format::Single40.disk_holding(&[sector.as_slice(), &[0; 12 * 512]].concat())
    };
    let misreads =
        |boot: &Disk| Format::ALL.map(|format| misread(boot, 1, &format.blank_disk()).is_some());
    assert_eq!(
        misreads(&with_name(b"TATUNG/XtalDOS 1.31")),
        [false, true, true, true]
    );
    assert_eq!(
        misreads(&with_name(b"XtalDOS 2.05")),
        [true, true, true, false]
    );
    assert_eq!(
        misreads(&with_name(b"Free DOS 1.0")),
        [true, true, true, false]
    );
    assert_eq!(misreads(&bootable(Format::Single40)), [false; 4]);
}

#[test]
fn the_place_of_the_first_blocks_is_the_one_in_the_dos() {
    let label = format!("first_blocks\tEQU 0{:X}H", 0xE100 + FIRST_BLOCKS);
    assert!(include_str!("../../../disks/dos.sym").contains(&label));
}
