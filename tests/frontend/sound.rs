use std::io::Read;
use std::process::Stdio;

use crate::desktop::Desktop;
use crate::support::{Process, eventually, wait_for_text, wait_until};

const RATE: usize = 48_000;

/// Sounds channel A at full amplitude with period 250, which is 500 Hz, for ever.
fn tone_program() -> Vec<u8> {
    const LD_A: u8 = 0x3E;
    const OUT: u8 = 0xD3;
    const JUMP_TO_SELF: [u8; 2] = [0x18, 0xFE];
    let set = |(register, value)| [LD_A, register, OUT, 0x02, LD_A, value, OUT, 0x03];
    [(0, 250), (1, 0), (7, 0x7E), (8, 15)]
        .into_iter()
        .flat_map(set)
        .chain(JUMP_TO_SELF)
        .collect()
}

#[test]
#[ignore = "needs PulseAudio and Xvfb"]
fn a_tone_plays_at_its_pitch_and_the_run_outlives_the_sound_server() {
    let desktop = Desktop::new();
    let folder = &desktop.folder;
    let socket = folder.path("pulse.socket");
    let mut server = folder.command("pulseaudio");
    server.args([
        "-n",
        "--exit-idle-time=-1",
        "--disable-shm",
        "-L",
        "module-null-sink rate=48000",
        "-L",
    ]);
    let server = Process::start(server.arg(format!(
        "module-native-protocol-unix auth-anonymous=1 socket={}",
        socket.display()
    )));
    wait_until("the sound server", || socket.exists());
    let options = "-d null.monitor --format=s16le --rate=48000 --channels=1 --latency-msec=20";
    let mut recorder = Process::start(
        folder
            .command("parec")
            .args(options.split(' '))
            .stdout(Stdio::piped()),
    );

    std::fs::write(folder.path("TONE.COM"), tone_program()).unwrap();
    let mut emulator = desktop.start(&["TONE.COM"], "DOS");
    // A busy machine leaves gaps, so one unbroken fifth of a second will do.
    eventually(|| {
        let mut bytes = vec![0; 2 * RATE / 5];
        recorder
            .0
            .stdout
            .as_mut()
            .unwrap()
            .read_exact(&mut bytes)
            .unwrap();
        let samples: Vec<_> = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&pair| i16::from_le_bytes(pair))
            .collect();
        let hertz = 5 * samples
            .windows(2)
            .filter(|pair| pair[0] < 0 && pair[1] >= 0)
            .count();
        (495..=505)
            .contains(&hertz)
            .then_some(())
            .ok_or(format!("{hertz} Hz"))
    });
    assert_eq!(folder.read("stderr"), "");

    drop(server);
    let notice = wait_for_text("without sound", || folder.read("stderr"));
    assert_eq!(notice.lines().count(), 1);
    desktop.xdotool("key F12 q");
    assert_eq!(emulator.exit_status(), Some(0));
}
