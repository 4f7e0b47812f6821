//! The programs of tests/programs/basic print what Xtal BASIC does, which is kept beside each.

use std::fs;

use super::setup::{BasicDisk, Programmer, System, on_each_system, text_of};
use crate::support::program;

fn prints_its_log(system: System, name: &str) {
    let disk = BasicDisk::new(system);
    let log = disk.load(&text_of(&format!("{name}.asc"))).run_to_printer();
    let expected = text_of(&format!("{name}.txt"));
    for (line, expected) in log.lines().zip(expected.lines()) {
        assert_eq!(line, expected, "{name} on {system:?}");
    }
    assert_eq!(log, expected);
}

fn numbers(system: System) {
    prints_its_log(system, "numbers");
}

fn strings(system: System) {
    prints_its_log(system, "strings");
}

fn control(system: System) {
    prints_its_log(system, "control");
}

fn errors(system: System) {
    prints_its_log(system, "errors");
}

fn memory(system: System) {
    prints_its_log(system, "memory");
}

fn graphics(system: System) {
    prints_its_log(system, "graphics");
}

fn files(system: System) {
    prints_its_log(system, "files");
}

fn tokens(system: System) {
    let disk = BasicDisk::new(system);
    let mut einstein = disk.load(&text_of("tokens.asc"));
    einstein.command("SAVE \"TOKENS\"");
    einstein.close().unwrap();
    let expected = fs::read(program("basic/tokens.xbs")).unwrap();
    assert_eq!(disk.get("TOKENS.XBS")[..expected.len()], expected);
}

/// Each write to a volume register is a tick, so counting them gives the shape of a note.
fn envelope(system: System) {
    let disk = BasicDisk::new(system);
    let mut einstein = disk.load("10 VOICE 1,0,3,2,1,4:MUSIC \"V1C2\"");
    let script = "watch write port:2 log \"select {value,d}\"
        watch write port:3 log \"write {value,d}\"
        type \"RUN\\n\"
        wait 500ms";
    let log = einstein.run_script(script).unwrap();
    let lines: Vec<_> = log.lines().collect();
    let volumes: Vec<u8> = lines
        .windows(2)
        .filter(|pair| pair[0].ends_with("select 8"))
        .map(|pair| pair[1].rsplit(' ').next().unwrap().parse().unwrap())
        .collect();
    let ticks: Vec<_> = volumes
        .chunk_by(u8::eq)
        .map(|run| (run[0], run.len()))
        .collect();
    assert_eq!(
        ticks,
        [(0, 4), (1, 5), (2, 5), (3, 42), (2, 9), (1, 9), (0, 1)]
    );
}

on_each_system!(
    numbers, strings, control, errors, memory, graphics, files, tokens, envelope
);
