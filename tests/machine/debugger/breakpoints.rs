use tatung_einstein::Einstein;

use super::{assert_holds, tricks};
use crate::support::program;

#[test]
fn what_used_the_programs_addresses_before_it_sets_nothing_off() {
    let output = tricks(
        "break 0x100\nwatch copy\ncontinue\nassert peek(pc) == 0x31\ncontinue\nassert pc == move",
    );
    assert_holds(
        &output,
        &[
            "Breakpoint 1: at 0x0100 <start>",
            "Watchpoint 2:",
            "<copy> written, 0x00 -> 0x31, by",
            "<move>",
        ],
    );
}

#[test]
fn rom_and_ram_are_told_apart() {
    let mut einstein = Einstein::boot("disks/1DLIFE.DSK").unwrap();
    let script =
        "break rom:0xE1\nbreak dos_entry\nbreak 0x100\ncontinue\ncontinue\ndelete 2\ncontinue";
    assert_holds(
        &einstein.run_script(script).unwrap(),
        &[
            "1: at rom:0x00E1 <boot_drive_0>",
            "Breakpoint ",
            "3: at 0x0100 <start>",
        ],
    );
}

#[test]
fn counts_and_logs() {
    let output = tricks(
        "break down log \"b={b,d} at {pc - down}\"\nbreak again after 1 once\ncontinue\nassert b == 1\ncontinue within 3s\nbreakpoints",
    );
    assert_holds(
        &output,
        &[
            "b=3 at 0x00\nb=2 at 0x00\nBreakpoint 2:",
            "b=1",
            "The time is up.",
            "log only, hits: 3\n",
        ],
    );
    assert!(output.ends_with("hits: 3\n"));
}

#[test]
fn ports_vram_interrupts_calls_and_disks_can_be_watched() {
    let script = "break disk read once\ncontinue\nuntil start\nbreak interrupt ctc3 once\ncontinue\nuntil video\n\
                  watch port:8 if value == 0xAA\nwatch vram:0x1234\ncontinue\nassert pc == done";
    let parts = [
        "disk read sector",
        "track 0, sector 0",
        "CTC 3 interrupt at",
        "<frame>",
        "port:0x0A <VDP data> written, 0xAA",
        "vram:0x1234 written",
    ];
    assert_holds(&tricks(script), &parts);
    let mut einstein = Einstein::boot("examples/overwrite/HERO.COM").unwrap();
    let output = einstein
        .run_script("break dos print-string\ncontinue\nassert de == question")
        .unwrap();
    assert_holds(&output, &["Breakpoint 1: DOS call 9 print-string"]);
}

#[test]
fn a_failed_expectation_says_what_was_so() {
    let failure = |script: &str| {
        Einstein::boot(program("debugger/TRICKS.COM"))
            .unwrap()
            .run_script(script)
            .unwrap_err()
            .to_string()
    };
    assert_holds(
        &failure("expect reach done\nexpect true a == 1 within 1ms"),
        &["A is 170", "<done>"],
    );
    assert_holds(
        &failure("expect reach done\nexpect memory copy 0 within 1ms"),
        &["it holds 0x31"],
    );
    assert_holds(
        &failure("break down\nexpect reach done"),
        &["to reach done, but the machine stopped: Breakpoint 1"],
    );
}
