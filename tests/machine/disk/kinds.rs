//! Kinds of image other than DSK, and archives, in the tool and in a drive.

use std::io::{Cursor, Write};

use super::*;

#[test]
fn the_tool_and_a_guest_write_each_kind_in_place() {
    let desk = Desk::new();
    desk.write("file", sample(3000));
    for (image, kind) in [("a.hfe", "HFE"), ("a.mfi", "MFI"), ("a.imd", "IMD")] {
        desk.disk(&format!("new {image}"));
        desk.disk(&format!("put {image} file"));
        desk.disk(&format!("autorun {image} SAVE 2 NEW"));
        let machine = Einstein::builder().file(desk.path(image));
        let mut einstein = machine.save_disks().boot().unwrap();
        einstein.wait_for_text("0:").unwrap();
        einstein.close().unwrap();
        assert!(
            desk.disk(&format!("info {image}"))
                .starts_with(&format!("image     {kind}\n"))
        );
        assert_eq!(desk.get(image, "NEW").len(), 512);
        assert_eq!(desk.get(image, "FILE"), padded(&sample(3000)));
    }
    assert!(!desk.path("a-saved.dsk").exists());
}

#[test]
fn a_change_to_an_scp_goes_to_a_new_file() {
    let desk = Desk::new();
    desk.write("file", "1");
    desk.disk("new a.dsk");
    desk.disk("convert a.dsk flux --to scp");
    let before = desk.read("flux");
    let told = desk.try_disk("put flux file").exits_with(0).stderr;
    assert!(
        told.contains("never changed") && told.contains("flux-saved.dsk"),
        "{told}"
    );
    assert!(desk.read("flux") == before);
    assert_eq!(desk.get("flux-saved.dsk", "FILE"), padded(b"1"));
}

#[test]
fn any_disk_of_a_zip_can_be_named_and_the_zip_is_never_replaced() {
    let desk = Desk::new();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in ["one", "two"] {
        desk.write(name, name);
        desk.disk(&format!("new {name}.dsk"));
        desk.disk(&format!("put {name}.dsk {name} --as NAME"));
        let options = zip::write::SimpleFileOptions::default();
        zip.start_file(format!("{name}.dsk"), options).unwrap();
        zip.write_all(&desk.read(&format!("{name}.dsk"))).unwrap();
    }
    desk.write("set.zip", zip.finish().unwrap().into_inner());
    assert_eq!(desk.get("set.zip/two.dsk", "NAME"), padded(b"two"));
    assert!(desk.disk("info set.zip").ends_with("two.dsk\n"));
    for words in ["rm set.zip/2 NAME", "convert set.zip/2 set.zip --force"] {
        let told = desk.try_disk(words).exits_with(2).stderr;
        assert!(told.contains("a zip archive is never changed"), "{told}");
    }
    let script = "expect 0:\ninsert 1 set.zip/2\ntype \"DISP 1:NAME\\n\"\nexpect two";
    run(desk.0.path(), &["--headless", "set.zip/1", "-e", script]).exits_with(0);
}
