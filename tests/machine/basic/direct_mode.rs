//! Writing, changing and running a program at the keyboard.

use std::time::Duration;

use tatung_einstein::Einstein;

use super::setup::{BasicDisk, Programmer, System, on_each_system};

const MOMENT: Duration = Duration::from_millis(500);

fn press(einstein: &mut Einstein, keys: &str) {
    einstein.wait(MOMENT).unwrap();
    einstein.run_script(&format!("press {keys}")).unwrap();
    einstein.wait(MOMENT).unwrap();
}

fn shown(einstein: &mut Einstein) -> String {
    einstein.screen().rows().join("\n").trim().to_owned()
}

#[track_caller]
fn assert_lists(einstein: &mut Einstein, lines: &[&str]) {
    let listing = einstein.dialogue("LIST");
    let rows: Vec<_> = listing.lines().map(str::trim).collect();
    assert_eq!(rows, [&["LIST"], lines, &["Ready"]].concat());
}

fn lines_are_added_replaced_and_deleted(system: System) {
    let disk = BasicDisk::new(system);
    let mut einstein = disk.boot();
    einstein.command("A=5\n30 ?3\n10 ?1\n20 ?2\n40 ?4\n50 ?5\n10 rem one\n20");
    assert_eq!(einstein.dialogue("?A"), "?A\n 5\nReady");
    assert_eq!(einstein.dialogue("25"), "25\nBranch Error\nReady");
    assert_eq!(einstein.dialogue("POP"), "POP\nReturn Error\nReady");
    einstein.command("DEL 35,45");
    assert_lists(&mut einstein, &["10 REM one", "30 PRINT3", "50 PRINT5"]);
    einstein.command("SAVE \"P\"\nNEW");
    assert_lists(&mut einstein, &[]);
    assert_eq!(einstein.dialogue("RUN \"P\""), "RUN \"P\"\n 3\n 5\nReady");
    einstein.command("SAVE \"P.ASC\"30,,30\nNEW\n5 END\nLOAD \"P.ASC\"");
    assert_lists(&mut einstein, &["5 END", "30 PRINT3"]);
    einstein.command("LOAD \"P\"\nLISTP 50");
    assert_eq!(einstein.printer_output(), b"    50 PRINT5\r\n");
}

fn a_line_is_edited_on_the_screen_across_rows(system: System) {
    let disk = BasicDisk::new(system);
    let mut einstein = disk.load("1 REM abcdefghijklmnopqrstuvwxyz0123456789");
    einstein.command("CLS\nLIST");
    press(&mut einstein, &format!("UP UP UP {}", "RIGHT ".repeat(14)));
    press(&mut einstein, "DEL DEL INS 7 ENTER DOWN DOWN");
    assert_lists(
        &mut einstein,
        &["1 REM a7defghijklmnopqrstuvwxyz0123", "456789"],
    );
}

fn auto_offers_numbers_until_break(system: System) {
    let disk = BasicDisk::new(system);
    let mut einstein = disk.boot();
    einstein.command("AUTO 5,3\n?1\n?2");
    press(&mut einstein, "SHIFT+BREAK");
    assert_lists(&mut einstein, &["5 PRINT1", "8 PRINT2"]);
}

fn renum_corrects_every_reference(system: System) {
    let disk = BasicDisk::new(system);
    let mut einstein = disk.load(
        "1 ON A GOSUB 2, 300,9
         2 IF A THEN 300:ELSE 1
         300 RESTORE 2:RUN 1:?\"GOTO 1\"",
    );
    einstein.command("RENUM 95,5");
    let first = "95 ON A GOSUB 100, 105,9";
    let second = "100 IF A THEN 105:ELSE 95";
    let third = "105 RESTORE 100:RUN 95:PRINT\"GOTO 1\"";
    assert_lists(&mut einstein, &[first, second, third]);
}

fn hold_hides_lines_until_mge(system: System) {
    let disk = BasicDisk::new(system);
    let mut einstein = disk.load("10 ?1\n20 ?2\n30 ?3\n40 GOTO 20");
    einstein.command("HOLD 20,30");
    assert_lists(&mut einstein, &["20 PRINT2", "30 PRINT3"]);
    einstein.command("RENUM 15,10\nMGE");
    assert_lists(
        &mut einstein,
        &["10 PRINT1", "15 PRINT2", "25 PRINT3", "40 GOTO 15"],
    );
}

fn a_range_with_no_lines_is_an_error(system: System) {
    let disk = BasicDisk::new(system);
    let mut einstein = disk.load("10 REM\n20 REM\n30 REM");
    for (command, error) in [
        ("DEL 15", "Range"),
        ("DEL 20,", "Range"),
        ("LIST 10-20", "Qty"),
    ] {
        assert_eq!(
            einstein.dialogue(command),
            format!("{command}\n{error} Error\nReady")
        );
    }
    einstein.command("DEL ,20");
    assert_lists(&mut einstein, &["30 REM"]);
}

fn an_error_forgets_the_loops_and_subroutines(system: System) {
    let disk = BasicDisk::new(system);
    let mut einstein = disk.load("10 GOSUB 20\n20 FOR I=1 TO 3:?1/0");
    for (command, error) in [("NEXT", "Next"), ("RETURN", "Return")] {
        einstein.command("RUN");
        assert_eq!(
            einstein.dialogue(command),
            format!("{command}\n{error} Error\nReady")
        );
    }
}

fn list_waits_after_each_page(system: System) {
    let disk = BasicDisk::new(system);
    let mut einstein = disk.load("1 REM\n2 REM\n3 REM\n4 REM\n5 REM");
    einstein.type_when_ready("CLS:LIST 1,2\n").unwrap();
    press(&mut einstein, "SPACE");
    assert!(shown(&mut einstein).ends_with("4 REM"));
    press(&mut einstein, "ESC");
    assert!(shown(&mut einstein).ends_with("4 REM\nReady"));
}

fn a_stopped_program_can_go_on(system: System) {
    let disk = BasicDisk::new(system);
    let mut einstein = disk.load("10 ?1:STOP:?2\n20 IF A=0 THEN 20\n30 ?3:X");
    assert_eq!(einstein.dialogue("RUN"), "RUN\n 1\nBreak in  10\nReady");
    einstein.type_when_ready("CLS:CONT\n").unwrap();
    press(&mut einstein, "SHIFT+BREAK");
    assert_eq!(shown(&mut einstein), "2\nBreak in  20\nReady");
    assert_eq!(
        einstein.dialogue("A=1:CONT\nCONT"),
        "A=1:CONT\n 3\nSyntax Error in  30\nReady\nCONT\nCont Error\nReady"
    );
}

fn break_can_be_trapped_or_turned_off(system: System) {
    let disk = BasicDisk::new(system);
    let mut einstein = disk.load(
        "10 CLS:ON ERR GOTO 30
         20 GOTO 20
         30 PRINT ERR;ERR$;ERL:IOM 3,0:PRINT INCH
         40 A=KBD:IF A=0 THEN 40
         50 PRINT A",
    );
    einstein.type_when_ready("RUN\n").unwrap();
    for keys in ["SHIFT+BREAK", "SHIFT+BREAK", "SHIFT+BREAK", "Q"] {
        press(&mut einstein, keys);
    }
    assert_eq!(shown(&mut einstein), "0 Break 20\n 0\n 81\nReady");
}

fn a_key_pressed_during_music_is_kept(system: System) {
    let disk = BasicDisk::new(system);
    let mut einstein = disk.load("10 CLS:A=KBD:MUSIC \"C8\":PRINT KBD");
    einstein.type_when_ready("RUN\n").unwrap();
    press(&mut einstein, "Q");
    einstein.wait_for_text("Ready").unwrap();
    assert_eq!(shown(&mut einstein), "81\nReady");
}

fn input_takes_fields_from_typed_lines(system: System) {
    let disk = BasicDisk::new(system);
    let mut einstein =
        disk.load("10 INPUT A,B$:INPUT \"Name\";C$:D$=INCH$(2):PRINT:PRINT A;B$;\"/\";C$;D$");
    einstein.type_when_ready("CLS:RUN\n12X\n \"P\nQZ").unwrap();
    press(&mut einstein, "DEL , R ENTER");
    press(&mut einstein, "Y Z");
    assert_eq!(
        shown(&mut einstein),
        "?12X\n? \"P\nNameQ,R\nExtra ignored\nYZ\n 12  \"P/QYZ\nReady"
    );
}

fn function_keys_are_listed_and_typed(system: System) {
    let disk = BasicDisk::new(system);
    let mut einstein = disk.boot();
    einstein.command("KEY 1,\"?6*7\"+CHR$(13):KEY 15,\"LAST\"");
    let list = einstein.dialogue("KEY LIST");
    assert!(list.contains("\n F0:\n F1: ?6*7\n F2:\n"), "{list}");
    assert!(list.ends_with("\nsF7: LAST\nReady"), "{list}");
    press(&mut einstein, "F1");
    assert!(shown(&mut einstein).ends_with("?6*7\n 42\nReady"));
}

fn the_monitor_and_the_dos_can_be_reached(system: System) {
    let disk = BasicDisk::new(system);
    let mut einstein = disk.load("10 END");
    einstein.command("CLS:MOS");
    assert!(shown(&mut einstein).ends_with('>'));
    einstein.command("Y");
    assert_lists(&mut einstein, &["10 END"]);
    einstein.type_when_ready("CLS:DOS\nDIR\n").unwrap();
    einstein.wait_for_text("TEST").unwrap();
}

on_each_system!(
    lines_are_added_replaced_and_deleted,
    a_line_is_edited_on_the_screen_across_rows,
    auto_offers_numbers_until_break,
    renum_corrects_every_reference,
    hold_hides_lines_until_mge,
    a_range_with_no_lines_is_an_error,
    an_error_forgets_the_loops_and_subroutines,
    list_waits_after_each_page,
    a_stopped_program_can_go_on,
    break_can_be_trapped_or_turned_off,
    a_key_pressed_during_music_is_kept,
    input_takes_fields_from_typed_lines,
    function_keys_are_listed_and_typed,
    the_monitor_and_the_dos_can_be_reached,
);
