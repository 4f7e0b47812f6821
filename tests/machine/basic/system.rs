//! Starting from the DOS, bad disks and files, and the labels that debuggers watch.

use std::fs;

use super::setup::{BasicDisk, Programmer, System, on_each_system, ready};
use crate::support::{program, project_file};

/// 10 PRINT 6*7
const ANSWER: &[u8] = b"\x09\x00\x0A\x00\xA26\x777\x00\x00\x00";
/// All but a block of what the interpreter leaves on a disk.
const FILLER_SIZE: usize = 170 * 1024;

fn a_program_is_started_from_the_command_line(system: System) {
    for (command, reply) in [("BASIC ANSWER", " 42\nReady"), ("BASIC NONE", "No File")] {
        let disk = BasicDisk::new(system);
        disk.put("ANSWER.XBS", ANSWER);
        disk.autorun(command);
        let screen = disk.boot().screen().rows().join("\n");
        assert!(screen.contains(reply), "{screen}");
    }
}

fn a_protected_or_full_disk_is_an_error(system: System) {
    let disk = BasicDisk::new(system);
    disk.put("FILLER", &vec![0; FILLER_SIZE]);
    let reply = ready(disk.machine().read_only()).dialogue("SAVE \"P\"");
    assert!(reply.ends_with("\nWrite Protect Error\nReady"), "{reply}");
    let reply = disk.boot().dialogue("SAVE \"M.OBJ\",&4000,&6000");
    assert!(reply.ends_with("\nDisc Full Error\nReady"), "{reply}");
}

fn a_full_directory_is_an_error(system: System) {
    let disk = BasicDisk::new(system);
    let mut einstein = disk.load("10 I=I+1:CREATE HEX$(I),F$:CLOSE:GOTO 10");
    einstein.type_when_ready("RUN\n").unwrap();
    einstein.wait_for_text("Dir Full Error in  10").unwrap();
}

fn a_bad_sector_or_a_locked_disk_is_an_error(system: System) {
    let disk = BasicDisk::new(system);
    disk.put("ANSWER.XBS", ANSWER);
    disk.damage(ANSWER);
    let mut einstein = disk.boot();
    let reply = einstein.dialogue("LOAD \"ANSWER\"");
    assert!(reply.ends_with("\nBad Data Error\nReady"), "{reply}");
    // LD C,28; JP 5 locks the disk, but not under XtalDOS 1.31.
    let reply = einstein.dialogue("POKE &8000,14,28,195,5,0:CALL &8000:SAVE \"P\"");
    let is_refused = reply.ends_with("\nDisc Locked Error\nReady");
    assert_eq!(
        is_refused,
        !matches!(system, System::FreeOnOriginals),
        "{reply}"
    );
}

on_each_system!(
    a_bad_sector_or_a_locked_disk_is_an_error,
    a_program_is_started_from_the_command_line,
    a_protected_or_full_disk_is_an_error,
    a_full_directory_is_an_error,
);

#[test]
fn a_scrambled_or_damaged_program_is_refused_and_its_good_lines_kept() {
    let scrambled: Vec<u8> = ANSWER.iter().map(|byte| byte ^ 0x5A).collect();
    let damaged = [&ANSWER[..9], &[0xE5; 300]].concat();
    let disk = BasicDisk::new(System::Free);
    disk.put("SECRET.XBS", &scrambled);
    disk.put("DAMAGED.XBS", &damaged);
    let mut einstein = disk.boot();
    for (name, result) in [("SECRET", ""), ("DAMAGED", " 42\n")] {
        assert_eq!(
            einstein.dialogue(&format!("LOAD \"{name}\"\nRUN")),
            format!("LOAD \"{name}\"\nScrambled or Damaged File Error\nReady\nRUN\n{result}Ready")
        );
    }
}

#[test]
fn a_program_may_fill_the_memory_but_junk_after_it_does_not_count() {
    let tokens = fs::read(program("basic/tokens.xbs")).unwrap();
    let disk = BasicDisk::new(System::Free);
    disk.put("P.XBS", &[&tokens[..], &[0xE5; 2000]].concat());
    let mut einstein = disk.boot();
    // The limit that leaves an empty program no room, and the bytes that this one adds.
    let snug = 17_091 + tokens.len() - 2;
    let reply = einstein.dialogue(&format!("NEW\nCLEAR {}:LOAD \"P\"\n?SIZE", snug + 9));
    assert!(reply.ends_with("\"P\"\nReady\n?SIZE\n 9\nReady"), "{reply}");
    let reply = einstein.dialogue(&format!("NEW\nCLEAR {}:LOAD \"P\"", snug - 1));
    assert!(reply.ends_with("\nMem Full Error\nReady"), "{reply}");
}

#[test]
fn the_labels_for_debuggers_mark_lines_errors_and_the_prompt() {
    let disk = BasicDisk::new(System::Free);
    let mut einstein = disk.load(
        "10 ON ERR GOTO 300:FOR I=1 TO 2:GOSUB 400:NEXT:X
         300 A=1/0
         400 RETURN",
    );
    let script = format!(
        "load-symbols {:?}
         break line_start log \"<line {{hl,d}} {{peekw(line_number),d}}>\"
         break report_error log \"<error {{a,d}} {{peekw(error_line),d}}>\"
         break direct_mode log \"<ready>\"
         type \"RUN\\n\"
         wait 1s",
        project_file("disks/BASIC.sym")
    );
    let log = einstein.run_script(&script).unwrap();
    let events: Vec<_> = log
        .lines()
        .filter(|line| !line.starts_with("Breakpoint"))
        .filter_map(|line| line.strip_suffix('>')?.rsplit('<').next())
        .collect();
    let subroutine = "line 400 400";
    assert_eq!(
        events,
        [
            "line 10 10",
            subroutine,
            subroutine,
            "line 300 300",
            "error 11 300",
            "ready"
        ]
    );
}
