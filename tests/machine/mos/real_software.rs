//! XtalDOS and Xtal BASIC on the free firmware. They need the real disks in `EINSTEIN_DISKS`.

use std::time::Duration;

use tatung_einstein::{Builder, Einstein};

use super::{assert_shows, with_original_mos};
use crate::support::real_disk;

fn basic(machine: Builder) -> Einstein {
    let mut einstein = machine.file(real_disk("XBAS.DSK")).boot().unwrap();
    assert_shows(&mut einstein, "0:");
    einstein.type_when_ready("XBAS\n").unwrap();
    assert_shows(&mut einstein, "Ready");
    einstein
}

#[test]
#[ignore = "needs the real disks in EINSTEIN_DISKS"]
fn xtaldos_boots_and_lists_its_directory() {
    let mut einstein = Einstein::boot(real_disk("XBAS.DSK")).unwrap();
    assert_shows(&mut einstein, "0:");
    assert!(einstein.elapsed() < Duration::from_secs(4));
    einstein.type_when_ready("DIR\n").unwrap();
    assert_shows(&mut einstein, "BACKUP  .COM");
}

#[test]
#[ignore = "needs the real disks in EINSTEIN_DISKS"]
fn basic_saves_and_loads() {
    let mut einstein = basic(Einstein::builder());
    let lines = "10 PRINT 111*111\nSAVE \"SQUARE\"\nNEW\nLOAD \"SQUARE\"\nRUN\n";
    einstein.type_when_ready(lines).unwrap();
    assert_shows(&mut einstein, "12321");
}

#[test]
#[ignore = "needs EINSTEIN_MOS and EINSTEIN_DISKS"]
fn basic_draws_the_originals_picture() {
    const PROGRAM: &str = "10 CLS:GCOL 11,4:ORIGIN 128,96\n\
        20 ELLIPSE 0,0,80:POLY 7,0,0,50:FILL 0,70\n\
        30 FOR T=0 TO 5:DRAW -140,T*20-90 TO 140,T*37-99,T:NEXT\n\
        40 GCOL 8,1:ELLIPSE -90,40,30,2,0,1,4:POLY 3,90,-60,30:FILL 90,-60\n\
        50 FILL 90,-60,1:UNPLOT 0,70:PLOT 0,0\n\
        60 GOTO 60\n\
        RUN\n";
    let [free, original] = [Einstein::builder(), with_original_mos()].map(|machine| {
        let mut einstein = basic(machine);
        einstein.type_when_ready(PROGRAM).unwrap();
        super::wait_seconds(&mut einstein, 30);
        einstein.screenshot()
    });
    assert!(free == original);
}
