//! Micro-benchmarks of the emulator's parts: `cargo bench --bench parts`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use tatung_einstein::{Builder, Einstein};

const ROUNDS: usize = 21;
const SECOND: Duration = Duration::from_secs(1);
const CODE: u16 = 0x8000;

/// Sums and shuffles memory for ever, with a usual share of prefixes, jumps and calls.
#[rustfmt::skip]
const BUSY_LOOP: &[u8] = &[
    0x21, 0x00, 0x90,       // again: LD HL,9000h
    0xDD, 0x21, 0x00, 0xA0, //        LD IX,0A000h
    0x7E,                   // next:  LD A,(HL)
    0x83,                   //        ADD A,E
    0xCB, 0x07,             //        RLC A
    0x30, 0x01,             //        JR NC,$+3
    0x14,                   //        INC D
    0x5F,                   //        LD E,A
    0xCD, 0x18, 0x80,       //        CALL store
    0x23,                   //        INC HL
    0x10, 0xF2,             //        DJNZ next
    0xC3, 0x00, 0x80,       //        JP again
    0xD5,                   // store: PUSH DE
    0xDD, 0x77, 0x05,       //        LD (IX+5),A
    0x72,                   //        LD (HL),D
    0xD1,                   //        POP DE
    0xC9,                   //        RET
];

/// The PSG's registers 0 to 10 for three tones with noise, at full volume.
const CHORD: [u8; 11] = [0xEF, 0, 0xBE, 0, 0x9F, 0, 9, 0x70, 15, 15, 15];

fn report(name: &str, mut work: impl FnMut()) {
    let mut times = [(); ROUNDS].map(|()| {
        let start = Instant::now();
        work();
        start.elapsed()
    });
    times.sort();
    println!(
        "{name:58}{:8.3} ms",
        times[ROUNDS / 2].as_secs_f64() * 1000.0
    );
}

/// A machine with a screen full of 1D Life, which has then been sent to run `code`.
fn running(machine: Builder, code: &[u8]) -> Einstein {
    let mut einstein = machine.boot().unwrap();
    einstein
        .run_script("expect \"any key\"\npress SPACE\nwait 4s")
        .unwrap();
    einstein.poke(CODE, code);
    let mut registers = einstein.registers();
    registers.pc = CODE;
    einstein.set_registers(registers);
    einstein
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let mut busy = running(Einstein::builder(), BUSY_LOOP);
    report("CPU: an emulated second of a busy loop", || {
        busy.wait(SECOND).unwrap()
    });

    // For each register: LD A,n; OUT (2),A; LD A,value; OUT (3),A. Then DI; HALT.
    let set = |(register, value)| [0x3E, register, 0xD3, 2, 0x3E, value, 0xD3, 3];
    let chord: Vec<u8> = (0..).zip(CHORD).flat_map(set).chain([0xF3, 0x76]).collect();
    let mut unheard = running(Einstein::builder(), &chord);
    report("Chips: an emulated second in HALT", || {
        unheard.wait(SECOND).unwrap()
    });
    let mut heard = running(
        Einstein::builder().wav(folder.path().join("chord.wav")),
        &chord,
    );
    report("Sound: the same, recording three tones and noise", || {
        heard.wait(SECOND).unwrap()
    });
    report(
        "Picture: a frame drawn on a copy, and encoded as PNG",
        || {
            black_box(unheard.screenshot());
        },
    );

    let state = folder.path().join("state");
    report("State: saved, with one disk", || {
        busy.save_state(&state).unwrap()
    });
    report("State: loaded", || drop(Einstein::boot(&state).unwrap()));
}
