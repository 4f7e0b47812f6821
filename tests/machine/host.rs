//! The command among the files, pipes and shells of a real computer.

use std::fs;

use tempfile::tempdir;

use crate::support::run;

#[test]
fn completions_name_the_commands_and_options() {
    let folder = tempdir().unwrap();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(folder.path(), &["completions", shell]).exits_with(0);
        assert!(script.stdout.contains("headless") && script.stdout.contains("autorun"));
    }
}

#[test]
fn there_is_a_manual_page_for_each_command() {
    let folder = tempdir().unwrap();
    let page = run(folder.path(), &["manual"]).exits_with(0).stdout;
    assert!(page.contains(".TH einstein 1") && page.contains("headless"));
    run(folder.path(), &["manual", "man/man1"]).exits_with(0);
    for name in ["einstein.1", "einstein-test.1", "einstein-disk-put.1"] {
        assert!(
            folder.path().join("man/man1").join(name).is_file(),
            "{name}"
        );
    }
}

#[test]
fn an_empty_script_ends_at_once() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("empty"), "").unwrap();
    run(folder.path(), &["--headless", "--script", "empty"]).exits_with(0);
}

#[test]
fn text_too_long_to_type_is_refused() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("long.txt"), "A\n".repeat(1 << 20)).unwrap();
    let ran = run(folder.path(), &["--headless", "-e", "type-file long.txt"]).exits_with(2);
    let reason = "long.txt: the file is over the limit of 1 MiB";
    assert!(ran.stderr.contains(reason), "{}", ran.stderr);
}

#[cfg(target_os = "linux")]
mod linux {
    use std::ffi::OsStr;
    use std::fs::{File, Permissions};
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;
    use crate::support::{Ran, einstein};

    const PRINT_FOR_EVER: [&str; 5] = [
        "--headless",
        "-e",
        "watch write fb00h 256 log",
        "-e",
        "continue",
    ];

    #[test]
    fn a_run_that_prints_for_ever_ends_when_its_output_does() {
        let folder = tempdir().unwrap();
        let (reader, closed) = std::io::pipe().unwrap();
        drop(reader);
        Ran::of(einstein(folder.path(), PRINT_FOR_EVER).stdout(closed)).exits_with(141);

        let full = File::options().write(true).open("/dev/full").unwrap();
        let ran = Ran::of(einstein(folder.path(), PRINT_FOR_EVER).stdout(full)).exits_with(2);
        assert!(ran.stderr.contains("standard output"), "{}", ran.stderr);
    }

    #[test]
    fn a_named_pipe_needs_a_writer() {
        let folder = tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(
            Command::new("mkfifo")
                .arg(&pipe)
                .status()
                .unwrap()
                .success()
        );
        let arguments = ["--headless", "--script", "pipe"];
        let ran = run(folder.path(), &arguments).exits_with(2);
        assert!(ran.stderr.contains("pipe: nothing is at the other end"));

        std::thread::spawn(move || fs::write(pipe, "print 256"));
        let ran = run(folder.path(), &arguments).exits_with(0);
        assert_eq!(ran.stdout, "0x0100 (256)\n");
    }

    #[test]
    fn saving_keeps_links_and_permissions() {
        let folder = tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
        symlink("file", &link).unwrap();
        run(folder.path(), &["--headless", "-e", "save-state link"]).exits_with(0);
        assert!(link.is_symlink() && fs::read(&file).unwrap().starts_with(b"EINSTEIN"));
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn a_picture_that_cannot_be_written_leaves_the_old_one() {
        let folder = tempdir().unwrap();
        let path = folder.path().join("old.png");
        fs::write(&path, "old").unwrap();
        let no_room = "trap '' XFSZ; ulimit -f 0; exec \"$0\" --headless -e 'screenshot old.png'";
        let mut shell = Command::new("sh");
        shell.args(["-c", no_room, env!("CARGO_BIN_EXE_einstein")]);
        Ran::of(shell.current_dir(folder.path())).exits_with(2);
        assert_eq!(fs::read(path).unwrap(), b"old");
    }

    #[test]
    fn a_path_need_not_be_unicode() {
        let folder = tempdir().unwrap();
        let run = |line: &[u8]| {
            let words = line.split(|&byte| byte == b' ').map(OsStr::from_bytes);
            Ran::of(&mut einstein(folder.path(), words)).exits_with(0)
        };
        run(b"disk new \xFF.dsk");
        run(b"--headless --drive 1=\xFF.dsk --serial out:\xFE -e quit");
        assert!(folder.path().join(OsStr::from_bytes(b"\xFE")).is_file());
    }
}
