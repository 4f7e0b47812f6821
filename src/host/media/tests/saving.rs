use super::*;
use crate::disk::Direction;

/// The disk once a guest has written the first sector of a cylinder.
fn written(disk: &Disk, cylinder: u8, bytes: &[u8]) -> Disk {
    let mut drive = Drive::default();
    drive.insert(disk.clone(), false);
    (0..cylinder).for_each(|_| drive.step(Direction::In));
    drive.open_write_gate();
    drive.write_sector(
        0,
        disk.track(cylinder, 0).sectors()[0].position,
        bytes,
        false,
    );
    drive.eject().unwrap()
}

/// Has a guest fill that sector of cylinder 30, and saves. Gives what the user is told.
fn write_and_save(medium: &mut Medium, fill: u8) -> Option<String> {
    medium.disk = written(&medium.disk, 30, &[fill; 512]);
    medium
        .backing
        .store(&medium.disk)
        .unwrap()
        .map(|notice| notice.to_string())
}

fn last_byte_in(path: &Path, cylinder: u8) -> u8 {
    let disk = read_image(path, None).unwrap().0.disk;
    disk.track(cylinder, 0).sectors()[0].reading(0).unwrap()[511]
}

#[track_caller]
fn assert_diverted(told: Option<String>, why: &str, to: &Path) {
    let expected = format!(
        "{why}, so changes to the disk are saved in {}",
        to.display()
    );
    assert!(
        told.as_ref().is_some_and(|told| told.ends_with(&expected)),
        "{told:?}"
    );
}

#[test]
fn a_disk_that_was_only_read_is_never_rewritten() {
    let host = Host::new();
    let path = host.file("a.dsk", image_of(&["A.COM"]));
    let mut medium = open(&path);
    let modified = || path.metadata().unwrap().modified().unwrap();
    fs::File::options()
        .write(true)
        .open(&path)
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    assert!(medium.backing.store(&medium.disk).unwrap().is_none());
    assert_eq!(modified(), std::time::UNIX_EPOCH);
}

#[cfg(unix)]
#[test]
fn saving_follows_a_link_keeps_permissions_and_leaves_nothing_behind() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let host = Host::new();
    let target = host.file("my disks/größe.dsk", usual_image());
    host.file("my disks/.größe.dsk.saving", "left by a killed process");
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&target, host.path("link")).unwrap();
    assert_eq!(write_and_save(&mut open(&host.path("link")), 7), None);
    assert!(host.path("link").is_symlink());
    assert_eq!(
        target.metadata().unwrap().permissions().mode() & 0o777,
        0o640
    );
    assert_eq!(last_byte_in(&target, 30), 7);
    assert_eq!(host.names_in("my disks"), ["größe.dsk"]);
}

#[test]
fn a_second_user_gets_the_disk_write_protected_until_the_first_lets_go() {
    let host = Host::new();
    let path = host.file("a.dsk", usual_image());
    let mut first = open(&path);
    for fill in 0..2 {
        let second = open(&path);
        assert!(second.write_protected && notices(&second).contains("in use by another emulator"));
        assert!(!open_as(&path, Access::Scratch).write_protected);
        assert_eq!(write_and_save(&mut first, fill), None);
    }
    drop(first);
    assert!(!open(&path).write_protected);
}

#[test]
fn a_read_only_file_is_a_write_protected_disk() {
    let host = Host::new();
    let path = host.file("a.dsk", usual_image());
    assert!(open_as(&path, Access::ReadOnly).write_protected);
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(open(&path).write_protected);
    assert!(!open_as(&path, Access::Scratch).write_protected);
}

#[test]
fn scratch_writes_reach_no_file() {
    let host = Host::new();
    for path in [
        host.file("a.dsk", usual_image()),
        host.file("b.com", [0xC9]),
    ] {
        assert_eq!(
            write_and_save(&mut open_as(&path, Access::Scratch), 7),
            None
        );
    }
    assert_eq!(host.names_in(""), ["a.dsk", "b.com"]);
    assert!(fs::read(host.path("a.dsk")).unwrap() == usual_image());
}

#[test]
fn changes_to_a_zipped_disk_go_to_one_new_file_each_run() {
    let host = Host::new();
    let archive = zipped(&[("a.dsk", &usual_image())]);
    let path = host.file("game.zip", &archive);
    for kept_in in ["game-saved.dsk", "game-saved-2.dsk"].map(|name| host.path(name)) {
        let mut medium = open(&path);
        assert_diverted(
            write_and_save(&mut medium, 1),
            "a zip archive is never changed",
            &kept_in,
        );
        assert_eq!(write_and_save(&mut medium, 2), None);
        assert_eq!(last_byte_in(&kept_in, 30), 2);
    }
    assert_eq!(fs::read(path).unwrap(), archive);
}

#[test]
fn a_file_that_another_program_changed_is_left_as_it_is() {
    let host = Host::new();
    let path = host.file("a.dsk", [&usual_image()[..], b"trailing"].concat());
    let mut medium = open(&path);
    fs::write(&path, "rebuilt").unwrap();
    let kept_in = host.path("a-saved.dsk");
    assert_diverted(
        write_and_save(&mut medium, 7),
        "another program has changed it",
        &kept_in,
    );
    assert_eq!(fs::read(path).unwrap(), b"rebuilt");
    assert_eq!(last_byte_in(&kept_in, 30), 7);
    assert!(fs::read(kept_in).unwrap().ends_with(b"trailing"));
}

#[test]
fn a_raw_dump_stays_raw_for_as_long_as_it_can() {
    let host = Host::new();
    let path = host.file("a.img", vec![0; 204_800]);
    let mut medium = open(&path);
    assert_eq!(write_and_save(&mut medium, 7), None);
    assert_eq!(
        fs::read(&path).unwrap()[30 * 5120..][..513],
        [[7; 512].as_slice(), &[0]].concat()
    );
    let told = medium
        .backing
        .store(&written(&medium.disk, 3, b"cut short"))
        .unwrap();
    assert_diverted(
        told.map(|notice| notice.to_string()),
        "cannot be stored as raw sectors",
        &host.path("a-saved.dsk"),
    );
}

#[test]
fn a_folder_is_never_changed() {
    let host = Host::new();
    let program = host.file("work/game.com", [0xC9]);
    let folder = host.path("work");
    let told = write_and_save(&mut open(&folder), 7);
    assert_diverted(
        told,
        "its disk has no image of its own",
        &host.path("work-saved.dsk"),
    );
    let mut medium =
        Medium::of_program(&program, &[], Some(&folder), MediaOptions::default()).unwrap();
    let told = write_and_save(&mut medium, 7);
    assert_diverted(
        told,
        "its disk has no image of its own",
        &host.path("").canonicalize().unwrap().join("game-saved.dsk"),
    );
    assert_eq!(host.names_in("work"), ["game.com"]);
}

#[test]
fn a_new_file_is_named_after_the_archive_and_the_disks_place_in_it() {
    let host = Host::new();
    let zip = host.file(
        "game.zip",
        zipped(&[("a.dsk", &usual_image()), ("b.dsk", &usual_image())]),
    );
    let cases = [
        (zip.join("a.dsk"), "game-saved.dsk"),
        (zip.join("b.dsk"), "game-disk2-saved.dsk"),
        (
            host.file("one.dsk.gz", gzipped(&usual_image())),
            "one-saved.dsk",
        ),
    ];
    for (path, name) in cases {
        assert_diverted(
            write_and_save(&mut open(&path), 7),
            "is never changed",
            &host.path(name),
        );
    }
}

#[test]
fn what_an_imd_cannot_hold_goes_to_a_dsk() {
    let host = Host::new();
    let imd = image::save_as(&fixtures::load(&usual_image()), image::ImageKind::Imd).unwrap();
    let path = host.file("a.imd", &imd);
    let mut tracks = fixtures::usual_tracks(40);
    tracks[3][0].status = [0x20, 0];
    let with_bad_id = fixtures::load(&fixtures::extended(1, &tracks));
    let told = open(&path).backing.store(&with_bad_id).unwrap();
    let kept_in = host.path("a-saved.dsk");
    assert_diverted(
        told.map(|notice| notice.to_string()),
        "cannot be stored as IMD",
        &kept_in,
    );
    assert_eq!(read_image(&kept_in, None).unwrap().0.disk, with_bad_id);
    assert!(fs::read(path).unwrap() == imd);
}

#[test]
fn going_back_before_a_saved_write_detaches_the_file() {
    let host = Host::new();
    let path = host.file("a.dsk", usual_image());
    let mut medium = open(&path);
    write_and_save(&mut medium, 1);
    let earlier = medium.disk.clone();
    assert_eq!(write_and_save(&mut medium, 2), None);

    medium.backing.went_back(&earlier);
    assert!(medium.backing.store(&earlier).unwrap().is_none());
    medium.disk = earlier;
    assert_diverted(
        write_and_save(&mut medium, 3),
        "before its last save",
        &host.path("a-saved.dsk"),
    );
    assert_eq!(last_byte_in(&path, 30), 2);
}
